"""The real worker and pymobiledevice3, pairing and tunnelling over loopback."""

import stat

import pytest
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock

from pinky.drivers.ios.attaching import advice, pin_offer
from pinky.drivers.ios.attaching.pin_offer import PinOffer
from pinky.drivers.ios.pipe.wifi_terms import RECORD
from pinky.gateway.signals import Chores
from pinky.model.errors import PinkyError
from pinky.model.geometry import Point
from pinky.model.inputs import Tap
from pinky.model.phones import Duty, Preferences
from pinky.simulator.iphone.tunnel.network import Network
from tests.drivers.ios import apple
from tests.drivers.ios.air import Air
from tests.drivers.ios.test_discovery import PATIENCE, WIRELESS, gateway
from tests.support.iphone import wda_iphone
from tests.support.loop import until, wait

__all__ = ["gateway"]


@pytest.fixture
def phone():
    phone = wda_iphone()
    phone.runner.stop()
    apple.Apple(phone)
    return phone


@pytest.fixture
def air(phone, tmp_path):
    air = Air(phone, tmp_path)
    yield air
    wait(air.stop())


async def test_a_phone_paired_by_cable_works_without_it(phone, air, gateway, tmp_path):
    pairing, address = gateway.service.pairing, f"127.0.0.1:{air.port}"
    gateway.usbmuxd.add(phone)
    mark = (await gateway.driver(phone)).gear.identity.mark
    with pytest.raises(PinkyError, match="No iPhone that is in use is paired"):
        await pairing.connect(address)
    for _ in range(2):
        assert "give its address" in await pairing.connect(phone.udid)
    hosts = phone.lockdown.pairings.hosts
    assert len(hosts) == 1
    record = tmp_path / "iphones" / phone.udid / RECORD
    assert stat.S_IMODE(record.stat().st_mode) == 0o600

    air.announce()
    phone.unplug()
    await until(lambda: gateway.escort(phone).next_step == advice.OFFLINE, PATIENCE)
    assert phone.udid not in gateway.phones  # Bonjour is off.
    forgotten = hosts.popitem()
    with pytest.raises(PinkyError, match="No paired iPhone answers there"):
        await pairing.connect(address)
    hosts.update([forgotten])
    await pairing.connect(address)
    driver = await gateway.driver(phone)
    assert driver.gear.identity.mark == mark
    details = await driver.details()
    assert (details.connection, details.model) == ("wifi", "iPhone 14")

    driver.engage(Duty.WORKING)
    assert (await driver.read()).tree
    assert phone.runner.environment["USE_IP"] == str(Network.address)
    await driver.send(Tap(Point(9, 9)))
    assert len(phone.touches) == 1
    assert await driver.mirror.capture()
    assert (await gateway.escort(phone).worker.call("logs.read", bundle_id="a", program="b"))["now"]
    driver.engage(Duty.NONE)
    await until(lambda: not phone.runner.running)

    started = phone.lockdown.started
    air.drop()
    started.clear()
    await until(lambda: gateway.escort(phone).nudge() or started, PATIENCE)  # It digs anew.

    phone.plug()
    await until(lambda: gateway.escort(phone).listed)
    assert (await (await gateway.driver(phone)).details()).connection == "usb"

    await gateway.service.stopService()
    phone.unplug()
    pairing.paired.clear()  # As in a new process.
    gateway.service.startService()
    assert (await (await gateway.driver(phone)).details()).connection == "wifi"

    gateway.chosen = Preferences(removed=True)
    await gateway.service.part_with(phone.udid)
    assert phone.lockdown.values[WIRELESS]["EnableWifiConnections"] is False
    assert (gateway.service.escorts, list((tmp_path / "iphones").iterdir())) == ({}, [])


async def test_with_bonjour_off_nothing_listens_for_a_phone(gateway):
    with pytest.raises(PinkyError, match="ADB_MDNS=0"):
        gateway.service.pairing.offer()
    with pytest.raises(PinkyError, match="not waiting"):
        await gateway.service.pairing.await_scan(0)


class IdleWorker:
    stopped = False

    def stream(self, op, on_item):
        return Deferred()

    async def stop(self):
        self.stopped = True


@pytest.mark.parametrize(
    ("asked", "lasts", "why"),
    [(5, 5 + pin_offer.GRACE, "not waiting"), (900, pin_offer.LIFETIME, "in time")],
)
async def test_an_offer_ends_when_nobody_waits_for_it_or_its_time_is_up(asked, lasts, why):
    clock, worker = Clock(), IdleWorker()
    offer = PinOffer(clock, Chores(clock), worker, pytest.fail)
    Deferred.fromCoroutine(offer.outcome(asked)).addErrback(lambda it: it.trap(PinkyError))

    clock.pump([1] * int(lasts - 1))
    assert not worker.stopped
    clock.advance(1)

    assert worker.stopped
    with pytest.raises(PinkyError, match=why):
        await offer.outcome(0)
