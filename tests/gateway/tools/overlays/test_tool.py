import pytest
from attrs import evolve

from pinky.gateway.steps.journal import Journal
from pinky.policy.overlays import Kind
from tests.gateway.tools.overlays.stories import (
    BACK,
    EVERY_KIND,
    closes,
    let_time_pass_once_it_waits,
)
from tests.support.flows import write_flow

pytestmark = pytest.mark.aio

HARD = {
    "Two answers": ("system alert", 'tapped "Not now"'),
    "Icon paywall": ("paywall", "tapped its close icon"),
    "Blank paywall": ("paywall", BACK),
    "Late paywall": ("paywall", f'{BACK}, then waited, then tapped "Close"'),
    "Membership": ("system alert", BACK),
}


async def test_every_kind_closes_on_android_and_nothing_is_accepted(gateway, phone, monkeypatch):
    assert {kind for kind, *_ in EVERY_KIND.values()} == {kind.words for kind in Kind}
    let_time_pass_once_it_waits(monkeypatch, phone.gazette)
    async with gateway.agent() as agent:
        await agent.open("Gazette")
        phone.touches.clear()
        assert (await agent.call("phone_dismiss")).startswith("settled no overlay found")
        refusal = await agent.call("phone_dismiss", kind="pop")
        assert refusal.startswith("invalid_arguments") and "popover" in refusal
        assert phone.touches == []

        for name, (kind, move, *_) in (EVERY_KIND | HARD).items():
            await closes(agent, phone, name, kind, move)
    assert len(phone.shade.notifications) == 1


async def test_stacked_ones_close_in_turn_in_a_batch_and_in_the_flow_made_of_it(unstarted, phone):
    gateway, gazette = await unstarted.start("--companion=shell"), phone.gazette
    async with gateway.agent() as agent:
        await agent.open("Gazette")
        steps = [{"tool": "tap", "ref": agent.ref("Two at once")}]
        steps += [{"tool": "dismiss", "kind": kind} for kind in ("Cookie banner", "any", "")]
        result = await agent.call("phone_batch", steps=steps)
        assert "no cookie banner found, so nothing was touched · still open: rating" in result
        assert "and it no longer shows · still open: cookie banner" in result
        await agent.call("phone_release", outcome="done")

        described = [step["description"] for step in await gateway.owner.steps()]
        assert described[-2:] == ["Close the rating prompt", "Close the cookie banner"]
        task = (await gateway.owner.call("history.list"))[0]
        text = (await gateway.owner.call("flows.draft", task=task["id"]))["text"]
        assert "- dismiss: rating_prompt\n  - dismiss: cookie_banner\n" in text
        write_flow(
            gateway, "calm", text.replace("  - dismiss: cookie_banner", "  - dismiss:\n" * 2)
        )
        await agent.call("phone_connect", task="Again")
        assert (await agent.call("phone_flow", name="calm")).startswith("settled")
        assert (gazette.closed, gazette.accepted) == (["Rating prompt", "Cookie banner"] * 2, [])
        await closes(agent, phone, "Notification", "notification", "swiped it away")


def relabelled(view):
    """In the very same box, so that the guard sees the same effect."""
    if view.text == "Not now":
        return evolve(view, description="Allow")
    return evolve(view, children=tuple(map(relabelled, view.children)))


async def test_a_button_that_turns_into_another_at_the_last_moment_is_not_tapped(
    gateway, phone, monkeypatch
):
    gazette, write = phone.gazette, Journal.write

    def swapping(self, *arguments, **options):
        gazette.dialog = relabelled(gazette.dialog)
        return write(self, *arguments, **options)

    monkeypatch.setattr("pinky.gateway.steps.step.FRESH_SECONDS", -1)
    async with gateway.agent() as agent:
        gazette.show("Two answers")
        await agent.call("phone_connect", task="A test")
        monkeypatch.setattr(Journal, "write", swapping)
        assert (await agent.call("phone_dismiss")).startswith("stale")
    assert phone.touches == []
