"""Real clients, through a real adb server and through the phone's own host protocol."""

import io
import os

import adbutils
import pytest
from PIL import Image
from twisted.internet.task import deferLater
from twisted.internet.threads import deferToThread

from pinky.simulator import SimulatedPhone, adb_host_factory
from tests.simulator.user import center, find, parse_dump
from tests.support.adb import LOOPBACK, Finished, adb_environment, run_adb
from tests.support.loop import reactor, until


class Wire:
    def __init__(self, phone, serial, env):
        self.phone, self.serial, self.env = phone, serial, env
        port = int(env["ANDROID_ADB_SERVER_PORT"])
        self.client = adbutils.AdbClient(LOOPBACK, port, socket_timeout=20)
        self.device = self.client.device(serial)

    async def adb(self, *args):
        return await run_adb(self.env, "-s", self.serial, *args)

    async def becomes(self, *states):
        for _ in range(400):
            listed = await deferToThread(self.client.list)
            state = next((each.state for each in listed if each.serial == self.serial), "absent")
            if state in states:
                return
            await deferLater(reactor, 0.05)
        pytest.fail(f"the phone is {state}, not one of {states}")


@pytest.fixture
def host(tmp_path):
    """Serves phones over the host protocol, and returns the environment that reaches them."""
    listeners = []

    def serve(*phones):
        listeners.append(reactor.listenTCP(0, adb_host_factory(phones), interface=LOOPBACK))
        return os.environ | adb_environment(listeners[-1].getHost().port, tmp_path)

    yield serve
    for listener in listeners:
        listener.stopListening()


@pytest.fixture(params=["adbd", "host"])
def wire(request, host):
    if request.param == "host":
        phone = SimulatedPhone(reactor)
        return Wire(phone, phone.serial, host(phone))
    phone, server = map(request.getfixturevalue, ("phone", "adb_server"))
    return Wire(phone, server.address(phone), server.env)


async def test_the_phone_is_listed_with_its_model_state_and_features(wire):
    listing = (await wire.adb("devices", "-l")).stdout.decode().splitlines()[1].split()
    assert listing[:2] == [wire.serial, "device"]
    assert "model:Pixel_9" in listing
    assert (await wire.adb("get-state")).stdout == b"device\n"
    assert (await wire.adb("get-serialno")).stdout.decode() == f"{wire.serial}\n"
    assert set((await deferToThread(wire.device.get_features)).split(",")) == {"shell_v2", "cmd"}


async def test_shell_v2_keeps_the_streams_apart_and_reports_the_status(wire):
    line = "echo out; echo err >&2; exit 3"
    assert await wire.adb("shell", line) == Finished(3, b"out\n", b"err\n")
    result = await deferToThread(wire.device.shell2, line, v2=True)
    assert (result.returncode, result.stdout, result.stderr) == (3, "out\n", "err\n")


@pytest.mark.parametrize("service", [["exec-out"], ["shell", "-x"]])
async def test_the_older_services_merge_the_streams_and_lose_the_status(wire, service):
    finished = await wire.adb(*service, "echo out; echo err >&2; exit 3")
    assert finished == Finished(0, b"out\nerr\n", b"")


async def test_a_dump_reaches_the_terminal_only_where_there_is_one(wire):
    with_terminal = await wire.adb("exec-out", "uiautomator dump /dev/tty")
    without = await wire.adb("shell", "uiautomator dump /dev/tty")
    assert with_terminal.stdout.endswith(b"</hierarchy>UI hierchary dumped to: /dev/tty\n")
    assert without == Finished(0, b"UI hierchary dumped to: /dev/tty\n", b"")


async def test_output_of_many_packets_arrives_whole(wire):
    wire.phone.files["/sdcard/big"] = data = os.urandom(3_500_000)
    assert (await wire.adb("exec-out", "cat /sdcard/big")).stdout == data
    assert (await wire.adb("shell", "cat /sdcard/big")).stdout == data


async def test_a_screenshot_has_the_size_of_the_screen_as_it_is_turned(wire):
    assert (await deferToThread(wire.device.screenshot, error_ok=False)).size == (1080, 2400)
    wire.phone.rotate()
    png = (await wire.adb("exec-out", "screencap -p")).stdout
    assert Image.open(io.BytesIO(png)).size == (2400, 1080)


async def test_lunch_can_be_ordered_twice_with_adbutils(wire):
    def order():
        wire.device.keyevent("HOME")
        wire.device.app_start("com.dinely.app")
        for label in ("Orders", "Reorder · Chicken rice bowl", "Cart · 1", "Place order · $12.80"):
            tree = parse_dump(wire.device.shell("uiautomator dump /dev/tty"))
            wire.device.shell(f"input tap {center(find(tree, label))}")
        return wire.device.shell("uiautomator dump && cat /sdcard/window_dump.xml")

    for count in (1, 2):
        assert 'text="Order placed"' in await deferToThread(order)
        assert wire.phone.activations("Place order") == count
    assert [order.total for order in wire.phone.dinely.orders] == [1280, 1280]


async def test_adbutils_understands_what_the_phone_says_about_itself(wire):
    wire.phone.open("com.dinely.app")
    wire.phone.rotate()
    device = wire.device
    assert (await deferToThread(device.app_current)).package == "com.dinely.app"
    assert await deferToThread(device.rotation) == 1
    assert await deferToThread(device.window_size) == (2400, 1080)
    assert (await deferToThread(device.battery)).level == 82
    assert await deferToThread(device.is_screen_on)
    assert "com.dinely.app" in await deferToThread(device.list_packages)


async def test_a_service_that_the_phone_lacks_is_refused(wire):
    with pytest.raises(adbutils.AdbError, match="closed"):
        await deferToThread(wire.device.create_connection, "localabstract", "nobody")


async def test_an_unplugged_phone_cuts_its_commands_and_comes_back_when_plugged(wire):
    wire.phone.faults.hang.arm("sleep")
    hanging = deferToThread(wire.device.shell, "sleep 1; echo late")
    await until(lambda: wire.phone.commands)
    wire.phone.unplug()
    assert await hanging == ""
    await wire.becomes("absent", "offline")
    assert (await wire.adb("shell", "true")).status == 1

    wire.phone.plug()
    await wire.becomes("device")
    assert await deferToThread(wire.device.shell, "echo back") == "back"


async def test_an_unauthorized_phone_runs_nothing_until_it_is_authorized(wire):
    wire.phone.authorized = False
    await wire.becomes("unauthorized")
    assert b"device unauthorized" in (await wire.adb("shell", "true")).stderr
    assert wire.phone.commands == []

    wire.phone.authorized = True
    await wire.becomes("device")
    assert (await wire.adb("shell", "true")).status == 0


async def test_a_tracker_hears_of_the_phone_leaving(wire):
    events = wire.client.track_devices()
    arrived = await deferToThread(next, events)
    wire.phone.unplug()
    left = await deferToThread(next, events)
    events.close()
    assert [(e.serial, e.present) for e in (arrived, left)] == [
        (wire.serial, True),
        (wire.serial, False),
    ]


async def test_a_dripping_command_blocks_no_other_and_ends_with_its_client(wire):
    wire.phone.faults.drip.arm("uiautomator")
    dripping = await deferToThread(wire.device.open_shell, "uiautomator dump")
    assert await deferToThread(dripping.read, 2) == b"  "
    assert await deferToThread(wire.device.shell, "echo other") == "other"
    timers = len(reactor.getDelayedCalls())
    dripping.close()
    await until(lambda: len(reactor.getDelayedCalls()) < timers)


@pytest.mark.parametrize(("fault", "taps"), [("drop_before_input", 0), ("drop_during_input", 1)])
async def test_a_dropped_input_gets_no_answer_whether_or_not_it_landed(wire, fault, taps):
    getattr(wire.phone.faults, fault).arm(times=1)
    assert await deferToThread(wire.device.shell, "input tap 5 5; echo done") == ""
    assert len(wire.phone.touches) == taps
    assert await deferToThread(wire.device.shell, "input tap 5 5; echo done") == "done"


async def test_a_dropped_read_delivers_half_and_can_take_the_phone_with_it(wire):
    wire.phone.faults.drop_during_read.arm(times=1)
    wire.phone.faults.unplug_on_drop = True
    half = await deferToThread(wire.device.shell, "uiautomator dump /dev/tty")
    assert half.startswith("<?xml")
    assert "</hierarchy>" not in half
    await wire.becomes("absent", "offline")


async def test_a_phone_can_leave_just_after_answering_an_input(wire):
    wire.phone.faults.unplug_after_input.arm(times=1)
    assert await wire.adb("shell", "input tap 5 5; echo done") == Finished(0, b"done\n", b"")
    assert len(wire.phone.touches) == 1
    await wire.becomes("absent", "offline")


async def test_a_phone_is_found_again_after_the_server_restarts(adb_server, phone):
    adb_server.stop()
    assert (await adb_server.adb("devices")).status == 1
    adb_server.start()
    await adb_server.connect(phone)
    assert (await adb_server.adb("shell", "getprop ro.serialno")).stdout == b"SIM1\n"


async def test_a_phone_can_be_unauthorized_from_the_start(adb_server):
    phone = SimulatedPhone(reactor)
    phone.authorized = False
    serial = await adb_server.connect(phone)
    phone.authorized = True
    await adb_server.listed(serial, "device")


async def test_the_host_tells_phones_apart_by_any_serial_or_by_transport_id(host):
    odd = "adb-SIM2-abc (2)._adb-tls-connect._tcp:5555"
    env = host(SimulatedPhone(reactor), SimulatedPhone(reactor, serial=odd, name="Spare"))
    ask = ("shell", "getprop ro.product.model")
    assert (await run_adb(env, "-s", odd, *ask)).stdout == b"Spare\n"
    assert (await run_adb(env, "-t", "1", *ask)).stdout == b"Pixel 9\n"
    assert b"more than one device" in (await run_adb(env, *ask)).stderr
    assert b"device 'SIM9' not found" in (await run_adb(env, "-s", "SIM9", *ask)).stderr


async def test_the_host_ends_a_wait_when_the_phone_is_plugged(host):
    phone = SimulatedPhone(reactor)
    phone.unplug()
    reactor.callLater(0.3, phone.plug)
    assert (await run_adb(host(phone), "wait-for-device")).status == 0
    assert phone.plugged
