"""Trades a link for a certificate. The key is made here and never leaves. All of this blocks."""

import ssl
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from socket import gethostname

import httpx2
from attrs import define, evolve, field
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from filelock import FileLock

from pinky.client.agent.identity import NoGateway
from pinky.home import Home
from pinky.keys import fingerprint, new_key
from pinky.model.clients import Link, Role, authority
from pinky.model.errors import PinkyError
from pinky.profile import Profile, trusting

_TIMEOUT = httpx2.Timeout(30, connect=5)
_NOT_FOR_AGENTS = (
    "That link is for a person, and an agent must not hold a person's key. "
    "Get one with `pinky invite --agent NAME`."
)


def default_name(what: str | None) -> str:
    """The gateway keeps this only if the link names nobody."""
    return f"{what} on {gethostname()}" if what else gethostname()


def enrol(link: Link, name: str, choose_passphrase: Callable[[], str]) -> tuple[Role, Profile]:
    """`choose_passphrase` is called only if the link's person has no passphrase yet."""
    where = authority(link.host, link.port)
    key = new_key()
    csr = x509.CertificateSigningRequestBuilder(x509.Name([])).sign(key, hashes.SHA256())
    fields = {
        "code": link.code,
        "name": name,
        "csr": csr.public_bytes(serialization.Encoding.PEM).decode(),
    }
    try:
        trusted = _fetch_authority(f"https://{where}/ca.pem", link.fingerprint)
        url, pinned = f"https://{where}/enrol", trusting(trusted)
        response = _request("POST", url, pinned, fields)
        if response.status_code == HTTPStatus.PRECONDITION_REQUIRED:
            response = _request("POST", url, pinned, {**fields, "passphrase": choose_passphrase()})
    except (httpx2.RequestError, httpx2.InvalidURL):
        raise NoGateway(
            f"No gateway answers at {where}. Check that it runs, and that --listen lets this "
            "machine reach it."
        ) from None
    answer = response.json()
    if response.status_code != HTTPStatus.OK:
        raise PinkyError(answer["error"])
    certificate = x509.load_pem_x509_certificate(answer["certificate"].encode())
    role = Role(answer["role"])
    own_url = f"https://{where}/mcp" if role is Role.AGENT else f"wss://{where}/rpc"
    return role, Profile(key, certificate, trusted, own_url)


def enrol_agent(home: Home, folder: Path, link: Link, name: str, *, named: bool = False) -> str:
    """Save an agent's identity, and return its MCP URL. `named`: the link has this `name` too."""

    def refuse() -> str:
        raise PinkyError(_NOT_FOR_AGENTS)

    if link.role is not Role.AGENT:
        refuse()
    for each in (home.path, folder):  # Fail before the code is spent.
        each.mkdir(mode=0o700, parents=True, exist_ok=True)
    role, profile = enrol(link, name, refuse)
    if role is not Role.AGENT:
        refuse()
    # With no URL kept, it follows this folder's gateway to whichever port that takes.
    url = None if is_own_gateway(home, profile) else profile.url
    evolve(profile, url=url, name=name if named else None).save(folder)
    return str(profile.url)


@define
class Pending:
    """Enrolment with a link that stays in a client's settings. It never replaces an identity."""

    _home: Home
    _folder: Path
    _link: Link
    _what: str | None
    _refusal: PinkyError | None = field(default=None, init=False)

    def finish(self) -> None:
        """Does nothing once it has worked. Threads and processes may call it at the same time."""
        try:
            if not Profile.exists(self._folder):
                self._home.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                with FileLock(self._home.path / "enrol.lock", mode=0o600):
                    self._enrol()
        except OSError as error:
            raise PinkyError(
                f"No key can be kept in {self._folder}: {error.strerror}. "
                "Set PINKY_HOME to a folder that you can write."
            ) from None
        if fingerprint(Profile.load(self._folder).authority) != self._link.fingerprint:
            raise PinkyError(
                f"The link is from another gateway than the one that {self._folder} is enrolled "
                "with. Remove that folder, or name another identity with --as."
            )

    def _enrol(self) -> None:
        if Profile.exists(self._folder):
            return
        if self._refusal:  # Trying a dead code again would use up this machine's five guesses.
            raise self._refusal
        try:
            enrol_agent(self._home, self._folder, self._link, default_name(self._what))
        except NoGateway:
            raise
        except PinkyError as error:
            self._refusal = error
            raise


def is_own_gateway(home: Home, profile: Profile) -> bool:
    return (
        home.authority.exists()
        and x509.load_pem_x509_certificate(home.authority.read_bytes()) == profile.authority
    )


def _request(
    method: str, url: str, verify: ssl.SSLContext | bool, fields: object = None
) -> httpx2.Response:
    return httpx2.request(
        method, url, json=fields, verify=verify, timeout=_TIMEOUT, trust_env=False
    )


def _fetch_authority(url: str, expected: str) -> x509.Certificate:
    """Nothing can be verified yet, so this sends no secret, and the link vouches for the answer."""
    response = _request("GET", url, False)
    if response.status_code == HTTPStatus.MISDIRECTED_REQUEST:
        raise PinkyError("The gateway does not go by that name. Add it to its hostnames setting.")
    try:
        certificate = x509.load_pem_x509_certificate(response.content)
        if fingerprint(certificate) == expected:
            return certificate
    except ValueError:
        pass
    raise PinkyError("What answers is not the gateway that made this link. The code was not sent.")
