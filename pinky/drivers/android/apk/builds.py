"""Makes one app of an APK and its splits. It blocks."""

import re
from collections.abc import Sequence

from pinky.drivers.android.apk.archive import Apk, BadApk, ForIphone, read_apk
from pinky.drivers.android.apps.names import Labels
from pinky.drivers.names import one_line
from pinky.drivers.signing import as_one
from pinky.model.errors import Refusal, Status
from pinky.model.files import Build, Sealed
from pinky.screen import quote

_FOR_IPHONE = re.compile(r"\.ipa$|\.app(/|$)", re.IGNORECASE)
_ASKS_FOR_PERMISSIONS = 23  # Android 6.
_SEVERAL = (
    "It carries more than one signer, or signing data of an unknown kind. "
    "The signer shown stands for all of that together."
)
_TOO_OLD = "It is built for Android 5 or older, which has no permission prompts."


def read_build(files: Sequence[Sealed]) -> Build:
    apks = list(map(_read, files))
    if len({(apk.id, apk.version_code) for apk in apks}) > 1:
        raise _invalid("These files are of different apps or versions. Install one at a time.")
    splits = [apk.split for apk in apks]
    if "" not in splits or len(set(splits)) < len(splits):
        raise _invalid("Give the app's base APK, and each of its splits at most once.")
    base = apks[splits.index("")]
    signers = frozenset().union(*(apk.signers for apk in apks))
    too_old = base.target_sdk is not None and base.target_sdk < _ASKS_FOR_PERMISSIONS
    name = one_line(base.version_name)
    return Build(
        app=Labels().app(base.id, base.label),
        version=f"{name} ({base.version_code})" if name else str(base.version_code),
        signer=as_one(signers),
        cautions=(_SEVERAL,) * (len(signers) > 1) + (_TOO_OLD,) * too_old,
    )


def _read(file: Sealed) -> Apk:
    try:
        return read_apk(file.copy)
    except BadApk as flaw:
        if isinstance(flaw, ForIphone) or _FOR_IPHONE.search(file.path):
            message = f"{quote(file.path)} is for an iPhone. An Android phone takes an APK."
            raise Refusal(Status.UNSUPPORTED, message) from None
        raise _invalid(f"{quote(file.path)} {flaw}.") from None


def _invalid(message: str) -> Refusal:
    return Refusal(Status.INVALID_ARGUMENTS, message)
