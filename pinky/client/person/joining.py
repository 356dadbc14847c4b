"""Enrols a person's computer with a link as they pasted it."""

import re
from collections.abc import Callable
from urllib.parse import unquote, urlencode

from attrs import evolve

from pinky.client.agent.identity import NoGateway
from pinky.client.person.enrolment import default_name, enrol, is_own_gateway
from pinky.home import Home
from pinky.model.clients import Link, Role, authority
from pinky.model.errors import PinkyError

# What terminals, shells, chat apps and quoted mail put into a long line.
_FILLER = re.compile(r"[\s>\\\u00ad\u200b-\u200f\u2060-\u2069\ufeff]")
_PAGE = re.compile(r"(https?://(?:(?!https?://)[^#])+)#\w+=", re.I)
_FIELDS = {"code": "[0-9a-f]{32}", "role": "|".join(Role), "port": r"\d+", "ca": "[0-9a-f]{64}"}
_HOST = re.compile(r"[&;]host\\?=([\w.:-]*\w)")

_FOR_AN_AGENT = (
    "That link is for an agent, not for a person. Give it to `pinky setup`, "
    "and get your own with `pinky invite`."
)


def find_link(pasted: str) -> Link:
    """It may be quoted, escaped, wrapped over lines or part of a message."""
    text = unquote(unquote(pasted))  # Twice, for a link inside a mail scanner's link.
    squeezed = _FILLER.sub("", text)
    if not squeezed:
        raise PinkyError("Paste the link first.")
    if not (page := _PAGE.search(squeezed)) or "code=" not in squeezed:
        raise PinkyError(
            "That is not a Pinky link. One starts with http and has #code= in it: "
            "get it with `pinky invite`."
        )
    values = {}
    for name, pattern in _FIELDS.items():
        found = set(re.findall(f"[#&;]{name}=({pattern})", squeezed))
        if not found:
            raise PinkyError("That link is cut off. Copy all of it, and paste it again.")
        if len(found) > 1:
            raise PinkyError("That is more than one link. Paste only yours.")
        values[name] = found.pop()
    if host := _HOST.search(text):  # It comes last, so only a space tells where it ends.
        values["host"] = host[1]
    try:
        return Link.parse(f"{page[1]}#{urlencode(values)}")
    except PinkyError:
        raise PinkyError("That link's address is damaged. Copy it again.") from None


def join(home: Home, link: Link, choose_passphrase: Callable[[], str]) -> None:
    """This blocks. An identity that the folder holds is replaced only once the link has worked."""
    if link.role is Role.AGENT:
        raise PinkyError(_FOR_AN_AGENT)
    for folder in (home.path, home.client):  # Fail before the code is spent.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        role, profile = enrol(link, default_name(None), choose_passphrase)
    except NoGateway:
        raise NoGateway(_silence(link)) from None
    if role is Role.AGENT:
        raise PinkyError(_FOR_AN_AGENT)
    (evolve(profile, url=None) if is_own_gateway(home, profile) else profile).save(home.client)


def _silence(link: Link) -> str:
    advice = "Check that it runs, and that this computer is on its network or VPN."
    if link.host in ("127.0.0.1", "::1", "localhost"):
        advice = (
            "That address works only on the gateway's own machine. If this is another, "
            "start the gateway with `--listen 0.0.0.0` and make a new link."
        )
    return f"No gateway answers at {authority(link.host, link.port)}. {advice}"
