import pytest
from twisted.internet import error
from twisted.internet.defer import CancelledError, Deferred
from twisted.internet.protocol import Factory, Protocol
from twisted.logger import capturedLogs
from twisted.web.server import Site
from twisted.web.static import Data

from pinky.drivers.ios.attaching import usbmux
from pinky.drivers.ios.attaching.usbmux import BadUsbmuxd, NotAttached, NoUsbmuxd, Ports, Usbmux
from pinky.model.errors import PinkyError
from tests.support.iphone import iphone, usbmuxd
from tests.support.loop import reactor, until

__all__ = ["iphone", "usbmuxd"]


def saying(data):
    class Speaker(Protocol):
        def connectionMade(self):
            self.transport.write(data)

    return Factory.forProtocol(Speaker)


class Listener(Protocol):
    heard = b""

    def dataReceived(self, data):
        self.heard += data


@pytest.fixture
def client(usbmuxd):
    return Usbmux(reactor, usbmux.address_from_environment())


async def test_a_connection_leaves_no_line_in_the_log(client):
    """WebDriverAgent takes two for each request."""
    with capturedLogs() as events:
        await client.attachments()

    assert [each["log_format"] for each in events if "factory" in each] == []


async def test_each_link_is_told_of_as_it_comes_and_goes(client, iphone):
    seen = []
    listening = Deferred.fromCoroutine(client.listen(seen.append))
    iphone.on_wifi = True
    await until(lambda: len(seen) == 3)
    iphone.unplug()
    await until(lambda: len(seen) == 4)
    listening.cancel()

    assert [[link.wireless for link in it] for it in seen] == [[], [False], [False, True], [True]]
    assert {link.udid for it in seen for link in it} == {iphone.udid}
    with pytest.raises(CancelledError):
        await listening


async def test_treq_reaches_a_port_of_the_phone(client, iphone):
    page = Data(b"hello", "text/plain")
    page.isLeaf = True
    iphone.ports[8080] = Site(page, timeout=None)
    response = await Ports(client, iphone.udid).http().get("http://localhost:8080/")
    assert await response.content() == b"hello"


async def test_what_a_port_says_first_is_not_lost(client, iphone):
    iphone.ports[7] = saying(b"I speak first.")
    endpoint = Ports(client, iphone.udid).endpoint(7)
    listener = await endpoint.connect(Factory.forProtocol(Listener))
    await until(lambda: listener.heard == b"I speak first.")


async def test_a_closed_port_and_a_missing_phone_are_told_apart(client, iphone):
    with pytest.raises(error.ConnectionRefusedError):
        await client.connect(iphone.udid, 7, Factory.forProtocol(Listener))
    iphone.unplug()
    with pytest.raises(NotAttached):
        await client.connect(iphone.udid, 7, Factory.forProtocol(Listener))


async def test_a_unix_socket_serves_as_well(usbmuxd, iphone, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A socket's path is short.
    with pytest.raises(NoUsbmuxd):
        await Usbmux(reactor, "mux").attachments()
    listener = reactor.listenUNIX("mux", usbmuxd.daemon)
    [link] = await Usbmux(reactor, "UNIX:mux").attachments()
    await listener.stopListening()
    assert link.udid == iphone.udid


@pytest.mark.parametrize(
    "answer", [b"", b"HTTP/1.1 400 Bad Request\r\n\r\n", b"\x14" + bytes(15) + b"junk"]
)
async def test_something_else_at_the_address_is_named(answer):
    listener = reactor.listenTCP(0, saying(answer), interface="127.0.0.1")
    address = f"127.0.0.1:{listener.getHost().port}"
    with pytest.raises(BadUsbmuxd):
        await Usbmux(reactor, address, deadline=30 if answer else 0.05).attachments()
    await listener.stopListening()


@pytest.mark.parametrize("address", [":1", "127.0.0.1:", "127.0.0.1:70000", "127.0.0.1:x"])
def test_a_bad_address_is_refused(address):
    with pytest.raises(PinkyError, match="USBMUXD_SOCKET_ADDRESS must be"):
        Usbmux(reactor, address)
