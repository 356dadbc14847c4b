"""Reads the value of a setting. Each `ValueError` says what the value must be."""

import re
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from pathlib import Path
from urllib.parse import urlsplit

from pinky.model.clients import authority


def port_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text) or int(text) > 65535:
        raise ValueError("a port from 0 to 65535")
    return int(text)


def address(text: str) -> str:
    try:
        return "127.0.0.1" if text.casefold() == "localhost" else str(ip_address(text))
    except ValueError:
        raise ValueError("an IP address of this machine, or 0.0.0.0 for all of them") from None


def host_names(text: str) -> tuple[str, ...]:
    return tuple(map(_name, text.casefold().replace(",", " ").split()))


def _name(text: str) -> str:
    """DNS tools, and Tailscale's, print a last dot. Browsers take a last number for an address."""
    if found := re.fullmatch(r"(([a-z0-9_-]{1,63}\.)*(?![0-9]+\.?$)[a-z0-9_-]{1,63})\.?", text):
        return found[1]
    with suppress(ValueError):
        if not ip_address(text).is_unspecified:
            return text
    raise ValueError("this machine's host names or addresses, without a scheme or port")


def optional_address(text: str) -> str | None:
    return address(text) if text else None


def public_url(text: str) -> str | None:
    """As a browser writes the origin."""
    if not text:
        return None
    try:
        url = urlsplit(text.casefold())
        host = _name(url.hostname or "")
        if (
            url.geturl().removesuffix("/") != f"https://{url.netloc}"
            or "@" in text
            or url.port == 0
        ):
            raise ValueError(text)
    except ValueError:
        raise ValueError("an https address without a path, such as https://nas.example") from None
    return f"https://{authority(host, url.port or 443)}".removesuffix(":443")


def networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(each, strict=False) for each in text.replace(",", " ").split())
    except ValueError:
        raise ValueError("IP addresses, or networks such as 172.16.0.0/12") from None


def seconds(most: int) -> Callable[[str], float]:
    def parse(text: str) -> float:
        found = re.fullmatch(r"([0-9]+(?:\.[0-9]{1,2})?) ?s?", text)
        if not found or not 0 < float(found[1]) <= most:
            raise ValueError(f"a number of seconds, more than 0 and at most {most}")
        return float(found[1])

    return parse


def switch(text: str) -> bool:
    words = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
    if text.casefold() not in words:
        raise ValueError("on or off")
    return words[text.casefold()]


def full_path(text: str) -> Path | None:
    if not text:
        return None
    with suppress(RuntimeError):  # For the ~ of a user who has no home.
        if (path := Path(text).expanduser()).is_absolute() and "\0" not in text:
            return path
    raise ValueError("a full path, or one that starts with ~/")


def database_url(text: str) -> str:
    """After a stray @ or /, a part of the password would be taken for a name, and shown."""
    if text and not re.fullmatch(r"postgres(ql)?://([^@/\s\0]*@)?[^@\s\0]*", text):
        raise ValueError(
            "a URL such as postgresql://user:password@host/database, in whose password @ is "
            "written as %40, / as %2F and a space as %20"
        )
    return text


def gateway_name(text: str) -> str:
    if len(text) > 64 or not text.isprintable():
        raise ValueError("a name of at most 64 characters, on one line")
    return text.strip()


def one_of(*words: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.casefold() not in words:
            raise ValueError(f"{', '.join(words[:-1])} or {words[-1]}")
        return text.casefold()

    return parse
