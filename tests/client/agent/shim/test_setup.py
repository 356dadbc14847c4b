"""`pinky setup`, for a user whose home is a temporary folder."""

import asyncio
import json
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from pinky.cli.main import main
from tests.support.gateway import PASSPHRASE
from tests.support.shim import shim_process

pytestmark = pytest.mark.aio

PLACES = {
    "claude": (".claude.json", ".mcp.json", ".claude"),
    "codex": (".codex/config.toml", ".codex/config.toml", ".agents"),
    "cursor": (".cursor/mcp.json", ".cursor/mcp.json", ".cursor"),
}


async def setup(*arguments):
    """In this process, which can do all but use the passphrase."""
    return await asyncio.to_thread(CliRunner().invoke, main, ["setup", *arguments])


def entry_in(path):
    if path.suffix == ".toml":
        return tomllib.loads(path.read_text())["mcp_servers"]["pinky"]
    return json.loads(path.read_text())["mcpServers"]["pinky"]


def snapshot(*folders):
    paths = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}


async def scopes(gateway):
    return [each["scope"] for each in await gateway.owner.call("agents.list")]


async def test_each_client_gets_an_identity_an_entry_and_a_skill_once(
    gateway, user, tmp_path, monkeypatch
):
    laptop, project = tmp_path / "laptop", tmp_path / "project"
    project.mkdir()
    monkeypatch.chdir(project)

    for client, (users, projects, skills) in PLACES.items():
        link = await gateway.link(role="agent", scope="everything")
        assert "has a new identity" in (await setup(client, "--link", link)).output
        before = snapshot(user, laptop)
        assert "keeps its identity" in (await setup(client, "--link", link)).output
        assert (await setup(client, "--project")).exit_code == 0

        assert snapshot(user, laptop) == before
        entry = entry_in(user / users)
        assert entry == entry_in(project / projects)
        assert Path(entry["command"]).is_absolute()
        assert (entry["args"][-1], entry["env"]) == (client, {"PINKY_HOME": str(laptop)})
        for root in (user, project):
            assert "untrusted" in (root / skills / "skills/pinky/SKILL.md").read_text()

    names = [each["name"].partition(" on ")[0] for each in await gateway.owner.call("agents.list")]
    assert names == ["Claude Code", "Codex", "Cursor"]
    assert "pinky agent scope" in (await setup("codex", "--scope", "read-only")).output

    for client, variable in (("claude", "CLAUDE_CONFIG_DIR"), ("codex", "CODEX_HOME")):
        monkeypatch.setenv(variable, str(tmp_path / "moved"))
        await setup(client)
    moved = {str(path.relative_to(tmp_path / "moved")) for path in snapshot(tmp_path / "moved")}
    assert moved == {".claude.json", "skills/pinky/SKILL.md", "config.toml"}


async def test_the_owner_needs_no_link_and_the_entry_works_as_written(gateway, user):
    async def as_owner(scope):
        ran = await gateway.cli("setup", "codex", "--scope", scope, "--json", HOME=str(user))
        return ran.json["enrolled"], [each["changed"] for each in ran.json["files"]]

    assert await as_owner("everything") == (True, [True, True])
    assert await as_owner("Dinely") == (False, [False, False])

    assert await scopes(gateway) == ["Dinely"]
    written = b"".join(data for data, _ in snapshot(user, gateway.home.path / "agents").values())
    assert PASSPHRASE.encode() not in written
    entry = entry_in(user / ".codex/config.toml")
    async with shim_process(*entry["args"], command=entry["command"], **entry["env"]) as agent:
        await agent.call("phone_connect", task="Look")
        assert (await agent.call("phone_launch", app="Chatter")).startswith("scope_denied")


async def test_a_refusal_touches_nothing_and_a_removed_agent_can_be_set_up_again(
    gateway, user, tmp_path
):
    link = await gateway.link(role="agent", name="Laptop", scope="everything")
    config = user / ".claude.json"
    config.write_text('{"projects": ')
    before = snapshot(user)

    for arguments, words in (
        (["claude", "--link", link], "not JSON at line 1"),
        (["cursor"], "needs --link"),
        (["cursor", "--link", link, "--scope", "everything"], "has its scope already"),
        (["cursor", "--link", await gateway.link()], "for a person"),
    ):
        refused = await setup(*arguments)
        assert (refused.exit_code != 0, words in refused.output) == (True, True), refused.output
    assert (snapshot(user, tmp_path / "laptop"), await scopes(gateway)) == (before, [])

    config.unlink()
    await setup("claude", "--link", link)
    await gateway.owner.call("agents.remove", agent="Laptop")
    again = await gateway.link(role="agent", name="Laptop", scope="read-only")
    assert "has a new identity" in (await setup("claude", "--link", again)).output
    assert await scopes(gateway) == ["read-only"]
