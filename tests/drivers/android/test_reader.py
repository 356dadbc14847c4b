import pytest
from attrs import evolve
from twisted.internet.defer import Deferred, gatherResults

from pinky.model.errors import Status
from tests.drivers.android.helpers import runs, says, too_late
from tests.drivers.refusals import refused
from tests.support.deadlines import FAR

DINELY = "com.dinely.app"


async def test_reading_changes_nothing_on_the_phone(driver, phone):
    settings = repr(phone.settings)
    await driver.read()
    await driver.screenshot()
    assert (phone.files, repr(phone.settings)) == ({}, settings)
    assert len(runs(phone, "uiautomator")) == 1


@pytest.mark.parametrize(
    "fault, cause", [("idle_error", "stood still"), ("null_root", "no window")]
)
async def test_a_dump_that_fails_with_exit_0_names_its_cause(driver, phone, fault, cause):
    getattr(phone.faults, fault).arm()
    snapshot = await driver.read()
    assert snapshot.tree is None
    assert cause in snapshot.problem


@pytest.mark.parametrize(
    "xml, cause",
    [
        ('<hierarchy><node text="PIN 4821"></hierarchy>', "damaged"),
        ('<hierarchy><node text="PIN 4821" bounds="[0,0][9,9]"/>', "cut short"),
        ("<hierarchy>" + '<node bounds="[0,0][9,9]"/>' * 20_001 + "</hierarchy>", "20,000 nodes"),
    ],
    ids=["malformed", "truncated", "huge"],
)
async def test_an_unusable_tree_is_a_problem_without_screen_text(driver, quirk, xml, cause):
    quirk("uiautomator", says(xml))
    snapshot = await driver.read()
    assert snapshot.tree is None
    assert cause in snapshot.problem
    assert "4821" not in snapshot.problem


async def test_an_opaque_screen_still_has_its_app(driver, phone, quirk):
    phone.open(DINELY)
    quirk("uiautomator", says('<hierarchy rotation="0" />'))
    snapshot = await driver.read()
    assert (snapshot.tree.nodes, snapshot.app.id) == ((), DINELY)


@pytest.mark.parametrize("fault", ["already_registered", "dump_killed"])
async def test_another_tool_holding_the_automation_is_named_and_left_alone(driver, phone, fault):
    getattr(phone.faults, fault).arm()
    phone.commands.clear()
    assert "Stop that tool" in await refused(driver.read(), Status.DEVICE_BUSY)
    assert {command[0] for command in phone.commands} == {"uiautomator"}


async def test_one_killed_dump_is_not_yet_another_tool(driver, phone):
    phone.faults.dump_killed.arm(1)
    assert (await driver.read()).tree


async def test_only_one_dump_runs_at_a_time(driver, quirk):
    running, most = 0, 0

    async def slowly(process, usual):
        nonlocal running, most
        running += 1
        most = max(most, running)
        await process.sleep(0.1)
        running -= 1
        return await usual(process)

    quirk("uiautomator", slowly)
    snapshots = await gatherResults([Deferred.fromCoroutine(driver.read()) for _ in range(3)])
    assert all(snapshot.tree for snapshot in snapshots)
    assert most == 1


def switches_apps(phone, times):
    """A quirk: another app comes to the front just after the program has run."""

    async def change(process, usual):
        nonlocal times
        status = await usual(process)
        if (times := times - 1) >= 0:
            phone.screen.home() if phone.foreground == DINELY else phone.open(DINELY)
        return status

    return change


async def test_a_tree_is_never_put_under_the_name_of_the_next_app(driver, phone, quirk):
    quirk("uiautomator", switches_apps(phone, times=1))
    snapshot = await driver.read()
    assert snapshot.app.id == snapshot.tree.app_id == DINELY


async def test_the_app_is_unknown_when_tree_and_focus_disagree_twice(driver, phone, quirk):
    quirk("uiautomator", switches_apps(phone, times=9))
    assert (await driver.read()).app is None
    assert len(runs(phone, "uiautomator")) == 2


async def test_the_app_is_unknown_while_no_window_has_the_focus(driver, phone):
    phone.faults.null_focus.arm()
    assert (await driver.read()).app is None


async def test_a_system_window_in_front_is_an_app_of_its_own(driver, phone):
    phone.open(DINELY)
    phone.lock()
    assert (await driver.read()).app.id == "com.android.systemui"


async def test_a_phone_without_a_window_manager_is_unreadable(driver, quirk):
    quirk("dumpsys", says("Can't find service: window"))
    assert "starting up" in await refused(driver.read(), Status.SCREEN_UNREADABLE)


async def test_a_screenshot_across_a_change_of_app_names_none(driver, phone, quirk):
    quirk("screencap", switches_apps(phone, times=1))
    assert (await driver.screenshot()).app_id is None


async def test_each_way_a_screenshot_fails_has_its_own_words(discover, adb_server, phone, quirk):
    driver = await discover(adb_server.port, command_deadline=FAR).sees(phone.serial)

    async def message():
        return await refused(driver.screenshot(), Status.SCREEN_UNREADABLE)

    phone.faults.hang.arm("screencap", 1)
    assert "timed out" in await too_late(message(), phone, "screencap")
    phone.faults.screencap_fails.arm(1)
    assert "refused to capture" in await message()
    phone.lock(screen_off=True)
    assert "screen is off" in await message()
    phone.unlock()
    phone.faults.secure_window = True
    assert "protects its screen" in await message()
    phone.faults.bare_window_flags = True
    assert "protects its screen" in await message()
    phone.faults.secure_window = False
    assert (await driver.screenshot()).data


async def test_a_folding_phone_is_captured_on_the_panel_in_use(driver, phone, quirk):
    async def two_panels(process, usual):
        if process.args == ("-p", "-d", "4619"):
            return await usual(evolve(process, args=("-p",)))
        process.warn("[Warning] Multiple displays were found, but no display id was specified!")
        return 0

    async def viewports(process, usual):
        if process.args != ("display",):
            return await usual(process)
        process.print("DisplayViewport{isActive=true, displayId=0, uniqueId='local:4619'}")
        return 0

    quirk("screencap", two_panels)
    quirk("dumpsys", viewports)
    assert (await driver.screenshot()).data == await phone.screenshot()


async def test_a_banner_is_foreign_in_a_read_and_in_a_picture(driver, phone):
    phone.open("com.dinely.app")
    assert (await driver.read()).foreign == (await driver.screenshot()).foreign == ()
    phone.notify("com.northbank.mobile", "Salary", "It has arrived", heads_up=True)
    drawn = phone.screen.banner_window().bounds
    snapshot = await driver.read()
    (area,) = snapshot.foreign
    assert (snapshot.app.id, area.intersection(drawn)) == ("com.dinely.app", drawn)
    assert (await driver.screenshot()).foreign == (area,)


async def test_a_banner_that_leaves_during_a_capture_is_still_foreign(driver, phone, quirk):
    async def then_it_leaves(process, usual):
        status = await usual(process)
        phone.shade.heads_up = None
        return status

    phone.notify("com.northbank.mobile", "Salary", "It has arrived", heads_up=True)
    quirk("screencap", then_it_leaves)
    assert len((await driver.screenshot()).foreign) == 1
