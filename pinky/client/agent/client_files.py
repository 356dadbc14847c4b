"""Edits the files of agents' clients. They are the person's, so all that is not Pinky's stays."""

import json
import os
import re
import secrets
import stat
import tomllib
from collections.abc import Callable, Mapping, MutableMapping
from importlib.resources import files
from pathlib import Path
from typing import Any

import tomlkit
from attrs import frozen
from tomlkit.exceptions import TOMLKitError

from pinky.model.errors import PinkyError

_NAME = "pinky"
# What an entry for HTTP has. Codex refuses these beside `command`, and some hold a token.
_HTTP_KEYS = (
    *("url", "headers", "bearer_token", "bearer_token_env_var", "http_headers"),
    *(
        "env_http_headers",
        "http_headers_helper",
        "headersHelper",
        "auth",
        "oauth",
        "oauth_resource",
    ),
)
# These would outrank `--as`, and so the scope that was just chosen.
_OTHER_IDENTITY = ("PINKY_URL", "PINKY_TOKEN")
_BOM = "\ufeff"
_GAP = re.compile(r"[ \t\r\n,:]*")
_BEGIN = "<!-- `pinky setup` rewrites from here. Put notes of your own outside. -->"
_END = "<!-- `pinky setup` rewrites up to here. -->"


@frozen
class Launch:
    """How a client starts the shim."""

    command: str
    args: list[str]
    home: str | None


@frozen
class Edit:
    path: Path
    change: Callable[[str], str]  # Raises ValueError with the cause.
    private: bool = False  # Whether a new file is for its owner's eyes alone.

    def plan(self) -> bytes | None:
        """The file as it should be, or None if it is so already."""
        try:
            before = self.path.read_bytes() if self.path.exists() else b""
            after = _keeping_form(before.decode(), self.change).encode()
        except UnicodeDecodeError:
            raise self._refusal("it is not UTF-8 text") from None
        except (ValueError, TOMLKitError, RecursionError) as error:
            raise self._refusal(str(error)) from None
        except OSError as error:
            raise self._refusal(str(error.strerror)) from None
        if after == before:
            return None
        target = self.path.resolve()
        folder = next(each for each in target.parents if each.exists())
        if not folder.is_dir():
            raise self._refusal(f"{folder} is not a folder")
        for each in (target, folder):
            if each.exists() and not os.access(each, os.W_OK):
                raise self._refusal(f"{each} is read-only")
        return after

    def apply(self) -> bool:
        """Return whether the file changed. It is read anew, since its client may be running."""
        if (data := self.plan()) is None:
            return False
        target = self.path.resolve()  # A link into a dotfiles folder stays a link.
        target.parent.mkdir(parents=True, exist_ok=True)
        old_mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
        try:
            draft.touch(0o600 if self.private or old_mode else 0o666, exist_ok=False)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if old_mode:
                draft.chmod(old_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        return True

    def _refusal(self, cause: str) -> PinkyError:
        return PinkyError(
            f"{self.path} cannot be edited: {cause.rstrip('.')}. Put that right and try again."
        )


def _keeping_form(text: str, change: Callable[[str], str]) -> str:
    mark, body = (_BOM, text[1:]) if text.startswith(_BOM) else ("", text)
    if 0 < body.count("\r\n") == body.count("\n"):
        return mark + change(body.replace("\r\n", "\n")).replace("\n", "\r\n")
    return mark + change(body)


def _table(parent: Mapping[str, Any], key: str) -> dict[str, Any]:
    if not isinstance(value := parent.get(key, {}), dict):
        raise ValueError(f"its {key} is {json.dumps(value, default=str)[:40]}, not a table of keys")
    return value


def _entry(old: Mapping[str, Any], launch: Launch, **fixed: str) -> dict[str, Any]:
    entry = {key: value for key, value in old.items() if key not in _HTTP_KEYS}
    entry.update(fixed, command=launch.command, args=launch.args)
    env = {key: value for key, value in _table(old, "env").items() if key not in _OTHER_IDENTITY}
    env["PINKY_HOME"] = launch.home
    if launch.home is None:
        del env["PINKY_HOME"]
    return {**entry, "env": env} if env or "env" in old else entry


def with_json_entry(launch: Launch, text: str) -> str:
    """Only Pinky's entry is written anew: every byte around it stays."""
    text = text if text.strip() else "{}\n"
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(
            f"it is not JSON at line {error.lineno}, column {error.colno} ({error.msg}). "
            "JSON has no comments, and no comma after the last item"
        ) from None
    if not isinstance(document, dict):
        raise ValueError("it does not hold a JSON object")
    old = _table(_table(document, "mcpServers"), _NAME)
    if (entry := _entry(old, launch, type="stdio")) == old:
        return text
    indented = re.search(r'^[ \t]+(?=")', text, re.M)
    step = indented[0] if indented else "  "
    return _spliced(text, text.index("{"), ["mcpServers", _NAME], entry, step, 1)


def _spliced(text: str, start: int, keys: list[str], value: Any, step: str, depth: int) -> str:
    """Set a value in the object that opens at `start`. `step` is one level of indentation."""

    def written(value: Any) -> str:
        lines = json.dumps(value, indent=step, ensure_ascii=False)
        return lines.replace("\n", "\n" + step * depth)

    def past_gap(at: int) -> int:
        gap = _GAP.match(text, at)
        return gap.end() if gap else at

    decode, spans, end = json.JSONDecoder().raw_decode, {}, start + 1
    while text[at := past_gap(end)] != "}":
        key, end = decode(text, at)
        _, end = decode(text, begin := past_gap(end))
        spans[key] = begin, end  # Of a repeated key, clients take the last.
    key, *deeper = keys
    if key in spans:
        begin, end = spans[key]
        if deeper:
            return _spliced(text, begin, deeper, value, step, depth + 1)
        return text[:begin] + written(value) + text[end:]
    for each in reversed(deeper):
        value = {each: value}
    member = f"\n{step * depth}{json.dumps(key)}: {written(value)}"
    if spans:
        return f"{text[:end]},{member}{text[end:]}"
    return f"{text[:end]}{member}\n{step * (depth - 1)}{text[at:]}"


def with_toml_entry(launch: Launch, text: str) -> str:
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"it is not TOML ({error})") from None
    servers = _table(values, "mcp_servers")
    old = _table(servers, _NAME)
    if (entry := _entry(old, launch)) == old:
        return text
    wanted = {**values, "mcp_servers": {**servers, _NAME: entry}}
    # Among dotted keys, a [header] would capture the keys after it, so an inline table goes there.
    for spell in (lambda value: value, _inline):
        document = tomlkit.parse(text)
        _update(document, values, wanted, spell)
        edited = tomlkit.dumps(document)
        if _canonical(tomllib.loads(edited)) == _canonical(wanted):
            return edited
    raise ValueError("its layout is beyond Pinky; write each server as [mcp_servers.NAME]")


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(each) for key, each in value.items()})
    return table


def _canonical(values: Mapping[str, Any]) -> str:
    return json.dumps(values, sort_keys=True, default=str)


def _update(
    table: MutableMapping[str, Any],
    old: Mapping[str, Any],
    new: Mapping[str, Any],
    spell: Callable[[Any], Any],
) -> None:
    """Key by key, so that the comments on those that stay stay too."""
    for key in old.keys() - new.keys():
        del table[key]
    for key, value in new.items():
        if key in old and (old[key] is value or old[key] == value):
            continue
        if key in old and isinstance(value, dict):
            _update(table[key], old[key], value, spell)
        else:
            table[key] = spell(value)


def with_skill(text: str) -> str:
    skill = (files("pinky.client.agent") / "SKILL.md").read_text(encoding="utf-8")
    front_matter, _, body = skill.partition("\n---\n")
    ours = f"{_BEGIN}\n\n{body.strip()}\n\n{_END}"
    before, begun, rest = text.partition(_BEGIN)
    if begun:
        _, ended, after = rest.partition(_END)
        if not ended:
            raise ValueError(f"the line {_END} is missing")
        return before + ours + after
    if not text.lstrip().startswith("---"):
        text = f"{front_matter}\n---\n\n{text}"
    return f"{text.rstrip()}\n\n{ours}\n"
