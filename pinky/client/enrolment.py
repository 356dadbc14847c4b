"""Trades a link for a certificate. The key is made here and never leaves."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from attrs import frozen
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from treq.client import HTTPClient
from twisted.internet.defer import CancelledError
from twisted.internet.error import ConnectError, ConnectingCancelledError, DNSLookupError
from twisted.internet.ssl import CertificateOptions
from twisted.web.client import Agent, RequestTransmissionFailed, ResponseFailed
from twisted.web.iweb import IPolicyForHTTPS
from zope.interface import implementer

from pinky.client.rpc import Unreachable
from pinky.client.tls import pinned
from pinky.keys import fingerprint, new_key
from pinky.model.clients import Link, Role, authority
from pinky.model.errors import PinkyError
from pinky.profile import Profile

_SECONDS = 30
_NO_ANSWER = (
    CancelledError,
    ConnectError,
    ConnectingCancelledError,
    DNSLookupError,
    RequestTransmissionFailed,
    ResponseFailed,
)


@implementer(IPolicyForHTTPS)
@frozen
class _Always:
    options: Any

    def creatorForNetloc(self, hostname: bytes, port: int) -> Any:
        return self.options


async def enrol(
    reactor: Any, link: Link, name: str, choose_passphrase: Callable[[], str]
) -> tuple[Role, Profile]:
    """`choose_passphrase` is called only if the link makes the gateway's first owner."""
    where = authority(link.host, link.port)
    key = new_key()
    csr = x509.CertificateSigningRequestBuilder(x509.Name([])).sign(key, hashes.SHA256())
    fields = {
        "code": link.code,
        "name": name,
        "csr": csr.public_bytes(serialization.Encoding.PEM).decode(),
    }
    try:
        trusted = await _fetch_authority(reactor, f"https://{where}/ca.pem", link.fingerprint)
        http, url = HTTPClient(Agent(reactor, _Always(pinned(trusted)))), f"https://{where}/enrol"
        response = await http.post(url, json=fields, timeout=_SECONDS, reactor=reactor)
        if response.code == HTTPStatus.PRECONDITION_REQUIRED:
            fields["passphrase"] = choose_passphrase()
            response = await http.post(url, json=fields, timeout=_SECONDS, reactor=reactor)
        answer = await response.json()
    except _NO_ANSWER:
        raise Unreachable(
            f"No gateway answers at {where}. Check that it runs, and that --listen lets this "
            "machine reach it."
        ) from None
    if response.code != HTTPStatus.OK:
        raise PinkyError(answer["error"])
    certificate = x509.load_pem_x509_certificate(answer["certificate"].encode())
    role = Role(answer["role"])
    own_url = f"https://{where}/mcp" if role is Role.AGENT else f"wss://{where}/rpc"
    return role, Profile(key, certificate, trusted, own_url)


async def _fetch_authority(reactor: Any, url: str, expected: str) -> x509.Certificate:
    """Nothing can be verified yet, so this sends no secret, and the link vouches for the answer."""
    http = HTTPClient(Agent(reactor, _Always(CertificateOptions())))
    response = await http.get(url, timeout=_SECONDS, reactor=reactor)
    if response.code == HTTPStatus.MISDIRECTED_REQUEST:
        raise PinkyError("The gateway does not go by that name. Add it to its hostnames setting.")
    try:
        certificate = x509.load_pem_x509_certificate(await response.content())
        if fingerprint(certificate) == expected:
            return certificate
    except ValueError:
        pass
    raise PinkyError("What answers is not the gateway that made this link. The code was not sent.")
