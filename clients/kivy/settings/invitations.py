"""A one-time link, as a QR code and as text."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from pinky.client.person.desk import Values
from pinky_console.kit import Child, Column, QrCode, Row, banner, copyable, foreign
from pinky_console.settings.asking import about, show_once

_NEVER = "Never open it on a phone that an agent drives: the agent could watch the passphrase."
_LOCAL = (
    "Only the gateway's own machine can open this link. For other devices, start the gateway "
    "with `--listen`."
)


def show_link(made: Values, whose: str = "") -> None:
    to = f"Give it to {foreign(whose)} alone." if whose else "Scan it with your other device."
    how = "A browser opens it. On a computer, paste it into Pinky or run `pinky enrol LINK`."
    words = Column(about(f"{to} {_lasts(made)}"), about(how), banner(_NEVER), gap=10, grow=1)
    show_once(
        "Scan to pair",
        Row(QrCode(made["link"], 244), words, align="start", gap=18),
        copyable(made["link"]),
        _reach(made),
        width=620,
    )


def show_agent_link(made: Values) -> None:
    show_once(
        "Enrol the agent",
        about(f"Run this on the agent's machine. {_lasts(made)}"),
        copyable(f"pinky enrol '{made['link']}'", lines=5),
        _reach(made),
        width=520,
    )


def _lasts(made: Values) -> str:
    return f"It works once, for {round(made['seconds_left'] / 60)} minutes."


def _reach(made: Values) -> Child:
    host = urlsplit(made["link"]).hostname or ""
    try:
        local = ip_address(host).is_loopback
    except ValueError:
        local = host == "localhost"
    return local and banner(_LOCAL, "calm")
