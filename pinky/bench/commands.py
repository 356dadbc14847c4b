"""An agent that is a command. No shell reads it, and none of its processes outlives its task."""

import hashlib
import json
import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from attrs import frozen
from twisted.internet.task import deferLater

from pinky.bench.agents import Turn
from pinky.bench.family import GRACE_SECONDS, MOST_OUTPUT, Family, apart
from pinky.bench.values import Outcome, Spoiled
from pinky.client.blocking import in_thread
from pinky.home import write_private
from pinky.model.errors import PinkyError
from pinky.yamlfile import suggest

_PLACES = ("instruction", "mcp_url", "mcp_token", "mcp_config")
_PLACE = re.compile(r"(?<!\$)\{(\w+)\}")
_POLL_SECONDS = 0.2


@frozen
class Command:
    words: tuple[str, ...]

    @classmethod
    def of(cls, given: Sequence[str]) -> "Command":
        """It will run in an empty folder, so the files that it names get their full paths."""
        if not (program := shutil.which(given[0])):
            advice = "Give its words apart, as no shell reads them." * (" " in given[0])
            raise PinkyError(f"No program {given[0]!r} can be run here. {advice}".strip())
        for name in (name for word in given for name in _PLACE.findall(word)):
            advice = suggest(name, _PLACES)
            if name not in _PLACES and advice.startswith("Did"):
                raise PinkyError(f"{{{name}}} is not a placeholder. {advice}")
        rest = [str(Path(it).absolute()) if _names_a_file(it) else it for it in given[1:]]
        return cls((str(Path(program).absolute()), *rest))

    def fingerprints(self) -> dict[str, str]:
        """Of the program and each file that it is given."""
        found = {}
        for word in filter(_names_a_file, self.words):
            with Path(word).open("rb") as file:
                found[word] = hashlib.file_digest(file, "sha256").hexdigest()[:16]
        return found

    async def attempt(self, turn: Turn) -> str:
        with TemporaryDirectory(prefix="pinky-agent-", ignore_cleanup_errors=True) as folder:
            family = Family(self._spawn(turn, Path(folder)))
            try:
                return await _follow(family, turn)
            finally:
                await in_thread(turn.reactor, family.end)
                if turn.log:
                    write_private(turn.log, bytes(family.output[:MOST_OUTPUT]))

    def _spawn(self, turn: Turn, folder: Path) -> subprocess.Popen[bytes]:
        config, headers = folder / ".mcp.json", {"Authorization": f"Bearer {turn.token}"}
        server = {"type": "http", "url": turn.url, "headers": headers}
        for path in (config, folder / ".cursor" / "mcp.json"):
            write_private(path, json.dumps({"mcpServers": {"pinky": server}}).encode())
        filling = dict(
            zip(_PLACES, (turn.instruction, turn.url, turn.token, str(config)), strict=True)
        )
        words = [_PLACE.sub(lambda it: filling.get(it[1], it[0]), word) for word in self.words]
        with TemporaryFile() as stdin:
            if not any("{instruction}" in word for word in self.words):
                stdin.write(f"{turn.instruction}\n".encode())
                stdin.seek(0)
            try:
                return subprocess.Popen(
                    words,
                    cwd=folder,
                    env=_environment(folder, filling),
                    stdin=stdin,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    **apart(),
                )
            except (OSError, UnicodeError) as error:
                why = f"The agent could not be started: {error}."
                raise Spoiled(Outcome.HARNESS, why) from None


def _names_a_file(word: str) -> bool:
    with suppress(OSError):
        return bool({".", "/", os.sep} & set(word)) and Path(word).is_file()
    return False


def _environment(folder: Path, filling: Mapping[str, str]) -> dict[str, str]:
    # `_` and OLDPWD would say where the harness and perhaps its tasks are.
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("PINKY_") and name not in ("_", "OLDPWD")
    }
    return {
        **kept,
        "PWD": str(folder),
        "PINKY_HOME": str(folder / ".pinky"),  # Not the owner's, where a key lies.
        "PINKY_URL": filling["mcp_url"],
        "PINKY_TOKEN": filling["mcp_token"],
        "PINKY_INSTRUCTION": filling["instruction"],
        "PINKY_MCP_CONFIG": filling["mcp_config"],
    }


async def _follow(family: Family, turn: Turn) -> str:
    left_at: float | None = None
    while True:
        status = family.process.poll()
        living = await in_thread(turn.reactor, family.living)
        if status is not None and not living:
            await in_thread(turn.reactor, family.drain)
        if len(family.output) > MOST_OUTPUT:
            return f"It wrote more than {MOST_OUTPUT >> 20} MiB of output."
        if status is None:
            if why := turn.must_end():
                return why
        elif status:
            await in_thread(turn.reactor, family.end)
            how = f"status {status}" if status > 0 else f"signal {-status}"
            said = family.output[-300:].decode(errors="replace").strip().rpartition("\n")[2]
            return f"It crashed with {how}." + f" Its last words: {said}" * bool(said)
        elif not living:
            return ""
        else:
            left_at = left_at or turn.reactor.seconds()
            if turn.reactor.seconds() - left_at > GRACE_SECONDS:
                return "It left processes running."
        await deferLater(turn.reactor, _POLL_SECONDS)
