"""The gateway's settings. Each is a line of the settings file and a flag of the same name."""

import textwrap
from collections.abc import Callable, Mapping
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import Any

from attrs import field, fields, frozen

from pinky import setting_forms as forms
from pinky.model import keeping, notifying
from pinky.model.errors import PinkyError
from pinky.yamlfile import VERSION, parse_yaml, read_limited


def _about(parse: Callable[[str], object], help: str) -> dict[str, Any]:
    return {"parse": parse, "help": help}


@frozen(kw_only=True)
class Settings:
    listen: str = field(
        default="127.0.0.1",
        metadata=_about(
            forms.address,
            "The address for port and web_port. Off loopback, the page is served over TLS.",
        ),
    )
    hostnames: tuple[str, ...] = field(
        default=(),
        metadata=_about(
            forms.host_names, "Names by which clients reach this machine. Links use the first one."
        ),
    )
    port: int = field(
        default=7465,
        metadata=_about(forms.port_number, "For clients with a certificate. 0 picks a free port."),
    )
    web_port: int = field(
        default=7466,
        metadata=_about(forms.port_number, "For browsers and for agents with a token."),
    )
    mcp_port: int = field(
        default=7467,
        metadata=_about(forms.port_number, "For agents on this machine; always on loopback."),
    )
    web_listen: str | None = field(
        default=None,
        metadata=_about(
            forms.optional_address,
            "Another address for web_port, such as 127.0.0.1 behind a proxy.",
        ),
    )
    tls_certificate: Path | None = field(
        default=None,
        metadata=_about(
            forms.full_path,
            "Your own certificate for web_port, with its chain, in PEM. Changes are noticed.",
        ),
    )
    tls_key: Path | None = field(
        default=None,
        metadata=_about(
            forms.full_path, "The key of tls_certificate, unless it is in the same file."
        ),
    )
    public_url: str | None = field(
        default=None,
        metadata=_about(
            forms.public_url,
            "Where browsers reach the page through your reverse proxy. Links use it.",
        ),
    )
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = field(
        default=forms.networks("127.0.0.1 ::1"),
        metadata=_about(forms.networks, "The addresses from which the proxy of public_url calls."),
    )
    approval_timeout: float = field(
        default=60,
        metadata=_about(
            forms.seconds(86400), "Seconds after which an unanswered approval is denied."
        ),
    )
    away_timeout: float = field(
        default=300,
        metadata=_about(
            forms.seconds(86400), "The same, once someone who is away has been notified."
        ),
    )
    call_timeout: float = field(
        default=44,
        metadata=_about(
            forms.seconds(45), "Seconds within which a tool call answers, pending if it must."
        ),
    )
    idle_timeout: float = field(
        default=600,
        metadata=_about(forms.seconds(86400), "Seconds without a call after which a task ends."),
    )
    quiet_time: float = field(
        default=15,
        metadata=_about(
            forms.seconds(3600), "Seconds that a shared phone lies unused before its agent goes on."
        ),
    )
    webhook_url: str = field(
        default="",
        repr=False,
        metadata=_about(
            notifying.webhook_url,
            "Where to post when a request waits and nobody is there: an ntfy topic, or a chat "
            "app's webhook. It is a secret, so give it in the file and not as a flag.",
        ),
    )
    webhook_format: notifying.WebhookFormat = field(
        default=notifying.WebhookFormat.AUTO,
        metadata=_about(
            notifying.webhook_format,
            f"One of {', '.join(notifying.WebhookFormat)}. auto goes by the URL.",
        ),
    )
    webhook_token: str = field(
        default="",
        repr=False,
        metadata=_about(notifying.webhook_token, "A bearer token for the webhook. A secret too."),
    )
    push_contact: str = field(
        default="",
        metadata=_about(
            notifying.push_contact, "Your mail address, by which push services could reach you."
        ),
    )
    push_hosts: tuple[str, ...] = field(
        default=(),
        metadata=_about(
            notifying.push_hosts,
            "Push services besides Apple's, Google's, Microsoft's and Mozilla's.",
        ),
    )
    record: bool = field(
        default=True,
        metadata=_about(
            forms.switch, "Keep a video of each task, without what is hidden from agents."
        ),
    )
    ocr: bool = field(
        default=True,
        metadata=_about(forms.switch, "Read what the tree cannot, if the ocr extra is installed."),
    )
    companion: str = field(
        default="shell",
        metadata=_about(
            forms.one_of("shell", "service", "off"),
            "How Android's screens are read: shell installs nothing, service installs an "
            "accessibility service, and off uses plain adb, which is slow.",
        ),
    )
    scrcpy_server: Path | None = field(
        default=None,
        metadata=_about(
            forms.full_path,
            "A copy of scrcpy's server 4.1 to use as it is, instead of downloading one.",
        ),
    )
    iphones: bool = field(
        default=True,
        metadata=_about(forms.switch, "Look for iPhones. With --demo, simulate one."),
    )
    ios_backend: str = field(
        default="auto",
        metadata=_about(
            forms.one_of("auto", "coredevice", "webdriveragent"),
            "How iPhones are worked: auto takes the best that each allows, and coredevice or "
            "webdriveragent that one alone.",
        ),
    )
    default_phone: str = field(
        default="",
        metadata=_about(
            str.strip,
            "The id or name of the phone for an agent that names none. Without it, an agent must "
            "choose when several are ready.",
        ),
    )
    history_url: str = field(
        default="",
        repr=False,
        metadata=_about(
            forms.database_url,
            "A Postgres database for the history, as postgresql://user:password@host/database. "
            "Without it, SQLite is used. It is a secret, so give it in the file and not as a flag.",
        ),
    )
    media_folder: Path | None = field(
        default=None,
        metadata=_about(
            forms.full_path,
            "Where screenshots and recordings go instead of the data folder. Gateways that share "
            "a database share this too.",
        ),
    )
    gateway_name: str = field(
        default="",
        metadata=_about(
            forms.gateway_name,
            "What a shared history calls this gateway. Without it, the first of hostnames, or "
            "this machine's name.",
        ),
    )
    encrypt_history: bool = field(
        default=False,
        metadata=_about(
            forms.switch,
            "Encrypt the history's texts, screenshots and recordings. It needs a keyring or "
            "secrets_key_file.",
        ),
    )
    keep_video_days: keeping.Days = field(
        default=keeping.Days(30),
        metadata=_about(keeping.days, "Days after which a task's video is removed, or forever."),
    )
    keep_steps_days: keeping.Days = field(
        default=keeping.Days(180, chosen=False),
        metadata=_about(
            keeping.days,
            "Days after which a task is removed, or forever. Unless it is set, they count from "
            "the upgrade that brought this limit at the earliest.",
        ),
    )
    history_size_limit: int | None = field(
        default=None,
        metadata=_about(
            keeping.size_limit,
            "The most that this gateway's history may take, such as 20 GB. The oldest video goes "
            "first, then the oldest tasks.",
        ),
    )
    metrics_token_file: Path | None = field(
        default=None,
        metadata=_about(
            forms.full_path,
            "A file with the bearer token that opens /metrics. Without it, metrics are off.",
        ),
    )
    secrets_key_file: Path | None = field(
        default=None,
        metadata=_about(
            forms.full_path,
            "A file of random bytes, outside the data folder, that encrypts saved secrets and "
            "the history's key on a machine without a keyring.",
        ),
    )

    @property
    def limits(self) -> keeping.Limits:
        return keeping.Limits(
            video=self.keep_video_days, steps=self.keep_steps_days, size=self.history_size_limit
        )


HELP: Mapping[str, str] = {each.name: each.metadata["help"] for each in fields(Settings)}
_PARSERS = {each.name: each.metadata["parse"] for each in fields(Settings)}
_LISTS = {each.name for each in fields(Settings) if isinstance(each.default, tuple)}
_SECRETS = {each.name for each in fields(Settings) if not each.repr}


def load_settings(path: Path, flags: Mapping[str, str]) -> Settings:
    """Flags win over the file, and the file over the defaults."""
    values = {}
    file = parse_yaml(str(path), read_limited(path) if path.exists() else b"")
    for name, entry in file.versioned_fields(HELP).items():
        text = ",".join(item.text() for item in entry.items()) if name in _LISTS else entry.text()
        try:
            values[name] = _PARSERS[name](text)
        except ValueError as expected:
            raise entry.error(f"{name} {_must_be(expected, name, text)}") from None
    for name, text in flags.items():
        try:
            values[name] = _PARSERS[name](text)
        except ValueError as expected:
            raise PinkyError(f"{flag_for(name)} {_must_be(expected, name, text)}") from None
    return Settings(**values)


def _must_be(expected: ValueError, name: str, text: str) -> str:
    return f"must be {expected}." if name in _SECRETS else f"must be {expected}, not {text!r}."


def flag_for(name: str) -> str:
    return "--" + name.replace("_", "-")


def commented_defaults() -> str:
    lines = [
        "# Pinky's settings. To change one, remove its # and restart the gateway.",
        "# A flag of the same name, such as --web-port, wins over this file.",
        f"version: {VERSION}",
    ]
    for each in fields(Settings):
        shown = [*map(str, each.default)] if isinstance(each.default, tuple) else each.default
        shown = {"True": "on", "False": "off", "None": '""', "": '""'}.get(str(shown), shown)
        lines += [
            "",
            *textwrap.wrap(HELP[each.name], 78, initial_indent="# ", subsequent_indent="# "),
        ]
        lines.append(f"#{each.name}: {shown}")
    return "\n".join(lines) + "\n"
