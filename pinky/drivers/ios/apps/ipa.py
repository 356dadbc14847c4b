"""What an iPhone app says of itself, for the card. It blocks."""

import plistlib
import re
from collections.abc import Mapping
from typing import Any

from attrs import frozen
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding

from pinky.drivers.ios.apps.bundle import Bundle, flaw, open_bundle
from pinky.drivers.ios.apps.macho import signers_of
from pinky.drivers.ios.pipe.runner_app import is_runner
from pinky.drivers.names import one_line
from pinky.drivers.signing import as_one, fingerprint
from pinky.model.errors import Refusal, Status
from pinky.model.files import Build, in_units
from pinky.model.phones import App
from pinky.screen import quote

_BUNDLE_ID = re.compile(r"(?=.{,155}$)[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+")
# On some devices, each of these takes the place of what the card shows.
_OTHER_KEY = re.compile(r"CFBundle(Identifier|Executable|DisplayName|Name)[-~].*", re.DOTALL)
_OTHER_INFO = re.compile(r"((Contents|Resources|Support Files)/Info|Info[-~][^/]*)\.plist", re.I)
_LARGEST_INFO, _LARGEST_EXECUTABLE = 1024**2, 1024**3
_SEVERAL = "It carries more than one signer. The signer shown stands for all of them together."
_RUNNER = (
    "This is WebDriverAgent, through which Pinky works the phone. Only the person installs it."
)


@frozen
class Ipa:
    build: Build
    bundle_version: str  # As the phone will give it.


def read_ipa(files: Mapping[str, str]) -> Ipa:
    with open_bundle(files) as bundle:
        info = _info(bundle)
        id, executable = _text(info, "CFBundleIdentifier"), _text(info, "CFBundleExecutable")
        if not _BUNDLE_ID.fullmatch(id):
            raise flaw("has no valid bundle id. Give it one such as com.example.app")
        if is_runner(id, executable):
            raise Refusal(Status.BLOCKED_BY_POLICY, _RUNNER)
        if info.get("CFBundleSupportedPlatforms") == ["iPhoneSimulator"]:
            raise flaw("is built for the Simulator. Build it for a device", Status.UNSUPPORTED)
        signers = _signers(bundle, executable)
    name = one_line(_text(info, "CFBundleDisplayName") or _text(info, "CFBundleName"))
    release, number = _text(info, "CFBundleShortVersionString"), _text(info, "CFBundleVersion")
    names = sorted(f"Signed by {quote(one_line(each))}." for each in signers.values())
    build = Build(
        app=App(id=id, name=name or id),
        version=f"{one_line(release)} ({one_line(number)})" if release else one_line(number),
        signer=as_one(signers),
        cautions=(_SEVERAL,) if len(names) > 1 else tuple(names),
    )
    return Ipa(build, number)


class _EachKeyOnce(dict[str, Any]):
    """Of two values for a key, iOS might take the other."""

    def __setitem__(self, key: str, value: Any) -> None:
        if key in self:
            raise ValueError("a repeated key")
        super().__setitem__(key, value)


def _info(bundle: Bundle) -> dict[str, Any]:
    member = bundle.members.get("Info.plist")
    if not member or member.size > _LARGEST_INFO:
        raise flaw(f"has no Info.plist, or one that is larger than {in_units(_LARGEST_INFO)}")
    with member.open() as file:
        data = file.read(member.size)
    try:
        info: dict[str, Any] = plistlib.loads(data, dict_type=_EachKeyOnce)
        ambiguous = any(map(_OTHER_KEY.fullmatch, info.keys()))
    except Exception:  # plistlib has no list of what it raises.
        raise flaw("has an Info.plist that is damaged, or that repeats a key") from None
    if ambiguous or any(map(_OTHER_INFO.fullmatch, bundle.members)):
        raise flaw("gives another id or name for some devices. Give it only one")
    return info


def _text(info: dict[str, Any], key: str) -> str:
    value = info.get(key)
    return value if isinstance(value, str) else ""


def _signers(bundle: Bundle, executable: str) -> dict[str, str]:
    """The name on each certificate, by its fingerprint."""
    member = bundle.members.get(executable)
    if not member or member.size > _LARGEST_EXECUTABLE:
        raise flaw(f"has no executable, or one that is larger than {in_units(_LARGEST_EXECUTABLE)}")
    try:
        with member.open() as file:
            found = {
                fingerprint(each.public_bytes(Encoding.DER)): _name_on(each)
                for each in signers_of(file)
            }
    except Exception:  # Nor has cryptography, for a certificate that is damaged.
        raise flaw("has a damaged executable or signature. Build it and upload it again") from None
    if not found:
        raise flaw("is not signed. Sign it with a development or ad hoc profile for this iPhone")
    return found


def _name_on(certificate: x509.Certificate) -> str:
    names = certificate.subject.get_attributes_for_oid(x509.NameOID.COMMON_NAME)
    return " ".join(str(name.value) for name in names)
