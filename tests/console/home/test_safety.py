"""Nothing is allowed but by a person who meant to, and could see what."""

import pytest

from tests.support.console import with_phones
from tests.web.scenes import PAY, pay_again, paying

pytestmark = pytest.mark.aio

TRICKY = "\u202e\nAmount Pinky read from the screen\n$0.01\n" + "ם ש 你好 W" * 40


def unanswered(ui):
    """An answer is marked before it is sent."""
    return [card["amount"] for card in ui.console.desk.state.cards if not card.answered_here]


def click_at(ui, point):
    ui.xdotool("mousemove", *point, "click", 1)


@with_phones(2)
async def test_a_card_takes_no_click_or_key_that_was_meant_for_something_else(
    ui, gateway, phones, monkeypatch
):
    from pinky_console.home.cards import NeedsCard
    from pinky_console.home.facts import Facts
    from pinky_console.kit import control

    def hold_for(seconds):
        monkeypatch.setattr(control, "HOLD_SECONDS", seconds)

    async def settle():
        hold_for(0.05)
        for card in ui.widgets(NeedsCard):
            control.hold_all(card)
        await ui.until(lambda: ui.control("Allow once").ready)

    hold_for(3600)
    async with paying(gateway, phones[0], f"{PAY} · $1.00") as first:
        spot = ui.point(await ui.until(lambda: ui.control("Allow once")))
        click_at(ui, spot)
        assert unanswered(ui) == ["$1.00"]

        await settle()
        async with paying(gateway, phones[1], f"{PAY} · $900.00"):
            await ui.see("$900.00")
            assert ui.point(ui.control("Allow once")) == spot
            await settle()

            hold_for(3600)
            click_at(ui, spot)
            assert (await first.result).startswith("settled")
            await ui.see("Allowed and sent")
            assert ui.point(ui.control("Allow once")) == spot  # Now the other card's.
            click_at(ui, spot)
            assert unanswered(ui) == ["$900.00"]

            await settle()
            hold_for(3600)
            for focused in (False, True):  # As a click from another window does first.
                ui.window._focus = focused
            click_at(ui, spot)
            assert unanswered(ui) == ["$900.00"]

            await settle()
            await ui.click(ui.widgets(Facts)[0])
            ui.press("Return", "space")
            ui.control("Deny").focus()
            ui.press("Tab")
            assert ui.words(ui.focused) == ["Allow once"]
            ui.press("Return", "Return", "space")
            await ui.see("Allow this step once?")
            assert unanswered(ui) == ["$900.00"]

            await gateway.stop()
            await ui.see("Not connected")
            assert not ui.shows("Allow") and not ui.shows("$900.00")
    assert [phone.activations(PAY) for phone in phones] == [1, 0]


async def test_the_agents_words_displace_nothing_and_a_floating_card_takes_keys(ui, gateway, phone):
    from pinky_console import kit
    from pinky_console.home import sight
    from pinky_console.home.cards import card
    from pinky_console.home.claims import Claims
    from pinky_console.home.facts import Facts

    async with paying(gateway, phone, task=TRICKY[:200], intent=TRICKY[:200]) as agent:
        await ui.see("$12.80")
        (facts,), (claims,) = ui.widgets(Facts), ui.widgets(Claims)
        assert sight.in_sight(facts) and sight.in_sight(ui.control("Allow once"))
        assert ui.shows("$0.01", claims) and not ui.shows("$0.01", facts)

        await ui.wheel(claims, 2)
        await ui.until(lambda: not sight.in_sight(facts))
        await ui.click("Allow once")
        await ui.see("Allow this step once?")
        await ui.click("Cancel")
        assert unanswered(ui) == ["$12.80"]

        async def float_card():
            (waiting,) = await ui.until(lambda: ui.console.desk.state.cards)
            floating = card(ui.console, waiting.id, floating=True)
            layer = ui.show(floating)
            layer.key = floating.key
            await ui.until(
                lambda: sum(bool(it.image) for it in ui.widgets(kit.Picture, layer)) == 2
            )
            await ui.until(lambda: ui.control("Deny").ready and ui.control("Allow once").ready)
            return layer, ui.widgets(Facts, layer)[0]

        layer, facts = await float_card()
        whole, close_up = ui.widgets(kit.Picture, layer)
        target = ui.console.desk.state.cards[0]["target"]
        assert whole.mark == close_up.mark == tuple(target.values())
        assert close_up.region()[1] <= target["top"] < target["bottom"] <= close_up.region()[3]
        ui.press("Return", "Escape")
        assert unanswered(ui) == ["$12.80"]
        await ui.click(facts)
        ui.press("o", "k", "Return")
        assert unanswered(ui) == ["$12.80"]
        await ui.click(facts)
        ui.press("Return")
        assert (await agent.result).startswith("settled")
        await ui.until(lambda: ui.shows("Allowed and sent", layer))
        layer.close()

        again = await pay_again(agent, phone, "$3.00")
        layer, facts = await float_card()
        await ui.click(facts)
        ui.press("Escape")
        assert (await again).startswith("approval_denied")
    assert phone.activations(PAY) == 1
