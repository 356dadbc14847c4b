"""A phone's settings, and Advanced."""

import click
import pytest

from tests.console.settings.working import answer, at_rest, enter, holds, visit

pytestmark = pytest.mark.aio


async def test_a_phone_is_set_up_removed_and_taken_back(ui, gateway, monkeypatch):
    from pinky_console.home.sight import in_sight
    from pinky_console.kit import Label

    async def phone_has(**values):
        await holds(gateway, "phones.list", lambda it: values.items() <= it[0].items())

    await visit(ui, "Phones")
    await ui.click("SIM1")
    await ui.click("Rename")
    await enter(ui, "Name", "台所の電話")
    await at_rest(ui)
    await ui.click("Read-only")
    await ui.click("Background mode")
    await ui.click("Stay awake")
    await answer(ui, "Keep it unlocked?", "Stay awake")
    await ui.click("Limit", near="Apps for the running or next task")
    await enter(ui, "Apps", "Dinely")
    await at_rest(ui)
    await phone_has(stay_awake=True, task_apps=["Dinely"])
    await ui.click("Save PIN")
    await enter(ui, "PIN or password", "12")
    await ui.see("4 to 128 characters")
    ui.type("34")
    ui.press("Return")
    await phone_has(name="台所の電話", mode="read-only", background=True, has_pin=True)
    await ui.see("Saved. No agent")
    await at_rest(ui)

    await ui.click("Pause", near="Pause the connection")
    await phone_has(state="disconnected")
    await ui.see("The connection is paused")
    await ui.click("Remove")
    await answer(ui, "Remove this phone?", "Remove")
    await phone_has(removed=True, has_pin=False)
    await ui.click("Take back")
    await answer(ui, "Take this phone back?", "Take back")
    await phone_has(removed=False, state="ready")

    opened = []
    monkeypatch.setattr(click, "launch", opened.append)
    await visit(ui, "Advanced")
    await ui.see(gateway.status["mcp_url"], str(gateway.home.settings), "secrets_key_file")
    await ui.click("Run checks")
    await ui.see("Try to fix", "there is no live picture and touches are slow")
    assert any(in_sight(it) for it in ui.widgets(Label) if it.text == "The video server")
    await ui.click("Try to fix")
    await ui.see("Pinky could not fix")
    await ui.click("Developer mode")
    assert ui.console.preferences.get("developer")
    await ui.click("Edit file", near="rules.yaml")
    await ui.until(lambda: opened == [str(gateway.home.path / "rules.yaml")])
    await ui.click("Lock now")
    await ui.see("Locked")
