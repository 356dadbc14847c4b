import pytest

from pinky.drivers.android.attaching import advice
from pinky.model.errors import Status
from pinky.model.geometry import Point
from pinky.model.inputs import Tap
from pinky.model.phones import Phone, PhoneState
from pinky.simulator import SimulatedPhone, adb_host_factory
from tests.drivers.android.helpers import adb_threads, runs, says
from tests.drivers.refusals import refused
from tests.support.loop import until

READY, NEEDS_SETUP, OFFLINE = PhoneState.READY, PhoneState.NEEDS_SETUP, PhoneState.OFFLINE
TAP = Tap(Point(20, 300))


@pytest.fixture
def usb(reactor, discover):
    """Discover phones on cables, which only adb's host protocol can stand in for."""
    ports = []

    def plug(*phones):
        ports.append(reactor.listenTCP(0, adb_host_factory(phones), interface="127.0.0.1"))
        return discover(ports[-1].getHost().port)

    yield plug
    for port in ports:
        port.stopListening()


async def test_a_phone_comes_and_goes_by_its_hardware_serial(reactor, adb_server, watcher):
    phone = SimulatedPhone(reactor, serial="R5CX10AB")
    phone.settings["global"]["device_name"] = "Kitchen phone"
    await adb_server.connect(phone)
    assert await watcher.sees("R5CX10AB")
    assert watcher.phones["R5CX10AB"] == Phone(
        id="R5CX10AB", name="Kitchen phone", platform="android", backend="adb", state=READY
    )
    await adb_server.disconnect(phone)
    await until(lambda: not watcher.phones)
    assert (watcher.events[0], watcher.events[-1]) == (
        ("R5CX10AB", READY),
        ("R5CX10AB", "detached"),
    )


async def test_a_lost_phone_is_offline_under_its_own_id_until_it_returns(watcher, driver, phone):
    phone.unplug()
    assert await watcher.sees("SIM1", OFFLINE) is None
    assert "cable" in watcher.phones["SIM1"].advice
    phone.plug()
    assert (await (await watcher.sees("SIM1")).read()).tree
    assert watcher.events == [("SIM1", READY), ("SIM1", OFFLINE), ("SIM1", READY)]


async def test_an_unauthorized_phone_says_what_to_tap(reactor, adb_server, watcher):
    phone = SimulatedPhone(reactor)
    phone.authorized = False
    address = await adb_server.connect(phone)
    assert await watcher.sees(address, NEEDS_SETUP) is None
    assert "tap Allow" in watcher.phones[address].advice
    phone.authorized = True
    await watcher.sees("SIM1")
    assert list(watcher.phones) == ["SIM1"]


@pytest.mark.parametrize(
    "adb_state, state, fix",
    [
        ("no permissions (missing udev rules?)", NEEDS_SETUP, "udev rules"),
        ("recovery", NEEDS_SETUP, "Restart it into Android"),
        ("bootloader", NEEDS_SETUP, "Restart it into Android"),
        ("unheard", OFFLINE, "Plug its cable in again"),
    ],
)
def test_every_other_state_comes_with_its_fix(adb_state, state, fix):
    found, words = advice.for_state(adb_state)
    assert found is state
    assert fix in words


async def test_a_phone_on_a_cable_keeps_its_id_and_name_allowed_or_not(reactor, usb):
    phone = SimulatedPhone(reactor)
    phone.authorized = False
    watcher = usb(phone)
    await watcher.sees("SIM1", NEEDS_SETUP)
    phone.authorized = True
    await watcher.sees("SIM1")
    phone.unplug()
    await until(lambda: not watcher.phones)
    assert watcher.events == [("SIM1", NEEDS_SETUP), ("SIM1", READY), ("SIM1", "detached")]

    phone.authorized = False
    phone.plug()
    await watcher.sees("SIM1", NEEDS_SETUP)
    assert watcher.phones["SIM1"].name == "Pixel 9"


async def test_a_serial_with_a_space_is_one_working_phone(reactor, usb):
    phone = SimulatedPhone(reactor, serial="adb-SIM1-abc (2)._adb-tls-connect._tcp")
    phone.properties["ro.serialno"] = "SIM1"
    watcher = usb(phone)
    await (await watcher.sees("SIM1")).send(TAP)
    assert (watcher.events, len(phone.touches)) == ([("SIM1", READY)], 1)


async def identified(phone, times):
    await until(lambda: len(runs(phone, "settings")) == 2 * times and not adb_threads())


async def test_one_phone_on_three_ports_is_one_phone_on_any(adb_server, watcher, driver, phone):
    old = [adb_server.address(phone), await adb_server.connect(phone, new_port=True)]
    await adb_server.connect(phone, new_port=True)
    await identified(phone, times=3)
    for address in old:
        await adb_server.adb("disconnect", address)
        assert (await driver.read()).tree
    await driver.send(TAP)
    assert (watcher.events, len(phone.touches)) == ([("SIM1", READY)], 1)


async def test_the_details_follow_the_connection_in_use(reactor, usb):
    wifi, cable = SimulatedPhone(reactor), SimulatedPhone(reactor)
    wifi.serial = "10.0.0.7:41002"
    cable.unplug()
    driver = await usb(wifi, cable).sees("SIM1")
    assert (await driver.details()).connection == "wifi"

    cable.plug()
    await until(lambda: len(driver.gear.shell.transport_ids) == 2)
    assert (await driver.details()).connection == "usb"


async def test_the_cable_is_preferred_until_it_fails(reactor, usb):
    """Each end stands for one connection to the same phone, to show which was used."""
    wifi, cable = SimulatedPhone(reactor), SimulatedPhone(reactor)
    wifi.serial = "10.0.0.7:41002"
    watcher = usb(wifi, cable)
    driver = await watcher.sees("SIM1")
    await identified(wifi, times=1)
    await identified(cable, times=1)

    cable.faults.drop_during_input.arm()
    await refused(driver.send(TAP), Status.UNCERTAIN)
    assert (len(cable.touches), len(wifi.touches)) == (1, 0)
    await driver.send(TAP)
    assert (len(cable.touches), len(wifi.touches)) == (1, 1)

    wifi.faults.drop_during_read.arm()
    assert (await driver.read()).tree
    assert watcher.events == [("SIM1", READY)]


@pytest.mark.parametrize("serial", ["0123456789ABCDEF", "ACME2019"])
async def test_two_phones_with_one_serial_each_get_their_own_input(reactor, usb, serial):
    twins = {name: SimulatedPhone(reactor, serial, name) for name in ("Left", "Right")}
    twins["Right"].settings["secure"]["android_id"] = "77aa"
    watcher = usb(*twins.values())
    await until(lambda: len(watcher.phones) == 2)
    for phone in watcher.phones.values():
        await watcher.drivers[phone.id].send(TAP)
        assert len(twins[phone.name].touches) == 1


async def test_a_phone_that_is_starting_up_is_asked_again(reactor, usb, quirk, monkeypatch):
    quirk("settings", says("cmd: Can't find service: settings", 20))
    watcher = usb(SimulatedPhone(reactor))
    await watcher.sees("SIM1", OFFLINE)
    assert "starting up" in watcher.phones["SIM1"].advice
    monkeypatch.undo()
    assert await watcher.sees("SIM1")


async def test_a_phone_that_keeps_its_settings_to_itself_goes_by_its_model(reactor, usb, quirk):
    quirk("settings", says("java.lang.SecurityException: Permission denial", 255))
    watcher = usb(SimulatedPhone(reactor, name="CPH2581"))
    await watcher.sees("SIM1")
    assert watcher.phones["SIM1"].name == "CPH2581"


async def test_android_7_is_told_to_update(reactor, usb):
    phone = SimulatedPhone(reactor)
    phone.properties["ro.build.version.sdk"] = "25"
    watcher = usb(phone)
    assert await watcher.sees("SIM1", NEEDS_SETUP) is None
    assert "Android 8" in watcher.phones["SIM1"].advice


async def test_a_phone_that_gives_no_android_id_never_passes_for_one_that_does(
    reactor, watcher, driver, adb_server
):
    other = SimulatedPhone(reactor)
    del other.settings["secure"]["android_id"]
    await adb_server.connect(other)
    await until(lambda: len(watcher.phones) == 2)
    assert watcher.drivers["SIM1"] is driver
