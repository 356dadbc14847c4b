"""Finds the gateway, and what an agent proves itself with. The person's key is never used."""

import os
import re
import ssl
from collections.abc import Mapping
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from attrs import field, frozen

from pinky.client.person.renewal import keep_fresh
from pinky.home import Home
from pinky.model.errors import PinkyError
from pinky.profile import Profile

# What `pinky enrol` makes when it is given no name for the identity.
DEFAULT_IDENTITY = "default"

ENROL_AGAIN = (
    "To enrol again, get a link with `pinky invite --agent NAME` and give it to "
    "`pinky setup CLIENT --link 'LINK'`, or remove the identity's folder and run `pinky enrol`."
)

_IDENTITY_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_ENROL = "Get a link with `pinky invite --agent NAME`, then run"


class NoGateway(PinkyError):
    """The gateway is not running or not in reach, so trying later may work."""


@frozen(kw_only=True)
class AgentAccess:
    """For `httpx2.Client(verify=access.verify, headers=access.headers, trust_env=False)`."""

    url: str  # With no slash at the end, such as https://nas.local:7465
    verify: ssl.SSLContext
    headers: Mapping[str, str] = field(factory=dict, repr=False)

    @property
    def mcp_url(self) -> str:
        return f"{self.url}/mcp"


def find_agent_access(name: str | None = None) -> AgentAccess:
    """Waits for nothing. Call it again to reconnect: the port or the certificate may change."""
    url, token = (os.environ.get(each, "").strip() for each in ("PINKY_URL", "PINKY_TOKEN"))
    if url or token:
        return _by_token(url, token)
    home = Home.from_environment()
    return access_of(home, name or os.environ.get("PINKY_AGENT") or _only_identity(home))


def identity_folder(home: Home, name: str) -> Path:
    if not _IDENTITY_NAME.fullmatch(name := name.lower()):
        raise PinkyError(
            f"{name!r} cannot name an agent's identity. Use up to 64 letters, digits, - and _."
        )
    return home.agent if name == DEFAULT_IDENTITY else home.path / "agents" / name


def identities(home: Home) -> list[str]:
    named = sorted(each.name for each in home.path.glob("agents/*") if Profile.exists(each))
    return [DEFAULT_IDENTITY, *named] if Profile.exists(home.agent) else named


def access_of(home: Home, name: str) -> AgentAccess:
    folder = identity_folder(home, name)
    if not Profile.exists(folder):
        others = f" It has: {', '.join(found)}." if (found := identities(home)) else ""
        raise PinkyError(
            f"{home.path} has no agent identity called {name!r}.{others} "
            f"{_ENROL} `pinky enrol 'LINK' --as {name}`."
        )
    profile = Profile.load(folder)
    if profile.has_expired:  # The gateway would hang up mid-call, with no reason given.
        raise PinkyError(f"The certificate in {folder} has expired. {ENROL_AGAIN}")
    try:
        url = profile.url or home.address.read_text().strip()
    except FileNotFoundError:
        raise NoGateway(f"No gateway runs on {home.path}. Start it with `twistd pinky`.") from None
    keep_fresh(folder, profile, url)
    return AgentAccess(url=f"https://{urlsplit(url).netloc}", verify=profile.ssl_context(folder))


def _only_identity(home: Home) -> str:
    match identities(home):
        case [name]:
            return name
        case []:
            raise PinkyError(
                f"No agent is enrolled in {home.path}. {_ENROL} `pinky enrol 'LINK'`. "
                "Or set PINKY_URL and PINKY_TOKEN to what `pinky agent add` prints."
            )
        case names:
            raise PinkyError(
                f"Several agents are enrolled here: {', '.join(names)}. "
                "Set PINKY_AGENT to the one to use."
            )


def _by_token(url: str, token: str) -> AgentAccess:
    if not (url and token):
        raise PinkyError(
            "PINKY_URL and PINKY_TOKEN go together: set both to what `pinky agent add` prints, "
            "or neither to use an enrolled agent's key."
        )
    if not re.fullmatch(r"[!-~]+", token):
        raise PinkyError("PINKY_TOKEN is not a token. Set it to the one `pinky agent add` printed.")
    try:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError(url)
    except ValueError:
        raise PinkyError("PINKY_URL must be a URL such as http://127.0.0.1:7467/mcp.") from None
    if parts.scheme == "http" and not _is_loopback(parts.hostname):
        raise PinkyError(
            "PINKY_URL would send the token to another machine unencrypted. "
            "Use https, or enrol this agent with `pinky enrol`."
        )
    # The system's certificates are slow to load, so plain HTTP gets a context that trusts nobody.
    plain = parts.scheme == "http"
    verify = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if plain else ssl.create_default_context()
    return AgentAccess(
        url=f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/').removesuffix('/mcp')}",
        verify=verify,
        headers={"Authorization": f"Bearer {token}"},
    )


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
