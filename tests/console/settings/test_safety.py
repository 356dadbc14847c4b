"""Safety and Privacy, against the rules that really judge an agent."""

import pytest

from tests.console.settings.working import answer, at_rest, enter, holds, on_top, submit, visit

pytestmark = pytest.mark.aio

BY_HAND = """\
rules:
  - {name: No orders, match: {app: com.dinely.app, words: [Orders, Account]}, decision: deny}
  - {name: 手書き, match: {action: call}, decision: ask}
"""
ALWAYS = """\
always_allow: [{rule: Payments, app: com.dinely.app, each: $30, daily: $99}]
rules: []
"""


def replace(path, text):
    path.with_suffix(".new").write_text(text, encoding="utf-8")
    path.with_suffix(".new").replace(path)


async def test_a_rule_judges_the_next_tap_and_never_overwrites_a_hand_edit(ui, gateway):
    file = gateway.home.path / "rules.yaml"
    async with gateway.agent() as agent:
        await agent.open("Dinely")
        await visit(ui, "Safety")
        await ui.click("Add rule")
        await ui.fill("Name", "Payments")
        await ui.click("Block")
        await ui.fill("Apps", "com.dinely.app")
        await ui.fill("One phrase a line", "Orders")
        await ui.click("Save")
        await ui.see("'Payments' is the name of a built-in rule")
        await ui.fill("Name", "No orders")
        await submit(ui, "Save")
        await ui.see("Anything in com.dinely.app, on “Orders”")
        blocked = await agent.tap("Orders")
        assert blocked.startswith("blocked_by_policy")
        assert "No orders" in blocked

        await ui.click("Edit", near="No orders")
        await ui.click("Allow")
        await ui.click("Try on past steps")
        await ui.see("instead of Block (No orders)")
        await submit(ui, "Done")
        replace(file, BY_HAND)
        await ui.click("Save")
        await ui.see("nothing was saved", "Block · Anything in com.dinely.app, on “Orders” or")
        assert file.read_text(encoding="utf-8") == BY_HAND
        await ui.click("Save")
        await answer(ui, "Weaken this rule?", "Weaken")
        await at_rest(ui)
        assert (await agent.tap("Orders")).startswith("settled")

    edited, other = (await gateway.owner.call("policy.get"))["rules"]
    assert (edited["decision"], edited["match"]["words"]) == ("allow", ["Orders", "Account"])
    assert other["name"] == "手書き"

    good = file.read_text(encoding="utf-8")
    replace(file, BY_HAND.replace("call", "cal"))
    await ui.see("rules.yaml has a mistake", "rules.yaml, line 3", "手書き")
    changers = ("Add rule", "Before every action", "Block an app", "Add limit", "More for")
    assert all(ui.control(each).disabled for each in changers)
    replace(file, good)
    await ui.gone("rules.yaml has a mistake")
    await ui.click("More for", near="手書き")
    await ui.click("Move up")
    await ui.until(lambda: ui.words().index("手書き") < ui.words().index("No orders"))
    await ui.click("More for", near="No orders")
    await ui.click("Remove")
    await answer(ui, "Remove this rule?", "Remove")
    assert (await gateway.owner.call("policy.get"))["rules"] == [other]


async def test_an_always_allow_asks_again_once_taken_back_and_shows_its_spending(ui, gateway):
    replace(gateway.home.path / "rules.yaml", ALWAYS)
    async with gateway.agent() as agent:
        place_order = await agent.walk_to_checkout()
        await visit(ui, "Safety")
        await ui.see("“Payments” in com.dinely.app", "$0 of $99 spent")
        await ui.click("Take back")
        await answer(ui, "Take this back?", "Ask again")
        await ui.gone("$0 of $99 spent")

        paying = agent.begin("phone_tap", ref=place_order)
        card = await gateway.owner.card()
        assert card["rule"] == "Payments"
        terms = {"lift": "always", "each": "$20", "daily": "$50"}
        await gateway.owner.call("approvals.allow", id=card["id"], **terms)
        await paying
        await ui.see("“Payments” in Dinely", "Up to $20 each", "$12.80 of $50 spent")


async def test_tightening_holds_at_once_and_loosening_only_after_a_yes(ui, gateway):
    from pinky_console.kit import Options

    async def policy(key):
        return (await gateway.owner.call("policy.get"))[key]

    await visit(ui, "Safety")
    presets, modes = ui.widgets(Options)
    await ui.click("Before every action")
    await ui.until(lambda: presets.value == "everything")
    await ui.click("Before payments")
    await answer(ui, "Let agents do more?", "Cancel")
    assert (presets.value, await policy("preset")) == ("everything", "everything")
    await gateway.owner.call("policy.set", mode="read-only")
    await ui.until(lambda: modes.value == "read-only")

    await ui.click("Add limit")
    await ui.click("Choose an app")
    await ui.click("Chatter · com.chatter.app")
    await submit(ui, "Save")
    await ui.click("Change the limit")
    await enter(ui, "At most, per hour", "2o")
    await ui.see("a whole number")
    await enter(ui, "At most, per hour", "20")
    await answer(ui, "Raise this limit?", "Raise")
    await ui.see("Any input: at most 20 per hour")
    await at_rest(ui)
    await ui.click("Remove limits on")
    await answer(ui, "Remove this app's limits?", "Remove")
    await ui.see("No app has a limit.")
    assert await policy("rate_limits") == []

    await ui.click("Unblock", near="Northbank")
    await answer(ui, "Unblock this app?", "Unblock")
    await ui.see("No app is blocked.")
    await ui.click("Block an app")
    await enter(ui, "Apps", "Dinly")
    await ui.see("No attached phone has an app called 'Dinly'")
    await enter(ui, "Apps", "Dinely")
    await at_rest(ui)
    assert await policy("blocked_apps") == ["com.dinely.app"]

    await ui.click("Add an app")
    await enter(ui, "Apps", "Encore")
    await ui.see("com.encore.app")
    await at_rest(ui)
    assert await policy("read_only_apps") == ["com.encore.app"]
    await ui.click("Allow changes")
    await answer(ui, "Allow changes in this app?", "Allow")
    await ui.see("No app is read-only.")
    assert await policy("read_only_apps") == []

    await visit(ui, "Privacy")
    await ui.click("Mask one-time codes")
    await answer(ui, "Show one-time codes to agents?", "Show codes")
    await holds(gateway, "policy.get", lambda it: not it["mask_codes"])
    await ui.click("Wipe…")
    await ui.until(lambda: "Cancel" in ui.words(on_top(ui)))
