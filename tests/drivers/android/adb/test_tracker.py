import pytest
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from pinky.drivers.android.adb.tracker import Tracker, Transport, parse_transports

DETAILS = "product:tokay model:Pixel_9 device:tokay"
NO_PERMISSIONS = "no permissions (missing udev rules?); see [http://developer.android.com/x.html]"


@pytest.mark.parametrize(
    "serial, state, rest, wireless",
    [
        ("4A111FDAQ000Z", "device", f" usb:1-4.2 {DETAILS}", False),
        ("4A111FDAQ000Z", "device", f" 1-4.2 {DETAILS}", False),
        ("4A111FDAQ000Z", "unauthorized", " usb:336592896X", False),
        ("4A111FDAQ000Z", "recovery", " product:a b model:c device:d e", False),
        ("(no serial number)", NO_PERMISSIONS, " usb:1-4", False),
        ("emulator-5554", "offline", "", False),
        ("10.0.0.7:41002", "device", f" {DETAILS}", True),
        ("[fe80::1]:5555", "connecting", "", True),
        ("adb-SIM1-abc (2)._adb-tls-connect._tcp", "device", f" {DETAILS}", True),
        ("my offline device (2)._adb-tls-connect._tcp.", "device", "", True),
    ],
)
def test_a_line_keeps_its_serial_and_state_whole(serial, state, rest, wireless):
    [transport] = parse_transports(f"{serial:22} {state}{rest} transport_id:12\n")
    assert transport == Transport(id=12, serial=serial, state=state)
    assert transport.wireless is wireless


def connected():
    clock, lists = Clock(), []
    tracker = Tracker(clock, 20, lists.append)
    tracker.makeConnection(StringTransport())
    return clock, tracker, lists


@pytest.mark.parametrize("step", [1, 7, 1000])
def test_lists_arrive_whole_however_the_bytes_are_split(step):
    clock, tracker, lists = connected()
    line = "téléphone device transport_id:3\n".encode()
    stream = b"OKAY0000%04x%s0000" % (len(line), line)
    for start in range(0, len(stream), step):
        tracker.dataReceived(stream[start : start + step])
    assert lists == [[], [Transport(id=3, serial="téléphone", state="device")], []]
    assert clock.getDelayedCalls() == []


@pytest.mark.parametrize("reply", [b"HTTP/1.1 400", b"FAIL0004nope", b"OKAY-001", b"0000"])
def test_anything_but_adb_is_hung_up_on(reply):
    _, tracker, lists = connected()
    tracker.dataReceived(reply)
    assert (tracker.transport.disconnecting, lists) == (True, [])


def test_a_server_that_never_answers_is_hung_up_on():
    clock, tracker, _ = connected()
    clock.advance(19)
    assert not tracker.transport.disconnecting
    clock.advance(1)
    assert tracker.transport.disconnecting
