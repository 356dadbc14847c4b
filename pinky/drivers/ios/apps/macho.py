"""Who signed an executable. Verifying the signature is left to iOS.

A signer here is everyone whom any slice names, so a key that is added to someone else's app makes
another signer.
"""

import struct
import warnings
from collections.abc import Iterator
from typing import IO

from cryptography import x509
from cryptography.hazmat.primitives.serialization.pkcs7 import load_der_pkcs7_certificates

_FAT, _THIN = b"\xca\xfe\xba\xbe", (b"\xce\xfa\xed\xfe", b"\xcf\xfa\xed\xfe")  # 32 bits, and 64.
_CODE_SIGNATURE, _SUPER_BLOB, _CMS_BLOB = 0x1D, 0xFADE0CC0, 0xFADE0B01
_MOST_SLICES, _MOST_BLOBS = 4, 32
_LARGEST_COMMANDS, _LARGEST_SIGNATURE, _LARGEST_CMS = 1 << 20, 32 << 20, 1 << 18


def signers_of(executable: IO[bytes]) -> set[x509.Certificate]:
    """None if any slice lacks one. Raises `ValueError` or `struct.error` for a damaged file."""
    each = [set(_signers(_signature(executable, start))) for start in _slices(executable)]
    return set().union(*each) if all(each) else set()


def _slices(file: IO[bytes]) -> list[int]:
    magic, count = struct.unpack(">4sI", file.read(8))
    if magic != _FAT:
        return [0]
    _check(count <= _MOST_SLICES)
    return sorted(start for (start,) in struct.iter_unpack(">8xI8x", file.read(20 * count)))


def _signature(file: IO[bytes], start: int) -> bytes:
    file.seek(start)
    magic, count, size = struct.unpack("<4s12xII4x", file.read(28))
    _check(magic in _THIN and size <= _LARGEST_COMMANDS)
    file.read(4 * _THIN.index(magic))
    commands, at, places = file.read(size), 0, []
    for _ in range(count):
        kind, length = struct.unpack_from("<II", commands, at)
        _check(length >= 8)
        if kind == _CODE_SIGNATURE:
            places.append(struct.unpack_from("<II", commands, at + 8))
        at += length
    if not places:
        return b""
    ((offset, length),) = places
    _check(length <= _LARGEST_SIGNATURE)
    file.seek(start + offset)
    return file.read(length)


def _signers(signature: bytes) -> Iterator[x509.Certificate]:
    if not signature:
        return
    magic, count = struct.unpack_from(">I4xI", signature)
    _check(magic == _SUPER_BLOB and count <= _MOST_BLOBS)
    for (at,) in struct.iter_unpack(">4xI", signature[12 : 12 + 8 * count]):
        magic, length = struct.unpack_from(">II", signature, at)
        if magic == _CMS_BLOB and length > 8:  # An ad hoc signature's is empty.
            _check(length <= _LARGEST_CMS)
            with warnings.catch_warnings(action="ignore"):  # That Apple's is BER, and not DER.
                certificates = load_der_pkcs7_certificates(signature[at + 8 : at + length])
            yield from (each for each in certificates if not _is_authority(each))


def _is_authority(certificate: x509.Certificate) -> bool:
    values = (extension.value for extension in certificate.extensions)
    return any(isinstance(value, x509.BasicConstraints) and value.ca for value in values)


def _check(sound: bool) -> None:
    if not sound:
        raise ValueError("not an executable that iOS runs")
