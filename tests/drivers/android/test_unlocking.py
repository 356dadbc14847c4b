"""The PIN is entered at most once, and reaches nothing but the lock screen."""

import pytest

from pinky.drivers.android.watching.unlocking import unlock
from pinky.model.errors import PinkyError, Status
from pinky.model.geometry import Size
from pinky.simulator.adb.services import SERVICES
from tests.drivers.android.bench import clock, phone, shell
from tests.drivers.android.helpers import rewrites, says
from tests.drivers.refusals import refused

__all__ = ["clock", "phone", "shell"]

PIN = "739184"
SYSTEM_UI = "com.android.systemui"


@pytest.fixture(autouse=True)
def logged(monkeypatch):
    """The command lines, which adbd would write to the phone's log."""
    usual, lines = SERVICES["shell"], []

    def serve(phone, options, line):
        lines.append(line)
        return usual(phone, options, line)

    monkeypatch.setitem(SERVICES, "shell", serve)
    return lines


@pytest.fixture(autouse=True)
def locked(phone):
    phone.pin = PIN
    phone.open(phone.chatter.package)
    phone.lock(screen_off=True)


@pytest.fixture
def enter(clock, shell):
    async def unreadable():
        return None

    return lambda pin=PIN: unlock(clock, shell, unreadable, pin)


def entered(phone):
    """Each text and Enter, and whose window got it."""
    keys = [touch for touch in phone.touches if touch.text or touch.key not in ("SLEEP", "WAKEUP")]
    return "".join(each.text or f"<{each.key}>" for each in keys), {each.package for each in keys}


@pytest.mark.parametrize("secret", [PIN, 'it\'s 100%s $(id) \\ "ok"'])
async def test_it_unlocks_and_no_command_line_holds_the_secret(enter, phone, logged, secret):
    phone.pin = secret
    assert await enter(secret)
    assert not phone.screen.locked
    assert entered(phone) == (f"{secret}<ENTER>", {SYSTEM_UI})
    assert [line for line in logged if secret[:4] in line or "input -d 0 text" in line] == []


async def test_a_wrong_pin_is_tried_once(enter, phone):
    assert not await enter("000000")
    assert (phone.wrong_pins, phone.screen.locked) == (1, True)


async def test_a_pad_that_confirms_by_itself_gets_no_enter(enter, phone):
    phone.auto_confirm_pin = True
    assert await enter()
    assert entered(phone) == (PIN, {SYSTEM_UI})


async def test_digits_left_on_the_pad_do_not_spoil_it(enter, phone, shell):
    await shell.run_once("input keyevent WAKEUP; wm dismiss-keyguard; input text 12")
    assert await enter()
    assert phone.wrong_pins == 0


@pytest.mark.parametrize("how", ["already", "face", "swipe"])
async def test_a_phone_that_opens_without_the_pin_never_gets_it(enter, phone, how):
    phone.faults.unlocks_by_itself = how == "face"
    if how == "already":
        phone.unlock()
    if how == "swipe":
        phone.pin = None
    assert await enter(None if how == "swipe" else PIN)
    assert entered(phone) == ("", set())


@pytest.mark.parametrize(("check", "typed"), [(1, ""), (2, PIN)])
@pytest.mark.parametrize("event", ["face", "call"])
async def test_a_change_at_the_last_moment_keeps_keys_from_the_app(
    enter, phone, quirk, event, check, typed
):
    checks = []

    async def between_the_halves_of_a_check(process, usual):
        status = await usual(process)
        if "mIsShowing" in process.args[-1]:
            checks.append(status)
            if len(checks) == check and event == "face":
                phone.unlock()
            elif len(checks) == check:
                phone.occlude_lock_screen(phone.chatter.package)
        return status

    quirk("grep", between_the_halves_of_a_check)
    if event == "face":
        assert await enter()
    else:
        await refused(enter(), Status.UNCERTAIN if typed else Status.DEVICE_LOCKED)
    assert entered(phone) == (typed, {SYSTEM_UI} if typed else set())


async def test_beside_another_display_the_keys_name_the_main_one(enter, phone):
    other = phone.new_display(Size(720, 1280))
    other.screen.launch(other.screen.apps[phone.dinely.package])
    assert await enter()
    assert {run[1:3] for run in phone.commands if run[0] == "input"} == {("-d", "0")}


def lock_of(kind):
    async def dumpsys(process, usual):
        if process.args != ("lock_settings",):
            return await usual(process)
        process.print("  User 0", f"    CredentialType: {kind}")
        return 0

    return dumpsys


@pytest.mark.parametrize(
    ("program", "change", "pin", "status", "words"),
    [
        ("am", says("RUNNING_LOCKED"), PIN, Status.DEVICE_LOCKED, "first unlock"),
        ("dumpsys", rewrites(b"Secure=false", b"Secure=true"), PIN, Status.DEVICE_LOCKED, "SIM"),
        ("dumpsys", says(""), PIN, Status.DEVICE_LOCKED, "does not say"),
        ("dumpsys", lock_of("PATTERN"), PIN, Status.UNSUPPORTED, "pattern"),
        ("dumpsys", lock_of("PIN"), "1234 5678", Status.DEVICE_LOCKED, "digits alone"),
        ("dumpsys", lock_of("PIN"), None, Status.DEVICE_LOCKED, "none is saved"),
        ("input", says("INJECT_EVENTS", 255), PIN, Status.DEVICE_NEEDS_SETUP, "Security settings"),
    ],
)
async def test_a_refusal_says_why_and_enters_nothing(
    enter, phone, quirk, program, change, pin, status, words
):
    quirk(program, change)
    assert words in await refused(enter(pin), status)
    assert entered(phone) == ("", set())


async def test_an_app_over_the_lock_screen_gets_nothing(enter, phone):
    phone.occlude_lock_screen(phone.chatter.package)
    assert "in front of" in await refused(enter(), Status.DEVICE_LOCKED)
    assert entered(phone) == ("", set())


async def test_a_lost_connection_is_never_a_wrong_pin(enter, phone, quirk):
    async def drops_on_text(process, usual):
        if "text" in process.args:
            phone.faults.drop_during_input.arm(1)
        return await usual(process)

    quirk("input", drops_on_text)
    assert PIN not in await refused(enter(), Status.UNCERTAIN)
    phone.unplug()
    await refused(enter(), Status.DEVICE_OFFLINE)
    assert entered(phone) == (PIN, {SYSTEM_UI})


@pytest.mark.parametrize("pin", ["739", "7" * 129, "7391\n", "７３９１"])
async def test_what_cannot_be_typed_is_refused_and_not_echoed(enter, phone, pin):
    with pytest.raises(PinkyError) as error:
        await enter(pin)
    assert (pin[:3] in str(error.value), phone.commands) == (False, [])
