"""The owner's own certificate, in files that another program replaces."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from pinky.http.tls import Identity
from pinky.model.encodings import is_wide, text_of
from pinky.model.errors import PinkyError

_MOST_BYTES = 1024 * 1024
_HOST = re.compile(r"(\*\.)?[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*")
_WARNING = timedelta(days=14)


class CertificateFiles:
    def __init__(self, certificate: Path, key: Path | None) -> None:
        self._certificate = certificate
        self._key = key or certificate
        self._last: tuple[tuple[bytes, bytes], Identity] | None = None

    def read(self, now: float) -> Identity:
        """By content, since a renewal may swap a link and keep a file's time and size."""
        contents = _read(self._certificate, "tls_certificate"), _read(self._key, "tls_key")
        if self._last is None or self._last[0] != contents:
            self._last = contents, self._parse(*contents)
        return self._last[1]

    def lapse(self, certificate: x509.Certificate, now: float) -> str | None:
        """What is wrong with its dates, or soon will be."""
        start, end = certificate.not_valid_before_utc, certificate.not_valid_after_utc
        moment, what = datetime.fromtimestamp(now, UTC), f"The certificate in {self._certificate}"
        if moment < start:
            return f"{what} is not valid until {_day(start)}. Check this machine's clock."
        if moment > end:
            return f"{what} expired on {_day(end)}, so browsers refuse the page. Renew it."
        # One that lasts only days is not overdue until well after its usual renewal.
        if end - moment < min(_WARNING, (end - start) / 6):
            return f"{what} expires on {_day(end)}. Renew it."
        return None

    def _parse(self, certificates: bytes, secret: bytes) -> Identity:
        chain, key = _chain(self._certificate, certificates), _key(self._key, secret)
        own = next((each for each in chain if _is_for(each, key)), None)
        if own is None:
            raise PinkyError(
                f"The key in {self._key} is not that of the certificate in {self._certificate}. "
                "Set tls_certificate and tls_key to a pair."
            )
        if not names_of(own):
            raise PinkyError(
                f"The certificate in {self._certificate} has no subject alternative name, which "
                "browsers need. Get one that names this machine."
            )
        return key, [own, *(each for each in chain if each != own)]


def names_of(certificate: x509.Certificate) -> list[str]:
    """Its host names, wildcards among them, and then its addresses."""
    try:
        names = certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except (
        x509.ExtensionNotFound,
        x509.DuplicateExtension,
        x509.UnsupportedGeneralNameType,
        ValueError,
    ):
        return []
    hosts = filter(_HOST.fullmatch, map(str.lower, names.get_values_for_type(x509.DNSName)))
    return [*hosts, *map(str, names.get_values_for_type(x509.IPAddress))]


def covers(certificate: x509.Certificate, host: str) -> bool:
    return not {host, f"*.{host.partition('.')[2]}"}.isdisjoint(names_of(certificate))


def _read(path: Path, setting: str) -> bytes:
    try:
        if path.exists() and not path.is_file():  # Opening a pipe would wait for ever.
            raise PinkyError(f"{path} is not a file. Set {setting} to a PEM file.")
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise PinkyError(
            f"{path} cannot be read: {error.strerror}. Set {setting} to a file that the "
            "gateway's user may read."
        ) from None
    if len(data) > _MOST_BYTES:
        raise PinkyError(f"{path} is larger than the limit of 1 MiB. Set {setting} to a PEM file.")
    return text_of(data).encode() if is_wide(data) else data


def _chain(path: Path, pem: bytes) -> list[x509.Certificate]:
    try:
        # The parser passes over a last block that has no end.
        if pem.count(b"-----BEGIN") == pem.count(b"-----END") and _ends_whole(pem):
            return x509.load_pem_x509_certificates(pem)
    except (ValueError, x509.InvalidVersion):
        pass
    raise PinkyError(
        f"{path} holds no whole certificate chain. Set tls_certificate to a PEM file, such as "
        "fullchain.pem, with the line -----BEGIN CERTIFICATE-----."
    )


def _ends_whole(pem: bytes) -> bool:
    last = pem.rstrip().rpartition(b"\n")[2]
    return not last.startswith(b"-") or (b"-----END" in last and last.endswith(b"-----"))


def _key(path: Path, pem: bytes) -> ec.EllipticCurvePrivateKey | rsa.RSAPrivateKey:
    try:
        key = load_pem_private_key(pem, None)
    except TypeError:
        raise PinkyError(
            f"The key in {path} has a password. Make a copy without it by `openssl pkey`."
        ) from None
    except (ValueError, UnsupportedAlgorithm):
        raise PinkyError(
            f"{path} holds no whole private key. Set tls_key to a PEM file, such as privkey.pem."
        ) from None
    if not isinstance(key, ec.EllipticCurvePrivateKey | rsa.RSAPrivateKey):
        raise PinkyError(f"Browsers cannot use the key in {path}. Get an RSA or ECDSA certificate.")
    return key


def _is_for(
    certificate: x509.Certificate, key: ec.EllipticCurvePrivateKey | rsa.RSAPrivateKey
) -> bool:
    try:
        return certificate.public_key() == key.public_key()
    except (ValueError, UnsupportedAlgorithm):
        return False


def _day(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d at %H:%M} UTC"
