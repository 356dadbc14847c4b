"""Reads what the package manager needs from an APK: whose it is, and who signed it."""

import io
import struct
import zipfile
import zlib

from attrs import frozen
from cryptography.hazmat.primitives.serialization import Encoding
from cryptography.hazmat.primitives.serialization.pkcs7 import load_der_pkcs7_certificates

from pinky.simulator.companion.manifest import read_manifest

PACKAGE = "app.pinky.companion"
_MANIFEST = "AndroidManifest.xml"
_COMPILED = b"\x03\x00\x08\x00"
_BLOCK_MAGIC = b"APK Sig Block 42"
_SCHEMES = (0xF05368C0, 0x7109871A)  # Version 3, then version 2.
_END_OF_DIRECTORY = b"PK\x05\x06"


class InstallFailure(Exception):
    """What `pm` prints between the brackets of `Failure [...]`."""


def another_signer(package: str) -> InstallFailure:
    return InstallFailure(
        f"INSTALL_FAILED_UPDATE_INCOMPATIBLE: Existing package {package} signatures do "
        "not match newer version; ignoring!"
    )


@frozen
class Apk:
    contents: bytes
    signer: bytes  # A certificate. Signatures themselves are not verified.
    package: str = PACKAGE
    split: str = ""
    label: str = ""  # Empty if it is a resource.
    version: int = 0
    min_sdk: int = 1


def read_apk(contents: bytes) -> Apk:
    try:
        with zipfile.ZipFile(io.BytesIO(contents)) as archive:
            manifest = archive.read(_MANIFEST)
            signer = _block_signer(contents) or _jar_signer(archive)
        values = read_manifest(manifest) if manifest.startswith(_COMPILED) else {}
    except (zipfile.BadZipFile, zlib.error, LookupError, ValueError, struct.error):
        raise InstallFailure("INSTALL_PARSE_FAILED_NOT_APK: Failed to parse base.apk") from None
    # For the companion, a file that only names it will do.
    if not values and PACKAGE.encode("utf-16-le") not in manifest:
        raise InstallFailure("INSTALL_FAILED_ABORTED: The manifest is not compiled")
    if not signer:
        raise InstallFailure(
            "INSTALL_PARSE_FAILED_NO_CERTIFICATES: Failed to collect certificates from base.apk"
        )
    label, min_sdk = values.get("application label"), values.get("uses-sdk minSdkVersion")
    return Apk(
        contents,
        signer,
        package=str(values.get("manifest package", PACKAGE)),
        split=str(values.get("manifest split", "")),
        label=label if isinstance(label, str) else "",
        version=int(values.get("manifest versionCode", 0)),
        min_sdk=min_sdk if isinstance(min_sdk, int) else 1,
    )


def foreign_apk() -> Apk:
    """The same package, from a signer that no build has."""
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_MANIFEST), PACKAGE)
    return Apk(contents.getvalue(), b"another signer")


def _block_signer(contents: bytes) -> bytes:
    """The APK Signing Block lies just before the archive's central directory."""
    (directory,) = struct.unpack_from("<I", contents, contents.rindex(_END_OF_DIRECTORY) + 16)
    if not contents.endswith(_BLOCK_MAGIC, 0, directory):
        return b""
    footer = directory - len(_BLOCK_MAGIC) - 8
    (size,) = struct.unpack_from("<Q", contents, footer)
    at, values = max(0, directory - size), {}
    while at < footer:
        length, scheme = struct.unpack_from("<QI", contents, at)
        values[scheme] = contents[at + 12 : at + 8 + length]
        at += 8 + length
    value = next((values[scheme] for scheme in _SCHEMES if scheme in values), None)
    if value is None:
        return b""
    signed_data = _first(_first(_first(value)))  # Of the first of the signers.
    digests = _first(signed_data)
    return _first(_first(signed_data[4 + len(digests) :]))


def _first(sequence: bytes) -> bytes:
    """The first of a run of values that each start with their length."""
    (length,) = struct.unpack_from("<I", sequence)
    return sequence[4 : 4 + length]


def _jar_signer(archive: zipfile.ZipFile) -> bytes:
    for name in archive.namelist():
        if name.startswith("META-INF/") and name.endswith((".RSA", ".DSA", ".EC")):
            return load_der_pkcs7_certificates(archive.read(name))[0].public_bytes(Encoding.DER)
    return b""
