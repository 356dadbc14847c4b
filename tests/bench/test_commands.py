"""Agents that are commands, with no gateway."""

import json
import shutil
from pathlib import Path

import psutil
import pytest

from pinky.bench import commands, family
from pinky.bench.agents import Turn
from pinky.bench.commands import Command
from pinky.model.errors import PinkyError

INSTRUCTION = 'Say "$(hi)"; it\'s {mcp_token} é'
URL = "http://127.0.0.1:1/mcp"


@pytest.fixture
def attempt(reactor, tmp_path):
    async def attempt(*words, ends_once=None):
        turn = Turn(
            reactor=reactor,
            device="SIM1",
            instruction=INSTRUCTION,
            url=URL,
            token="secret",
            log=tmp_path / "log",
            must_end=lambda: "Time is up." * bool(ends_once and ends_once.exists()),
        )
        return await Command.of(words).attempt(turn), turn.log.read_text()

    return attempt


def is_gone(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_an_agent_gets_its_instruction_and_connection_and_no_more(
    attempt, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    for name in ("PINKY_PASSPHRASE", "PINKY_HOME", "OLDPWD"):
        monkeypatch.setenv(name, "the owner's")
    Path("agent.sh").write_text('printf "%s\\n" "$1" "$2"; cat "$3"; echo; cat; env')

    why, log = await attempt("sh", "agent.sh", "{instruction}", '{"a":"{mcp_url}"}', "{mcp_config}")

    instruction, url, config, *variables = log.splitlines()
    environment = dict(line.partition("=")[::2] for line in variables)
    assert (why, instruction, json.loads(url)) == ("", INSTRUCTION, {"a": URL})
    server = {"type": "http", "url": URL, "headers": {"Authorization": "Bearer secret"}}
    assert json.loads(config) == {"mcpServers": {"pinky": server}}
    given = [environment[f"PINKY_{name}"] for name in ("INSTRUCTION", "URL", "TOKEN")]
    assert given == [INSTRUCTION, URL, "secret"]
    assert log.count(INSTRUCTION) == 2  # Not on standard input too.
    assert "the owner's" not in log
    assert not Path(environment["PWD"]).exists()
    assert await attempt("cat") == ("", f"{INSTRUCTION}\n")


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("echo No key; exit 3", "It crashed with status 3. Its last words: No key"),
        ("echo Bye; kill -9 $$", "It crashed with signal 9. Its last words: Bye"),
        ("yes", "It wrote more than 16 MiB of output."),
        ("true", "It left processes running."),
        ('trap "" TERM; touch "$0"; sleep 600', "Time is up."),
    ],
)
async def test_an_agent_that_misbehaves_fails_and_leaves_no_process(
    attempt, tmp_path, monkeypatch, script, reason
):
    for module in (commands, family):
        monkeypatch.setattr(module, "GRACE_SECONDS", 0.2)
    script = f"sleep 600 & echo $$ $!; {script}"

    why, log = await attempt("sh", "-c", script, f"{tmp_path}/up", ends_once=tmp_path / "up")

    assert why == reason
    assert all(map(is_gone, log.partition("\n")[0].split()))
    assert len(log) <= family.MOST_OUTPUT


@pytest.mark.skipif(not shutil.which("setsid"), reason="needs setsid")
async def test_a_child_in_a_session_of_its_own_is_ended_too(attempt, tmp_path):
    script = """setsid sh -c 'echo $$; touch "$0"; exec sleep 600' "$0" & wait"""

    why, log = await attempt("sh", "-c", script, f"{tmp_path}/up", ends_once=tmp_path / "up")

    assert (why, is_gone(log)) == ("Time is up.", True)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["python agent.py"], "Give its words apart"),
        (["sh", "{instructions}"], "Did you mean instruction?"),
    ],
)
def test_a_wrong_command_is_refused_before_any_task(words, complaint):
    with pytest.raises(PinkyError, match=complaint):
        Command.of(words)
