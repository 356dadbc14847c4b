"""Leave the phone as found, unless its owner has chosen otherwise since."""

import pytest

from pinky.drivers.android.adb.client import CommandFailed
from pinky.drivers.android.settings.restoring import Restorer, SettingRefused
from tests.drivers.android.bench import phone, shell
from tests.drivers.android.helpers import says
from tests.drivers.undo import undo

__all__ = ["phone", "shell", "undo"]

OURS = "org.example.ours/org.example.ours.Service"
TALKBACK = "com.google.android.marvin.talkback/.TalkBackService"
LIST, SWITCH = "enabled_accessibility_services", "accessibility_enabled"
AWAKE = "stay_on_while_plugged_in"


@pytest.fixture
def restorer(shell, undo):
    """Each call makes a new one, as a restart of the gateway does."""
    return lambda: Restorer(shell, undo, "SIM1")


def put(table, name, value):
    table.pop(name, None)
    if value is not None:
        table[name] = value


async def change(restorer, phone, value):
    await restorer().will_change(f"global {AWAKE}", value)
    phone.settings["global"][AWAKE] = value


@pytest.mark.parametrize("found", [None, "", "0", "7", "two words; 'quoted' "])
async def test_a_crash_is_undone_later(restorer, phone, undo, found):
    put(phone.settings["global"], AWAKE, found)
    await change(restorer, phone, "7")
    await restorer().restore()
    assert (phone.settings["global"].get(AWAKE), await undo.owed("SIM1")) == (found, {})


@pytest.mark.parametrize("again", ["7", "3"])
async def test_a_second_change_keeps_the_first_value(restorer, phone, again):
    phone.settings["global"][AWAKE] = "0"
    await change(restorer, phone, "7")
    await change(restorer, phone, again)
    await restorer().restore()
    assert phone.settings["global"][AWAKE] == "0"


@pytest.mark.parametrize("changed_again", [False, True])
async def test_the_owners_later_choice_wins(restorer, phone, changed_again):
    await change(restorer, phone, "7")
    phone.settings["global"][AWAKE] = "2"
    if changed_again:
        await change(restorer, phone, "7")
    await restorer().restore()
    assert phone.settings["global"][AWAKE] == "2"


@pytest.mark.parametrize(
    ("found", "meanwhile", "left"),
    [
        ((None, None), None, (None, None)),
        (("", "0"), None, ("", "0")),
        ((TALKBACK, "1"), None, (TALKBACK, "1")),
        ((None, "0"), f"org.example.ours/.Service:{TALKBACK}", (TALKBACK, "1")),
        ((TALKBACK, "1"), OURS, ("", "0")),
    ],
)
async def test_only_our_service_is_taken_out(restorer, phone, found, meanwhile, left):
    secure = phone.settings["secure"]
    put(secure, LIST, found[0])
    put(secure, SWITCH, found[1])
    await restorer().enable_service(OURS)
    await restorer().enable_service(OURS)
    assert (secure[LIST].split(":"), secure[SWITCH]) == ([*filter(None, [found[0]]), OURS], "1")
    if meanwhile:
        secure[LIST] = meanwhile
    await restorer().restore(OURS)
    assert (secure.get(LIST), secure.get(SWITCH)) == left


async def test_an_error_is_never_taken_for_a_list(restorer, phone, quirk, undo):
    quirk("settings", says("Error while accessing provider:settings"))
    with pytest.raises(SettingRefused):
        await restorer().enable_service(OURS)
    assert {run[1] for run in phone.commands} == {"get"}
    assert await undo.owed("SIM1") == {}


async def test_what_cannot_be_paid_stays_owed_and_holds_up_nothing_else(restorer, phone, undo):
    phone.settings["global"][AWAKE] = "0"
    await change(restorer, phone, "7")
    await restorer().will_create("/data/local/tmp/a b")
    phone.files["/data/local/tmp/a b"] = b""
    phone.unplug()
    with pytest.raises(CommandFailed):
        await restorer().restore()
    phone.plug()
    phone.companion.faults.settings_denied.arm(1)
    with pytest.raises(SettingRefused, match="Security settings"):
        await restorer().restore()
    assert "/data/local/tmp/a b" not in phone.files
    assert list(await undo.owed("SIM1")) == [f"setting global {AWAKE}"]
    await restorer().restore()
    assert phone.settings["global"][AWAKE] == "0"


async def test_restoring_one_thing_leaves_the_rest(restorer, phone):
    await change(restorer, phone, "7")
    await restorer().enable_service(OURS)
    await restorer().restore(OURS)
    assert phone.settings["global"][AWAKE] == "7"
