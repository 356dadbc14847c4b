"""The window while its gateway comes and goes."""

import json

import pytest

pytest.importorskip("pinky_console.kit")

from pinky.client.person.desk import Home
from pinky.model.errors import PinkyError
from pinky_console import kit
from pinky_console.preferences import Preferences
from tests.support.console import with_phones
from tests.support.gateway import PASSPHRASE, passphrase_of
from tests.support.wire import enrol_at


@pytest.mark.aio
async def test_locked_it_shows_no_card_but_can_deny_one(open_console, gateway, phone):
    ui = open_console(gateway.home, "not the passphrase")
    await ui.see("Locked", "Wrong passphrase")

    async with gateway.agent() as agent:
        paying = agent.begin("phone_tap", ref=await agent.walk_to_checkout())
        await ui.see("1 approval waiting", "A step on Pixel 9")
        assert not ui.shows("Place order")
        await ui.click("Deny")
        assert (await paying).startswith("approval_denied")
    assert phone.activations("Place order") == 0

    await ui.click("Unlock")
    await ui.see("Type your passphrase.")
    ui.type(PASSPHRASE + "\n")
    await ui.gone("Locked")
    kit.Dialog("Something private").open()
    ui.press("ctrl+l")
    await ui.see("Locked")
    assert not ui.shows("Something private")


@pytest.mark.aio
@with_phones(2)
async def test_it_outlasts_a_restart_and_says_when_its_access_ends(open_console, gateway):
    home = Home(gateway.folder / "laptop")
    await enrol_at(home.client, await gateway.join("Sam", "approver"))
    ui = open_console(home, passphrase_of("Sam"))
    desk = ui.console.desk
    await ui.until(lambda: desk.state.is_open)
    ui.press("ctrl+2")
    assert ui.console.selected == desk.state.phones[1]["id"]

    note = kit.TextField(placeholder="Note")
    kit.Dialog("Write", note, submit=lambda: desk.call("status.get")).open()
    ui.type("half a thought")
    await gateway.stop()
    await ui.see("Not connected", "The console keeps trying.")
    ui.press("Return")
    await ui.see("not connected to the gateway just now")

    await gateway.restart(phones=2)
    await ui.until(lambda: desk.state.is_open)
    assert (note.value, ui.shows("Not connected")) == ("half a thought", False)

    await gateway.owner.call("clients.revoke", client=desk.state.me["client"]["id"])
    await ui.see("This computer has no access", "revoked")
    assert not any(map(ui.shows, ("Write", "Pixel 9")))


@pytest.mark.parametrize(
    "stored", [b"", b"[]", b"\xff\xfe{", b"[" * 100_000, b'{"theme": 3, "developer": "yes"}']
)
def test_unusable_preferences_give_the_defaults(tmp_path, stored):
    (path := tmp_path / "console.json").write_bytes(stored)
    preferences = Preferences(path)

    assert (preferences.get("theme"), preferences.get("developer")) == ("system", False)
    preferences.set("theme", "dark")
    assert Preferences(path).get("theme") == "dark"


def test_preferences_keep_what_they_do_not_know_and_say_when_they_cannot_be_saved(tmp_path):
    (path := tmp_path / "console.json").write_text('\ufeff{"version": 2, "later": [1]}', "utf-8")
    Preferences(path).set("developer", True)
    assert json.loads(path.read_text()) == {"version": 2, "later": [1], "developer": True}

    unsaved = Preferences(path / "console.json")
    with pytest.raises(PinkyError, match="cannot be written"):
        unsaved.set("theme", "dark")
    assert unsaved.get("theme") == "dark"
