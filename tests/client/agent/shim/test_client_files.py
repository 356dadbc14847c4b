import json
import tomllib
from functools import partial

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from pinky.client.agent.client_files import (
    Edit,
    Launch,
    with_json_entry,
    with_skill,
    with_toml_entry,
)
from pinky.gateway.tools.definitions import ALL
from pinky.model.errors import PinkyError, Status

LAUNCH = Launch('C:\\Zoë\'s "apps"\\pinky.exe', ["mcp", "--as", "codex"], "/data/pinky")
ENTRY = {"command": LAUNCH.command, "args": LAUNCH.args, "env": {"PINKY_HOME": "/data/pinky"}}
CHANGES = {
    ".json": partial(with_json_entry, LAUNCH),
    ".toml": partial(with_toml_entry, LAUNCH),
    ".md": with_skill,
}

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text('{}":,\\ é'),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text("{a"), inner, max_size=2),
    max_leaves=4,
)
OBJECTS = st.dictionaries(st.text('ab"}'), VALUES, max_size=3)


def edit(path):
    return Edit(path, CHANGES[path.suffix])


@given(OBJECTS, st.none() | OBJECTS, st.sampled_from([None, 2, "\t"]))
def test_json_gains_the_entry_and_loses_no_byte(rest, servers, indent):
    before = json.dumps(rest if servers is None else {"mcpServers": servers, **rest}, indent=indent)

    after = with_json_entry(LAUNCH, before)

    wanted = {**(servers or {}), "pinky": {"type": "stdio", **ENTRY}}
    assert json.loads(after) == {**rest, "mcpServers": wanted}
    remaining = iter(after)
    assert all(char in remaining for char in before)
    assert with_json_entry(LAUNCH, after) == after


def test_a_json_entry_keeps_the_persons_keys_and_drops_an_old_token():
    old = {"type": "http", "url": "http://x", "headers": {"Authorization": "Bearer pinky_a"}}
    own = {"timeout": 5, "env": {"LANG": "fr", "PINKY_HOME": "/old", "PINKY_TOKEN": "t"}}
    before = f'{{"cost": 1.50, "mcpServers": {{"pinky": {json.dumps(old | own)}, "z": {{}}}}}}'

    after = with_json_entry(Launch("/bin/pinky", ["mcp"], None), before)

    assert json.loads(after)["mcpServers"]["pinky"] == {
        "type": "stdio",
        "command": "/bin/pinky",
        "args": ["mcp"],
        "timeout": 5,
        "env": {"LANG": "fr"},
    }
    assert (after.startswith('{"cost": 1.50, '), after.endswith(', "z": {}}}')) == (True, True)


@pytest.mark.parametrize(
    "before",
    [
        "",
        "# Mine\nmodel   = 'o'  # why",
        '[mcp_servers.a]\ncommand = "a" # why\n\n# Profiles\n[profiles.b]\nx = nan\n',
        '[mcp_servers.a]\ncommand = "a"\n[other]\nx = 1\n[mcp_servers.b]\ncommand = "b"\n',
        'mcp_servers = { a = { command = "a" } } # why\n',
        'mcp_servers.a.command = "a"\nmodel = "o"\n',
        'mcp_servers.a.command = "a"\nmcp_servers.a.args = []\nmodel = "o"\n[tui]\nx = 1\n',
        '[mcp_servers]\na.command = "a"\nb = { command = "b" }\n',
        '[mcp_servers]\npinky = { command = "old", enabled = false }\n',
        '[mcp_servers]\npinky.command = "old"\npinky.enabled = false\na = { command = "a" }\n',
        '[mcp_servers.pinky]\ncommand = "old" # why\ntool_timeout_sec = 90 # slow\n',
        '[mcp_servers.pinky.env]\nLANG = "fr" # why\n[other]\n[mcp_servers.pinky]\nargs = []\n',
        '[mcp_servers.pinky.tools.phone_tap]\napproval_mode = "auto"\n',
    ],
)
def test_toml_gains_the_entry_and_keeps_its_comments_and_layout(before):
    after = with_toml_entry(LAUNCH, before)

    old = tomllib.loads(before).get("mcp_servers", {}).get("pinky", {})
    env = {**old.get("env", {}), **ENTRY["env"]}
    assert tomllib.loads(after)["mcp_servers"]["pinky"] == {**old, **ENTRY, "env": env}
    ours = ('"old"', "args = []", "mcp_servers = {")
    kept = [line for line in before.splitlines() if not any(each in line for each in ours)]
    remaining = iter(after.splitlines())
    assert all(line in remaining for line in kept), after
    assert after.count("# why") == before.count("# why")
    assert with_toml_entry(LAUNCH, after) == after


def test_a_toml_entry_for_http_loses_what_codex_refuses_beside_a_command():
    before = '[mcp_servers.pinky]\nurl = "http://x"\nbearer_token_env_var = "T"\nauth = "oauth"\n'

    assert tomllib.loads(with_toml_entry(LAUNCH, before))["mcp_servers"]["pinky"] == ENTRY


@pytest.mark.parametrize(("name", "text"), [("a.json", '{\n  "a": 1\n}\n'), ("a.toml", "a = 1\n")])
def test_a_files_link_mode_mark_and_line_ends_stay(user, name, text):
    real, link = user / "dotfiles", user / name
    real.write_text(text, encoding="utf-8-sig", newline="\r\n")
    real.chmod(0o640)
    link.symlink_to("dotfiles")

    assert [edit(link).apply(), edit(link).apply()] == [True, False]

    data = real.read_bytes()
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert (data[:3], b"pinky" in data) == (b"\xef\xbb\xbf", True)
    assert data.count(b"\n") == data.count(b"\r\n")
    assert sorted(user.iterdir()) == [link, real]


def test_a_write_that_fails_leaves_the_file_whole(user, monkeypatch):
    path = user / "a.json"
    path.write_text("{}")

    def disk_full(descriptor):
        raise OSError("No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        edit(path).apply()

    assert (list(user.iterdir()), path.read_text()) == ([path], "{}")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.json", b'{\n  // mine\n  "a": 1\n}', "line 2"),
        ("a.json", b"[]", "JSON object"),
        ("a.json", b"[" * 100_000, "recursion"),
        ("a.json", b'{"mcpServers": []}', "mcpServers is"),
        ("a.json", b'{"mcpServers": {"pinky": {"env": 1}}}', "env is 1"),
        ("a.json", "{}".encode("utf-16"), "not UTF-8"),
        ("a.toml", b"a = 1\n[b\n", "line 2"),
        ("a.toml", b"[[mcp_servers]]\n", "mcp_servers is"),
        ("a.md", with_skill("").rpartition("<!--")[0].encode(), "is missing"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_that_cannot_be_understood_is_refused_with_the_cause(user, name, data, cause):
    path = user / name
    path.write_bytes(data)

    with pytest.raises(PinkyError, match=f"{name} cannot be edited: .*{cause}"):
        edit(path).apply()

    assert path.read_bytes() == data


def test_the_skill_is_renewed_and_the_persons_notes_stay():
    fresh = with_skill("")
    noted = fresh.replace("\n---\n", "\nmodel: small\n---\n") + "\nI like rice.\n"

    assert with_skill(noted.replace("phone_batch", "phone_older")) == noted
    assert "I like rice." in with_skill("I like rice.")
    assert yaml.safe_load(fresh.split("---\n")[1]).keys() == {"name", "description"}


def test_the_skill_names_every_tool_and_nothing_that_does_not_exist():
    words = {each for each in with_skill("").split("`")[1::2] if each.isidentifier()}
    arguments = {name for tool in ALL.values() for name in tool.schema["properties"]}

    assert words - arguments - set(Status) == {*ALL, "gateway_unreachable"}
