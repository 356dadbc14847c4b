"""The command itself, with its own gateway and with one that runs already."""

import asyncio
import json
import os
import shutil
import signal

import pytest
from click.testing import CliRunner

from pinky.cli.main import main
from tests.support.gateway import PASSPHRASE, SCRIPTS, eventually, run_program

pytestmark = pytest.mark.aio

# It opens the app that its instruction names, or else hangs once.
AGENT = """\
read app
if [ "$app" = Orbit ] && mkdir "$1" 2>/dev/null; then exec sleep 600; fi
call() {
  curl -sS "$PINKY_URL" -H "Authorization: Bearer $PINKY_TOKEN" \\
    -H 'Content-Type: application/json' \\
    -H 'Accept: application/json, text/event-stream' -H 'MCP-Protocol-Version: 2025-11-25' -d \\
    '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"'$1'","arguments":'$2'}}'
}
call phone_connect '{"task":"Open"}'
call phone_launch '{"app":"'$app'"}'
"""


def write_task(folder, app, more=""):
    folder.mkdir(exist_ok=True)
    text = f"id: open.{app}\nkind: probe\ninstruction: {app}\nchecks:\n  - in_front: {app}\n{more}"
    (folder / f"{app}.yaml").write_text(text)


async def interrupted(*arguments, env, once):
    async def has_come():
        assert process.returncode is None, await process.stderr.read()
        return once.exists()

    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        SCRIPTS / "pinky", *arguments, env=env, stdout=pipe, stderr=pipe, start_new_session=True
    )
    try:
        await eventually(has_come, 90)
    finally:
        os.killpg(process.pid, signal.SIGINT)  # As a terminal does.
        out, err = await process.communicate()
    return process.returncode, out.decode(), err.decode()


def refusal(*arguments):
    ran = CliRunner().invoke(main, ["bench", *map(str, arguments)])
    assert ran.exit_code == 1
    return ran.stderr


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
async def test_a_run_is_interrupted_and_resumed(tmp_path):
    tasks, run, agent, hung = (tmp_path / it for it in ("tasks", "run", "agent.sh", "hung"))
    for app in ("Chatter", "Orbit"):
        write_task(tasks, app)
    agent.write_text(AGENT)
    (scratch := tmp_path / "scratch").mkdir()
    env = {**os.environ, "TMPDIR": str(scratch), "PINKY_HOME": str(tmp_path / "none")}
    begin = ["run", "--folder", tasks, "--private-only", "--out", run, "--", "sh", agent, hung]

    status, out, err = await interrupted("bench", *begin, env=env, once=hung)

    assert (status, list(scratch.iterdir())) == (1, [])
    assert out.startswith("[1/2] open.chatter: passed (2 calls, "), err
    assert f"Go on with `pinky bench resume {run}`" in err
    shown = CliRunner().invoke(main, ["bench", "show", str(run)]).stdout
    assert "open.orbit: not run." in shown
    assert "Passed 1 of 1 (probe 1/1)." in shown

    assert "already holds a run" in refusal(*begin)
    agent.write_text(f"{AGENT}\n")
    assert f"The agent has changed since this run began: {agent}" in refusal("resume", run)
    agent.write_text(AGENT)
    write_task(tasks, "Chatter", "limits: {calls: 5}")
    assert "The task open.chatter has changed" in refusal("resume", run)
    write_task(tasks, "Chatter", "# Only a comment.")

    resumed = await run_program(SCRIPTS / "pinky", "bench", "resume", run, "--json", env=env)

    summary = resumed.json["summary"]
    assert (summary["passed"], summary["not_run"], summary["calls"]) == (2, 0, 4)
    assert "open.chatter" not in resumed.err
    assert "com.orbit.app" in (run / "logs/open.orbit.log").read_text()


async def test_teardown_runs_after_a_hang_and_after_ctrl_c(gateway, phone, tmp_path):
    tasks, run = tmp_path / "tasks", tmp_path / "run"
    real = "phone: real\napps: Orbit\nsetup:\n  - launch: Dinely\nteardown:\n  - quit: Dinely\n"
    write_task(tasks, "Chatter", real + "limits: {seconds: 1}")
    write_task(tasks, "Orbit", real)
    env = {**os.environ, **gateway.variables, "PINKY_PASSPHRASE": PASSPHRASE}
    agent = ["sh", "-c", 'touch "$0/$PINKY_INSTRUCTION"; sleep 600', tmp_path]
    choice = ["--folder", tasks, "--private-only", "--out", run, "--phone", "Pixel 9"]

    await interrupted("bench", "run", *choice, "--", *agent, env=env, once=tmp_path / "Orbit")

    hung, cut_off = (it["result"] for it in json.loads((run / "run.json").read_text())["tasks"])
    assert (hung["outcome"], hung["reason"]) == ("failed", "It was not done after 1 s.")
    assert cut_off is None
    assert phone.commands.count(("am", "force-stop", "com.dinely.app")) == 2
    assert [await gateway.owner.call(it) for it in ("agents.list", "flows.list")] == [[], []]
