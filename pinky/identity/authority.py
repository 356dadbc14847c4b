"""The certificate authority that clients with a key pin."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from attrs import frozen
from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from pinky.home import write_private
from pinky.keys import fingerprint, identity_pem, load_identity, new_key
from pinky.model.clients import GATEWAY_NAME
from pinky.model.errors import PinkyError

AUTHORITY_LIFE = timedelta(days=20 * 365)
_CLIENT_LIFE = timedelta(days=400)
_SERVER_LIFE = timedelta(days=820)  # Apple's systems refuse more than 825.
_SERVER_RENEWAL = timedelta(days=365)
_CLOCK_SKEW = timedelta(days=1)


@frozen
class Authority:
    _key: ec.EllipticCurvePrivateKey
    certificate: x509.Certificate

    @classmethod
    def open(cls, path: Path, now: float) -> "Authority":
        """Load it, after making it if the file is absent."""
        if not path.exists():
            key = new_key()
            name = named(f"Pinky CA {x509.random_serial_number() % 16**8:08x}")
            certificate = (
                draft(name, key.public_key(), now, AUTHORITY_LIFE, authorities_below=0)
                .issuer_name(name)
                .sign(key, hashes.SHA256())
            )
            write_private(path, identity_pem(key, certificate))
        return cls(*_load(path, "Restore it from a backup: every client trusts it."))

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.certificate)

    @property
    def gateway_id(self) -> str:
        return self.fingerprint[:16]

    def client_certificate(self, key: ec.EllipticCurvePublicKey, now: float) -> x509.Certificate:
        """It says nothing of its holder: the role is looked up by fingerprint."""
        unsigned = draft(named("Pinky client"), key, now, _CLIENT_LIFE)
        return self._sign(unsigned, ExtendedKeyUsageOID.CLIENT_AUTH)

    def renewed(self, certificate: x509.Certificate, now: float) -> x509.Certificate:
        """For the same key, and naming the first certificate, so that nothing need be stored.

        A lost answer then costs nothing, a backup knows certificates younger than itself, and
        someone who has copied a key cannot shut its owner out by renewing.
        """
        key = certificate.public_key()
        assert isinstance(key, ec.EllipticCurvePublicKey)  # Enrolment takes no other.
        first = x509.NameAttribute(NameOID.SERIAL_NUMBER, enrolled_fingerprint(certificate))
        unsigned = draft(x509.Name([*named("Pinky client"), first]), key, now, _CLIENT_LIFE)
        return self._sign(unsigned, ExtendedKeyUsageOID.CLIENT_AUTH)

    def server_identity(
        self, path: Path, hosts: Iterable[str], now: float
    ) -> tuple[ec.EllipticCurvePrivateKey, list[x509.Certificate]]:
        """The stored one while it serves, since browsers remember it, and else a new one."""
        names = x509.SubjectAlternativeName(map(_general_name, sorted({GATEWAY_NAME, *hosts})))
        if path.exists():
            key, certificate = _load(path, "Remove it, and the gateway makes a new one.")
            if (
                certificate.extensions.get_extension_for_class(type(names)).value == names
                and certificate.issuer == self.certificate.subject
                and certificate.not_valid_before_utc <= _moment(now)
                and certificate.not_valid_after_utc - _moment(now) > _SERVER_RENEWAL
            ):
                return key, [certificate]
        key = new_key()
        unsigned = draft(named("Pinky gateway"), key.public_key(), now, _SERVER_LIFE)
        certificate = self._sign(
            unsigned.add_extension(names, False), ExtendedKeyUsageOID.SERVER_AUTH
        )
        write_private(path, identity_pem(key, certificate))
        return key, [certificate]

    def _sign(
        self, unsigned: x509.CertificateBuilder, use: x509.ObjectIdentifier
    ) -> x509.Certificate:
        issuer = x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key())
        return (
            unsigned.issuer_name(self.certificate.subject)
            .add_extension(x509.ExtendedKeyUsage([use]), False)
            .add_extension(issuer, False)
            .sign(self._key, hashes.SHA256())
        )


def enrolled_fingerprint(certificate: x509.Certificate) -> str:
    """Its own, or that of the one it renews. Only for a certificate that the CA has signed."""
    first = certificate.subject.get_attributes_for_oid(NameOID.SERIAL_NUMBER)
    return str(first[0].value) if first else fingerprint(certificate)


def requested_key(csr_pem: str) -> ec.EllipticCurvePublicKey:
    """The key of a signing request whose sender holds it. All else in the request is ignored."""
    try:
        request = x509.load_pem_x509_csr(csr_pem.encode())
        key = request.public_key()
        if (
            isinstance(key, ec.EllipticCurvePublicKey)
            and key.key_size >= 256
            and request.is_signature_valid
        ):
            return key
    except (ValueError, UnsupportedAlgorithm):
        pass
    raise PinkyError("csr must be a PEM certificate request, signed with a P-256 key.")


def _load(path: Path, fix: str) -> tuple[ec.EllipticCurvePrivateKey, x509.Certificate]:
    try:
        return load_identity(path.read_bytes())
    except ValueError:
        raise PinkyError(f"{path} is damaged. {fix}") from None


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def named(common_name: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, common_name)])


def _general_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())


def draft(
    subject: x509.Name,
    key: ec.EllipticCurvePublicKey,
    now: float,
    life: timedelta,
    *,
    authorities_below: int | None = None,
) -> x509.CertificateBuilder:
    """With `authorities_below`, it is a CA's."""
    signs_certificates = authorities_below is not None
    usage = x509.KeyUsage(
        digital_signature=True,
        key_cert_sign=signs_certificates,
        crl_sign=signs_certificates,
        content_commitment=False,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        encipher_only=False,
        decipher_only=False,
    )
    limits = x509.BasicConstraints(signs_certificates, authorities_below)
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .public_key(key)
        .serial_number(x509.random_serial_number())
        .not_valid_before(_moment(now) - _CLOCK_SKEW)
        .not_valid_after(_moment(now) + life)
        .add_extension(limits, True)
        .add_extension(usage, True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key), False)
    )
