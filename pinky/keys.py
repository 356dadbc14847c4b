"""Key and certificate files, as the gateway and its clients keep them, and sealed bytes."""

import os

from cryptography import x509
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

NONCE_BYTES = 12

_RENEWAL_AGE = 31 * 24 * 3600


class Unsealable(ValueError):
    """It was altered, or sealed under another key or label."""


def new_key() -> ec.EllipticCurvePrivateKey:
    return ec.generate_private_key(ec.SECP256R1())


def certificate_pem(certificate: x509.Certificate) -> bytes:
    return certificate.public_bytes(serialization.Encoding.PEM)


def identity_pem(key: ec.EllipticCurvePrivateKey, certificate: x509.Certificate) -> bytes:
    """One file for both, so that they can never be replaced apart."""
    secret = key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return secret + certificate_pem(certificate)


def load_identity(pem: bytes) -> tuple[ec.EllipticCurvePrivateKey, x509.Certificate]:
    """Raise ValueError for anything that `identity_pem` did not write."""
    key = serialization.load_pem_private_key(pem, None)
    if not isinstance(key, ec.EllipticCurvePrivateKey):
        raise ValueError("not an elliptic-curve key")
    return key, x509.load_pem_x509_certificate(pem)


def fingerprint(certificate: x509.Certificate) -> str:
    return certificate.fingerprint(hashes.SHA256()).hex()


def is_due(certificate: x509.Certificate, now: float) -> bool:
    """Early in its life, so that a client which then lies unused for a year still connects."""
    return now - certificate.not_valid_before_utc.timestamp() > _RENEWAL_AGE


def seal(cipher: AESGCM, data: bytes, label: bytes) -> bytes:
    nonce = os.urandom(NONCE_BYTES)
    return nonce + cipher.encrypt(nonce, data, label)


def unseal(cipher: AESGCM, sealed: bytes, label: bytes) -> bytes:
    try:
        return cipher.decrypt(sealed[:NONCE_BYTES], sealed[NONCE_BYTES:], label)
    except (InvalidTag, ValueError):
        raise Unsealable from None
