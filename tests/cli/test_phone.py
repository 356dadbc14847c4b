import asyncio
import json
import os
import re
import signal
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from pinky.cli.main import main
from pinky.cli.phone import exit_code
from pinky.cli.phone import phone as commands
from pinky.client.agent.results import FAILURES
from pinky.client.sdk import Result
from pinky.gateway.tools.definitions import ALL
from pinky.model.errors import Status
from tests.cli.running import begin, fails_with, finish
from tests.client.agent.scripting import MANUAL, SCREEN, be_an_agent, example, record_calls
from tests.support.gateway import SCRIPTS, eventually, run_program

THE_COMMANDS_OWN = {"agent", "as_json", "label", "no_wait"}
KINDS = {"integer": click.INT, "number": click.FLOAT, "boolean": click.BOOL, "string": click.STRING}


def invoke(*arguments, **options):
    return CliRunner().invoke(main, ["phone", *arguments], catch_exceptions=False, **options)


def test_there_is_a_command_for_each_tool():
    tools = {name.removeprefix("phone_").replace("_", "-") for name in ALL}

    assert set(commands.commands) == {*tools, "upload", "download"}


@pytest.mark.parametrize("tool", ALL)
def test_a_command_takes_what_its_tool_takes(tool):
    schema = ALL[tool].schema
    command = commands.commands[tool.removeprefix("phone_").replace("_", "-")]
    taken = {each.name: each for each in command.params if each.name not in THE_COMMANDS_OWN}

    assert taken.keys() == schema["properties"].keys()
    assert [name for name, each in taken.items() if each.required] == schema["required"]
    for name, served in schema["properties"].items():
        if "enum" in served:
            assert list(taken[name].type.choices) == served["enum"]
        elif served["type"] in KINDS and name != "screenshot":
            assert taken[name].type is KINDS[served["type"]]
        assert taken[name].multiple == (served["type"] == "array" and name != "steps")


@pytest.mark.parametrize(
    ("line", "sent"),
    [
        ("type --submit -- --help", {"text": "--help", "submit": True}),
        ("type --label title -- -5", {"text": "-5", "ref": 2}),
        ("tap --x 0 --y 0 --intent -a", {"x": 0, "y": 0, "intent": "-a"}),
        ("tap --label Drawn", {"x": 50, "y": 60}),
        ("device --location -33.9,18.4", {"location": "-33.9,18.4"}),
        ("wait-for --any a --any b", {"any": ("a", "b")}),
        ("batch -", {"steps": [{"tool": "tap"}]}),
        (
            "drag --from 1,2 --via 3,4,5 --to 6,7",
            {
                "from": {"x": 1, "y": 2},
                "via": ({"x": 3, "y": 4, "pause_ms": 5},),
                "to": {"x": 6, "y": 7},
            },
        ),
    ],
)
def test_a_command_sends_what_it_was_given_and_nothing_else(line, sent, monkeypatch):
    calls = record_calls(monkeypatch)

    assert invoke(*line.split(), input='[{"tool": "tap"}]').exit_code == 0
    assert calls[-1][1] == sent


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("type -5", "goes last, after --"),
        ("drag --ref 1 --to 1,2,3", "whole numbers as X,Y"),
        ("batch [", "not JSON"),
        ("tap --ref 1 --label Save", "not both"),
        ("observe --refs", "give --screenshot FILE"),
    ],
)
def test_a_usage_error_names_the_fix_and_sends_nothing(line, words, monkeypatch):
    calls = record_calls(monkeypatch)
    ran = invoke(*line.split())

    assert (ran.exit_code, calls) == (2, [])
    assert words in ran.stderr


def test_each_status_has_the_exception_and_exit_code_that_the_manual_gives():
    rows = re.findall(r"^\| `(\w+)`[^|]*\| (\d+) \|([^|]*)", MANUAL.read_text(), re.MULTILINE)
    documented = {
        status: (name, int(code))
        for name, code, statuses in rows
        for status in re.findall(r"`(\w+)`", statuses)
    }

    assert documented == {
        each: (getattr(FAILURES.get(each), "__name__", "NotSettled"), exit_code(Result(each)))
        for each in Status
        if each != "settled"
    }


def test_no_text_can_steer_the_terminal(monkeypatch):
    text = "settled \x1b]0;x\x07\x9b2J\r\u202e\nمی\u200cرود"
    record_calls(monkeypatch, text, text)

    assert invoke("observe", color=True).stdout == "settled  ]0;x  2J  \nمی\u200cرود\n"
    printed = invoke("observe", "--json", color=True).stdout
    assert printed.replace("\n", "").isprintable()
    assert json.loads(printed)["text"] == text


def test_without_waiting_it_gives_the_id_and_with_json_the_screen(monkeypatch):
    calls = record_calls(monkeypatch, "approval_pending approval_id: ap_1\nRepeat this.")

    held = invoke("tap", "--ref", "1", "--no-wait", "--json")
    assert (held.exit_code, json.loads(held.stdout)["approval_id"]) == (6, "ap_1")
    done = invoke("tap", "--ref", "1", "--approval-id", "ap_1", "--json", env={"PINKY_HANDLE": "h"})
    assert calls[-1][1] == {"ref": 1, "approval_id": "ap_1", "handle": "h"}
    assert json.loads(done.stdout)["screen"]["elements"][0] == {
        "ref": 1,
        "role": "button",
        "label": "Save",
        "point": [10, 20],
        "states": [],
        "value": "",
    }


def test_a_label_that_is_gone_does_not_pass_an_approved_step_off_as_not_taken(monkeypatch):
    record_calls(monkeypatch, SCREEN, "approval_pending approval_id: ap_1\nRepeat this.")

    held = invoke("tap", "--label", "Save", "--no-wait")
    assert "give --ref 1 in place of --label" in held.stderr
    assert invoke("tap", "--label", "Gone").exit_code == 11
    assert invoke("tap", "--label", "Gone", "--approval-id", "ap_1").exit_code == 3


def test_a_screenshot_that_does_not_come_is_a_failure(monkeypatch, tmp_path):
    record_calls(monkeypatch, f"{SCREEN}\nno screenshot: blocked")

    assert invoke("observe", "--screenshot", str(tmp_path / "a.jpg")).exit_code == 1
    assert list(tmp_path.iterdir()) == []


def test_help_loads_no_client():
    code = "import sys, pinky.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()

    assert "pinky.cli.phone" in loaded
    assert {"mcp", "httpx2", "twisted", "pinky.client.sdk"}.isdisjoint(loaded)


@pytest.mark.aio
async def test_the_manuals_shell_script_runs(fast_gateway, phone, monkeypatch, tmp_path):
    await be_an_agent(fast_gateway, monkeypatch)
    env = {**os.environ, "PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}"}

    ran = await run_program("sh", "-c", example("sh"), env=env, cwd=tmp_path)

    assert (ran.status, ran.err) == (0, "")
    assert phone.activations("Orders") == 1
    assert (tmp_path / "orders.jpg").read_bytes().startswith(b"\xff\xd8")


@pytest.mark.aio
async def test_an_enrolled_agent_moves_files_asks_and_is_interrupted(
    gateway, monkeypatch, tmp_path
):
    async def call(*arguments):
        return await asyncio.to_thread(invoke, *arguments)

    async def withdrawn():
        return await gateway.owner.call("approvals.list") == []

    # The owner's key and passphrase are at hand, and open nothing.
    fails_with(await gateway.cli("phone", "connect", "A task"), "No agent is enrolled")

    link = await gateway.link(role="agent", name="Script", scope="everything")
    laptop = {"PINKY_HOME": str(tmp_path / "laptop")}
    assert (await gateway.cli("enrol", link, passphrase=None, **laptop)).status == 0
    gateway.variables |= laptop
    monkeypatch.setenv("PINKY_HOME", laptop["PINKY_HOME"])
    assert (await call("observe")).exit_code == 9
    connected = await call("connect", "A task", "--separate", "--json")
    monkeypatch.setenv("PINKY_HANDLE", json.loads(connected.stdout)["handle"])

    (tmp_path / "a.txt").write_text("soup")
    uploaded = await call("upload", str(tmp_path / "a.txt"), "--json")
    assert json.loads(uploaded.stdout) == {"path": "a.txt", "size": 4}
    assert (await call("download", "a.txt", str(tmp_path / "b.txt"))).exit_code == 0
    assert (tmp_path / "b.txt").read_text() == "soup"
    assert (await call("download", "absent", str(tmp_path / "b.txt"))).exit_code == 11

    asking = await begin(gateway, "phone", "request-approval", "Go on?")
    await gateway.owner.card()
    asking.send_signal(signal.SIGINT)
    ran = await finish(asking)
    assert ran.status == 130
    fails_with(ran, "Interrupted")
    await eventually(withdrawn)

    await gateway.stop()
    assert (await call("observe")).exit_code == 12
