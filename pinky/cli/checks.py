"""Gathers the doctor's checks, and prints each as it comes."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

import click

from pinky.cli.output import plain
from pinky.model.checks import Health
from pinky.model.errors import PinkyError

PLUG_IN = (
    "On Android, tap Build number in Settings > About phone seven times, turn on USB debugging "
    "in Developer options, plug it into the gateway's machine, and allow the prompt. "
    "For Wi-Fi, run `pinky phones pair`. For an iPhone, run `pinky phones add --iphone`."
)
PLUG_IN_IPHONE = (
    "Plug the iPhone into the gateway's machine, unlock it and tap Trust. Before iOS 27 it also "
    "needs WebDriverAgent, which docs/phones/webdriveragent.md explains."
)

_COLOURS: dict[str, str] = {Health.OK: "green", Health.LIMITED: "yellow", Health.BROKEN: "red"}
_HEALTH_WIDTH, _NAME_WIDTH = 8, 19


class Report:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._checks: list[dict[str, Any]] = []
        self._device: str | None = None  # Whose checks come next.

    def add(self, name: str, health: str, finding: str, fix: str = "") -> None:
        check = {"name": name, "health": health, "finding": finding, "fix": fix}
        self._checks.append({**check, "device": self._device})
        mark = click.style(plain(health).ljust(_HEALTH_WIDTH), fg=_COLOURS.get(health))
        self._print(f"{mark} {plain(name):{_NAME_WIDTH}} {plain(finding)}")
        if fix:
            self._print(f"{'':{_HEALTH_WIDTH}} Fix: {plain(fix)}")

    def extend(self, checks: Iterable[Mapping[str, str]]) -> None:
        for each in checks:
            self.add(each["name"], each["health"], each["finding"], each["fix"])

    def mentions(self, words: str) -> bool:
        return any(words in f"{each['finding']} {each['fix']}" for each in self._checks)

    async def examine(self, client: Any, device: Mapping[str, Any], *, fix: bool) -> None:
        """A phone that fails its examination does not keep the others from theirs."""
        self._device = device["id"]
        self._print(plain(f"{device['name']} ({device['id']})"), before="\n")
        try:
            self.extend(await client.call("doctor.phone", device=device["id"], fix=fix))
        except PinkyError as error:
            self.add("connection", Health.BROKEN, "It could not be examined.", str(error))
        self._device = None

    def finish(self) -> None:
        ok = all(each["health"] != Health.BROKEN for each in self._checks)
        if self._as_json:
            click.echo(json.dumps({"ok": ok, "checks": self._checks}, indent=2))
        if not ok:
            raise click.exceptions.Exit(1)

    def _print(self, line: str, before: str = "") -> None:
        if not self._as_json:
            click.echo(before + line)


def called(name_or_id: str, devices: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """As the gateway finds a phone: by id before name, in any case."""
    for key in ("id", "name"):
        if found := [each for each in devices if each[key].casefold() == name_or_id.casefold()]:
            return found
    return []
