import pytest

from tests.cli.running import fails_with, pinky
from tests.support.gateway import PASSPHRASE

pytestmark = pytest.mark.aio

DRAFT = """
rules:
  - {name: No reordering, match: {app: Dinely, words: reorder}, decision: deny}
always_allow:
  - {rule: Payments, app: com.dinely.app, each: $20, daily: $50}
"""


async def succeeds(gateway, *arguments):
    ran = await gateway.cli(*arguments)
    assert ran.status == 0, ran.err
    return ran.out


async def test_rules_are_added_changed_moved_and_removed(gateway):
    async def own_rules():
        return (await gateway.owner.call("policy.get"))["rules"]

    add = ("rules", "add", "Chat", "ask", "--app", "Chatter", "--action", "commit,send-message")
    await succeeds(gateway, *add)
    fails_with(await gateway.cli(*add), "two rules are called 'Chat'")
    fails_with(await gateway.cli("rules", "add", "payments", "allow", "--app", "x"), "built-in")
    fails_with(await gateway.cli("rules", "add", "Empty", "deny"), "nothing to match")
    await succeeds(gateway, "rules", "move", "chat", "1")
    match = {"app": ["Chatter"], "action": ["commit", "send_message"]}
    assert (await own_rules())[0] == {"name": "Chat", "match": match, "decision": "ask"}

    milder = ("rules", "add", "Finance apps", "ask", "--category", "finance", "--replace")
    fails_with(await gateway.cli(*milder), "Add --yes")
    await succeeds(gateway, *milder, "--yes")
    await succeeds(gateway, "rules", "remove", "Chat")

    assert [(each["name"], each["decision"]) for each in await own_rules()] == [
        ("Finance apps", "ask"),
        ("Password managers", "deny"),
    ]


async def test_settings_made_by_command_show_in_rules_and_status(gateway):
    await succeeds(gateway, "rules", "set", "--preset", "messages", "--mask-codes", "off")
    await succeeds(gateway, "rules", "limit", "Chatter", "10/hour", "--action", "send_message")
    await succeeds(gateway, "mode", "watch-only", "--phone", "Pixel 9")
    await succeeds(gateway, "task-apps", "SIM1", "Dinely,", "Orbit")
    assert "Blocked apps" in await succeeds(gateway, "apps", "block", "orbit")
    assert (await succeeds(gateway, "apps", "unblock", "Northbank")).endswith("  open\n")

    shown = await succeeds(gateway, "rules", "show")

    for words in ("Preset: messages", "codes: shown", "10 send_message per hour", "com.orbit.app"):
        assert words in shown
    assert "watch-only · only Dinely, Orbit" in await succeeds(gateway, "status")
    await succeeds(gateway, "rules", "limit", "chatter", "off")
    assert "called 'Dinly'" in (await gateway.cli("rules", "limit", "Dinly", "1/day")).err
    await succeeds(gateway, "rules", "limit", "Dinly", "off")
    assert (await succeeds(gateway, "apps", "block", "Dinely,com.chatter.app")).count("hidden") == 2
    fails_with(await gateway.cli("apps", "block", "\udcff"), "not valid JSON")
    await succeeds(gateway, "task-apps", "SIM1", "--any")
    status, policy = await gateway.owner.call("status.get"), await gateway.owner.call("policy.get")
    assert (status["devices"][0]["task_apps"], policy["rate_limits"]) == (None, [])


async def test_always_allow_is_given_and_taken_back(gateway):
    async with gateway.agent() as agent:
        call = agent.begin("phone_tap", ref=await agent.walk_to_checkout())
        allow = ("approvals", "allow", (await gateway.owner.card())["id"], "--for", "always")
        fails_with(await gateway.cli(*allow), "two limits")
        await succeeds(gateway, *allow, "--each", "20", "--daily", "$50")
        await call

    shown = await succeeds(gateway, "rules", "show")
    assert "up to $20 each and $50 a day; paid in the last 24 hours: $12.80" in shown
    await succeeds(gateway, "rules", "ask-again", "payments", "dinely")
    assert (await gateway.owner.call("policy.get"))["always_allow"] == []


async def test_try_shows_the_steps_that_a_draft_would_change_and_changes_nothing(gateway, tmp_path):
    async with gateway.agent() as agent:
        call = agent.begin("phone_tap", ref=await agent.walk_to_checkout())
        await gateway.owner.call("approvals.allow", id=(await gateway.owner.card())["id"])
        await call
        await agent.call("phone_launch", app="Northbank")
    (tmp_path / "draft.yaml").write_text(DRAFT)
    before = (gateway.home.path / "rules.yaml").read_bytes()

    found = (await gateway.cli("rules", "try", str(tmp_path / "draft.yaml"), "--json")).json

    assert [
        (each["description"], each["was"], each["now"]["decision"]) for each in found["changes"]
    ] == [
        ("Tap “Reorder · Chicken rice bowl”", {"decision": "allow", "rule": None}, "deny"),
        ("Tap “Place order · $12.80”", {"decision": "ask", "rule": "Payments"}, "allow"),
        ("Open Northbank", {"decision": "deny", "rule": "Finance apps"}, "allow"),
    ]
    unchanged = await succeeds(gateway, "rules", "try", str(gateway.home.path / "rules.yaml"))
    assert unchanged == "0 of 6 past steps would have been decided differently.\n"
    assert (gateway.home.path / "rules.yaml").read_bytes() == before


async def test_every_command_announces_a_loosened_rule_until_it_is_dismissed(gateway):
    (gateway.home.path / "rules.yaml").write_text("rules: []\n")
    await gateway.owner.call("policy.get")

    assert "“Finance apps” was weakened" in (await gateway.cli("stop-all", passphrase=None)).err
    await succeeds(gateway, "rules", "seen")
    assert (await gateway.cli("stop-all", passphrase=None)).err == ""


async def test_check_needs_no_gateway_and_names_the_line(tmp_path):
    await pinky(tmp_path, "init", PINKY_PASSPHRASE=PASSPHRASE)
    assert (await pinky(tmp_path, "rules", "check")).out.count("is in order") == 2

    (tmp_path / "home" / "rules.yaml").write_text(DRAFT.replace("deny", "denny"))

    fails_with(
        await pinky(tmp_path, "rules", "check"),
        "line 3: 'denny' is not known here. Did you mean deny?",
    )


async def test_an_entry_that_no_phone_has_can_be_lifted_by_the_name_in_the_file(gateway):
    rules = "blocked_apps: [Diary]\nread_only_apps: [Airline, com.encore.*]\nrules: []\n"
    (gateway.home.path / "rules.yaml").write_text(rules)

    assert "Read-only apps: Airline, com.encore.*" in await succeeds(gateway, "rules", "show")
    assert "open" in await succeeds(gateway, "apps", "unblock", "Diary")
    lifted = await gateway.cli("apps", "read-only", "Airline,Encore", "--off", "--json")

    assert [(it["name"], it["read_only"]) for it in lifted.json] == [
        ("Airline", False),
        ("Encore", True),
    ]
