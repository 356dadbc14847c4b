"""The real worker and pymobiledevice3. A worker is slow to start, so each test is a long story."""

import os
import signal
import stat

import pytest
from twisted.internet.defer import Deferred

from pinky.drivers.ios.attaching import advice, extra
from pinky.drivers.ios.attaching.discovery import IosPhones
from pinky.drivers.ios.kit import Kit, Pace
from pinky.model.errors import PinkyError, Status
from pinky.model.geometry import Point
from pinky.model.inputs import Key, Press, Tap
from pinky.model.phones import Duty, PhoneState, Preferences
from pinky.simulator.iphone.lockdown import session
from pinky.simulator.iphone.tunnel.network import Network
from tests.drivers.ios import apple
from tests.drivers.refusals import refused
from tests.drivers.watcher import Watcher
from tests.support.iphone import (
    UsbmuxdServer,
    coredevice_iphone,
    forked_workers,
    full_iphone,
    wda_iphone,
)
from tests.support.loop import reactor, until, wait

PACE = Pace(setup=0.1, retry=0.1, start=60)
PATIENCE = 60
WIRELESS = "com.apple.mobile.wireless_lockdown"


class Gateway(Watcher):
    def __init__(self, folder, undo):
        super().__init__()
        self.usbmuxd, self.chosen = UsbmuxdServer(), Preferences()
        kit = Kit(
            folder=folder,
            undo=undo,
            preferences=lambda _: self.chosen,
            command=apple.command,
            pace=PACE,
        )
        self.service = IosPhones(reactor, self, kit, self.usbmuxd.address)

    async def advises(self, phone, step):
        def advised():
            told = self.phones.get(phone.udid)
            return told and told.advice.startswith(step) and told.state is PhoneState.NEEDS_SETUP

        await until(advised, PATIENCE)
        assert self.drivers[phone.udid] is None

    async def driver(self, phone):
        driver = await until(lambda: self.drivers.get(phone.udid), PATIENCE)
        driver.prefer(self.chosen)
        return driver

    def escort(self, phone):
        return self.service.escorts[phone.udid]


@pytest.fixture
def gateway(tmp_path, undo):
    gateway = Gateway(tmp_path / "iphones", undo)
    with forked_workers():
        gateway.service.startService()
        yield gateway
        wait(gateway.service.stopService())
    wait(gateway.usbmuxd.stop())


def by_name(checks):
    return {check.name: check.health for check in checks}


async def test_a_new_phone_is_led_through_each_step_and_left_as_found(
    gateway, tmp_path, monkeypatch
):
    phone = wda_iphone(version="16.7", runner=False)
    servers, lockdown = apple.Apple(phone), phone.lockdown
    phone.authorized = lockdown.developer_mode = lockdown.image_mounted = False
    phone.pin = "1234"
    phone.lock()
    gateway.usbmuxd.add(phone)
    await gateway.advises(phone, advice.LOCKED)
    phone.unlock()
    await gateway.advises(phone, advice.TRUST)
    with monkeypatch.context() as patch:
        patch.setattr(lockdown.trust, "pair", lambda host: "MCProtected")
        await gateway.advises(phone, advice.MANAGED)
    lockdown.trust.deny()
    await gateway.advises(phone, advice.DENIED)
    lockdown.trust.allow()
    await gateway.advises(phone, advice.DEVELOPER_MODE)
    assert lockdown.developer_mode_revealed
    [record] = (tmp_path / "iphones" / phone.udid).rglob("*.plist")
    assert stat.S_IMODE(record.stat().st_mode) == 0o600

    lockdown.developer_mode = True
    await gateway.advises(phone, advice.IMAGE)
    await gateway.service.examine(fix=False)
    assert servers.asked == []
    servers.online = False
    await gateway.service.provide()
    await gateway.advises(phone, advice.NOT_MOUNTED)
    servers.online = True
    await gateway.service.examine(fix=True)
    await gateway.advises(phone, advice.NO_RUNNER)

    phone.runner.install()
    phone.runner.offload()
    await gateway.advises(phone, advice.OFFLOADED)
    phone.runner.offloaded, phone.runner.expired = False, True
    await gateway.advises(phone, advice.EXPIRED)
    phone.runner.install()
    driver = await gateway.driver(phone)
    assert servers.asked == ["mount", "mount"]

    servers.ui_automation = False
    assert await refused(driver.read(), Status.DEVICE_NEEDS_SETUP) == advice.UI_AUTOMATION
    await gateway.advises(phone, advice.UI_AUTOMATION)
    servers.ui_automation = True
    driver = await gateway.driver(phone)
    await until(lambda: not phone.runner.running)

    driver.engage(Duty.WORKING)
    assert (await driver.read()).tree
    assert servers.asked[-2:] == ["kill", "run"]
    assert phone.runner.environment["USE_IP"] == "127.0.0.1"
    told = gateway.phones[phone.udid]
    assert (told.backend, told.backend_reason) == ("webdriveragent", "CoreDevice needs iOS 27.")

    starts = phone.runner.starts
    phone.runner.stop()  # It crashes.
    await refused(driver.screenshot(), Status.DEVICE_OFFLINE)
    await refused(driver.send(Tap(Point(9, 9))), Status.STALE)
    assert (phone.runner.starts, phone.touches) == (starts + 1, [])
    driver.engage(Duty.NONE)
    await until(lambda: not phone.runner.running)

    lockdown.image_mounted = False  # As after a restart. The person has asked for it before.
    gateway.escort(phone).nudge()
    await until(lambda: lockdown.image_mounted)
    await gateway.driver(phone)

    assert "usbmuxd must find it" in await gateway.service.pairing.connect(phone.udid)
    assert lockdown.values[WIRELESS]["EnableWifiConnections"] is True
    gateway.chosen = Preferences(removed=True)
    await gateway.service.part_with(phone.udid)
    assert lockdown.values[WIRELESS]["EnableWifiConnections"] is False
    assert gateway.escort(phone).worker.pid is None
    assert list((tmp_path / "iphones").iterdir()) == []


async def test_a_dead_worker_and_a_pulled_cable_are_named_and_the_other_phone_goes_on(gateway):
    phone = gateway.usbmuxd.add(coredevice_iphone())
    other = gateway.usbmuxd.add(wda_iphone(udid="00008110-00000000000000B2"))
    driver, others = await gateway.driver(phone), await gateway.driver(other)
    assert phone.coredevice.streams_started == 0
    driver.engage(Duty.WORKING)
    await driver.mirror.capture()

    worker = gateway.escort(phone).worker
    os.kill(worker.pid, signal.SIGSTOP)
    in_flight = Deferred.fromCoroutine(driver.apps())
    os.kill(worker.pid, signal.SIGKILL)
    await refused(in_flight, Status.DEVICE_OFFLINE)
    assert (await others.read()).tree
    await driver.mirror.capture()
    assert gateway.drivers[phone.udid] is driver

    other.on_wifi = True
    other.unplug()
    await until(lambda: others.gear.wireless)
    details = await others.details()
    assert (details.connection, details.battery.charging) == ("wifi", False)

    phone.unplug()
    await until(lambda: phone.udid not in gateway.phones)
    await refused(driver.send(Press(Key.HOME)), Status.DEVICE_OFFLINE)
    await until(lambda: worker.pid is None)
    assert await others.apps()
    phone.plug()
    assert await (await gateway.driver(phone)).apps()
    assert [state for udid, state in gateway.events if udid == other.udid] == [PhoneState.READY]


async def test_usbmuxds_wifi_reaches_the_runner_by_the_tunnel_or_asks_for_the_cable(gateway):
    phone, old = wda_iphone(), wda_iphone(version="16.7", udid="00008110-00000000000000B2")
    for each in (phone, old):
        apple.Apple(each)
        each.runner.stop()
        each.on_wifi = True
        each.unplug()
        gateway.usbmuxd.add(each)
    driver = await gateway.driver(phone)
    assert (await driver.read()).tree
    assert phone.runner.environment["USE_IP"] == str(Network.address)

    await gateway.advises(old, advice.RUNNER_NEEDS_CABLE)
    assert old.runner.starts == 0
    old.plug()
    assert (await (await gateway.driver(old)).read()).tree


async def test_a_tap_that_waited_through_a_stop_is_not_sent_for_the_next_task(gateway):
    phone = gateway.usbmuxd.add(wda_iphone())
    servers = apple.Apple(phone)
    phone.runner.stop()
    servers.slow = True
    driver = await gateway.driver(phone)

    driver.engage(Duty.WORKING)
    await until(lambda: "run" in servers.asked, PATIENCE)
    driver.engage(Duty.NONE)
    await until(lambda: servers.asked[-1] == "kill", PATIENCE)  # The start is called off.

    driver.engage(Duty.WORKING)
    tap = Deferred.fromCoroutine(driver.send(Tap(Point(9, 9))))
    await until(lambda: servers.asked.count("run") == 2, PATIENCE)
    driver.engage(Duty.NONE)
    driver.engage(Duty.WORKING)
    phone.runner.start()
    await refused(tap, Status.STALE)
    assert (await driver.read()).tree
    assert phone.touches == []


async def test_an_apple_tv_is_not_asked_for_its_trust(gateway, monkeypatch):
    phone = wda_iphone(version="14.7")
    phone.authorized = False
    values = session.public_values(phone) | {"DeviceClass": "AppleTV"}
    monkeypatch.setattr(session, "public_values", lambda phone: values)
    gateway.usbmuxd.add(phone)
    await gateway.advises(phone, advice.NOT_AN_IPHONE)
    assert not phone.lockdown.trust.asking

    values["DeviceClass"] = "iPhone"
    await gateway.advises(phone, advice.TOO_OLD)
    values["ProductVersion"] = "17.3.1"
    await gateway.advises(phone, advice.NO_TUNNEL)


def test_a_phone_whose_setup_is_left_undone_is_looked_at_less_often():
    assert [Pace().next_look(waited) for waited in (0, 120, 300, 86400)] == [2, 2, 5, 10]


async def test_the_doctor_tries_each_thing_and_what_an_iphone_lacks_is_unsupported(gateway):
    phone = full_iphone()
    apple.Apple(phone)
    phone.lockdown.image_mounted = False
    gateway.usbmuxd.add(phone)
    await gateway.advises(phone, advice.IMAGE)
    await gateway.service.examine(fix=True)  # Its services must show in the tunnel afterwards.
    driver = await gateway.driver(phone)
    checks = by_name(await driver.mirror.examine(fix=False))
    assert checks.pop("webdriveragent") == "limited"  # Pinky did not start it.
    assert checks == dict.fromkeys(
        [
            *("connection", "trust", "developer_mode", "disk_image", "tunnel", "runner"),
            *("coredevice", "screen", "screenshot", "input"),
        ],
        "ok",
    )
    assert gateway.phones[phone.udid].backend == "coredevice+webdriveragent"

    await refused(driver.files.listing(), Status.UNSUPPORTED)
    await refused(driver.send(Press(Key.RECENTS)), Status.UNSUPPORTED)
    with pytest.raises(PinkyError, match="sound"):
        driver.mirror.listen(None)
    driver.prefer(Preferences(background=True))
    assert "no background mode" in gateway.phones[phone.udid].fallbacks[0]

    phone.lockdown.developer_mode = False
    last = (await driver.mirror.examine(fix=False))[-1]
    assert (last.name, last.health, last.fix) == ("developer_mode", "broken", advice.DEVELOPER_MODE)
    await gateway.service.stopService()
    await until(lambda: not phone.coredevice.stream)  # With the tunnel, as no service answers now.
    assert phone.runner.running


async def test_without_the_extra_a_phone_says_what_to_install(gateway, monkeypatch):
    monkeypatch.setattr(extra, "installed", lambda: False)
    assert by_name(await gateway.service.examine(fix=False))["ios_extra"] == "skipped"
    phone = gateway.usbmuxd.add(wda_iphone())
    await gateway.advises(phone, advice.NO_EXTRA)
    assert by_name(await gateway.service.provide()) == {"usbmuxd": "ok", "ios_extra": "broken"}
    await refused(gateway.service.pairing.connect(phone.udid), Status.DEVICE_NEEDS_SETUP)


async def test_a_removed_phone_is_asked_nothing_even_when_usbmuxd_restarts(gateway):
    gateway.chosen = Preferences(removed=True)
    phone = gateway.usbmuxd.add(wda_iphone())
    await until(lambda: gateway.events)
    gateway.usbmuxd.daemon.hang_up()
    await until(lambda: len(gateway.events) == 3)

    assert [state for _, state in gateway.events] == ["offline", "detached", "offline"]
    await refused(gateway.service.pairing.connect(phone.udid), Status.DEVICE_PAUSED)
    assert gateway.escort(phone).worker.pid is None


async def test_a_machine_without_usbmuxd_is_not_nagged(tmp_path, undo):
    watcher = Watcher()
    service = IosPhones(reactor, watcher, Kit(folder=tmp_path, undo=undo), str(tmp_path / "none"))
    service.startService()
    checks = await service.examine(fix=True)
    assert await service.provide() == []
    with pytest.raises(PinkyError, match="Plug it in"):
        await service.pairing.connect("00008110-00000000000000B2")
    await service.stopService()

    assert (by_name(checks), watcher.events) == ({"usbmuxd": "skipped", "ios_extra": "ok"}, [])
