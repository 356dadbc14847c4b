"""Gives an agent's client an identity, an MCP entry and a skill. All of this blocks."""

import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from attrs import evolve, frozen

from pinky.client.agent.client_files import (
    Edit,
    Launch,
    with_json_entry,
    with_skill,
    with_toml_entry,
)
from pinky.client.agent.identity import DEFAULT_IDENTITY, access_of, identity_folder
from pinky.client.person.enrolment import enrol_agent
from pinky.client.person.rpc import locate
from pinky.home import Home
from pinky.keys import fingerprint
from pinky.model.agents import KNOWN_CLIENTS
from pinky.model.clients import Link
from pinky.model.errors import PinkyError
from pinky.profile import Profile

_PROBE_SECONDS = 3


class Standing(Enum):
    NOT_FOUND = auto()
    FOUND = auto()
    OUTDATED = auto()  # It has an identity, but its entry or skill is missing or old.
    CONNECTED = auto()


@frozen
class Attachment:
    """One of `KNOWN_CLIENTS` on this machine."""

    home: Home
    client: str
    project: bool = False  # The current folder's files instead of the user's.

    @property
    def title(self) -> str:
        return KNOWN_CLIENTS[self.client]

    @property
    def folder(self) -> Path:
        return identity_folder(self.home, self.client)

    def standing(self) -> Standing:
        """With the gateway of this machine's person. Raises if its files cannot be edited."""
        unwritten = self.plan()
        if self.identity_serves(fingerprint(Profile.load(self.home.client).authority)):
            return Standing.OUTDATED if unwritten else Standing.CONNECTED
        config, _ = _places(self.client, project=False)
        has_run = config.exists() or (config.parent != Path.home() and config.parent.exists())
        return Standing.FOUND if has_run or shutil.which(self.client) else Standing.NOT_FOUND

    def plan(self) -> list[Path]:
        """The files that would change. Call it before an agent is made or a code is spent."""
        return [edit.path for edit in self._edits() if edit.plan() is not None]

    def write(self) -> dict[Path, bool]:
        """Whether each file changed."""
        return {edit.path: edit.apply() for edit in self._edits()}

    def identity_serves(
        self, gateway: str | None, warn: Callable[[str], object] = lambda problem: None
    ) -> bool:
        """Whether it has one worth keeping, if need be from the CA with that fingerprint.

        A gateway that is down changes nothing.
        """
        if not Profile.exists(self.folder):
            return False
        profile = Profile.load(self.folder)
        if profile.has_expired or gateway not in (None, fingerprint(profile.authority)):
            return False
        return self._is_known(warn)

    def _is_known(self, warn: Callable[[str], object]) -> bool:
        import anyio
        from mcp_types import CLIENT_CAPABILITIES_META_KEY

        from pinky.client.agent.exchange import UnknownAgent
        from pinky.client.agent.relay import relay

        async def ask() -> None:
            params: dict[str, object] = {"_meta": {CLIENT_CAPABILITIES_META_KEY: {}}}
            with anyio.move_on_after(_PROBE_SECONDS):
                await relay(access_of(self.home, self.client), "server/discover", params)

        try:
            anyio.run(ask)
        except UnknownAgent:
            return False
        except PinkyError as error:
            warn(str(error))
        return True

    def _edits(self) -> list[Edit]:
        config, skills = _places(self.client, project=self.project)
        with_entry = with_toml_entry if config.suffix == ".toml" else with_json_entry
        launch = launch_of(self.home, self.client)
        return [
            Edit(config, partial(with_entry, launch), private=not self.project),
            Edit(skills / "skills" / "pinky" / "SKILL.md", with_skill),
        ]


def enrol_invited(home: Home, identity: str, link: str, name: str) -> None:
    """With a link for the agent `name` that this machine's person has just made."""
    parsed = Link.parse(link)
    # This machine has just reached the gateway there, whatever the gateway calls itself.
    reached = urlsplit(locate(home)[0])
    parsed = evolve(parsed, host=reached.hostname or parsed.host, port=reached.port or parsed.port)
    enrol_agent(home, identity_folder(home, identity), parsed, name, named=True)


def free_identity(home: Home, name: str) -> str:
    """One that recalls an agent's name, and that no other agent has or will want."""
    stem = "-".join(re.findall("[a-z0-9]+", name.lower()))[:48] or "agent"
    candidates = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    reserved = (DEFAULT_IDENTITY, *KNOWN_CLIENTS)
    return next(
        each
        for each in candidates
        if each not in reserved and not Profile.exists(identity_folder(home, each))
    )


def launch_of(home: Home, identity: str) -> Launch:
    # A client hands its servers little of its environment, so a moved folder is spelled out.
    moved = os.environ.get("PINKY_HOME") or os.environ.get("XDG_DATA_HOME")
    is_usual = not moved and home == Home.from_environment()
    return Launch(_own_command(), ["mcp", "--as", identity], None if is_usual else str(home.path))


def _places(client: str, *, project: bool) -> tuple[Path, Path]:
    """The client's MCP file, and the folder that holds its `skills`."""

    def moved_by(variable: str) -> Path | None:
        named = None if project else os.environ.get(variable)
        return Path(named).expanduser().absolute() if named else None

    root = Path.cwd() if project else Path.home()
    if client == "codex":
        return (moved_by("CODEX_HOME") or root / ".codex") / "config.toml", root / ".agents"
    if client == "cursor":
        return root / ".cursor" / "mcp.json", root / ".cursor"
    if moved := moved_by("CLAUDE_CONFIG_DIR"):
        return moved / ".claude.json", moved
    return root / (".mcp.json" if project else ".claude.json"), root / ".claude"


def _own_command() -> str:
    """Absolute, since a client that starts from the desktop has another PATH."""
    folders = sysconfig.get_path("scripts"), str(Path(sys.argv[0]).absolute().parent)
    if found := shutil.which("pinky", path=os.pathsep.join(folders)):
        return str(Path(found).absolute())
    raise PinkyError(f"There is no `pinky` program in {folders[0]}. Install Pinky with pip.")
