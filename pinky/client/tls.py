"""TLS that trusts one gateway's CA and nothing else."""

from cryptography import x509
from OpenSSL import crypto
from twisted.internet.interfaces import IOpenSSLClientConnectionCreator
from twisted.internet.ssl import Certificate, PrivateCertificate, optionsForClientTLS

from pinky.keys import identity_pem
from pinky.model.clients import GATEWAY_NAME
from pinky.profile import Profile


def pinned(
    authority: x509.Certificate, profile: Profile | None = None
) -> IOpenSSLClientConnectionCreator:
    own = None
    if profile:
        own = PrivateCertificate.loadPEM(identity_pem(profile.key, profile.certificate))
    creator: IOpenSSLClientConnectionCreator = optionsForClientTLS(
        GATEWAY_NAME, Certificate(crypto.X509.from_cryptography(authority)), own
    )
    return creator
