import pytest
from hypothesis import given
from hypothesis import strategies as st
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from pinky.simulator import SimulatedPhone, adb_host_factory, adbd_factory
from pinky.simulator.adb.codecs import MAX_PAYLOAD, Packet, PacketDecoder, ProtocolError

words = st.integers(0, 2**32 - 1)
packets = st.builds(Packet, st.sampled_from([b"OPEN", b"WRTE"]), words, words, st.binary())


def connected(factory):
    protocol, transport = factory.buildProtocol(None), StringTransport()
    transport.setTcpNoDelay = lambda enabled: None
    transport.loseWriteConnection = transport.loseConnection
    protocol.makeConnection(transport)
    return protocol, transport


@given(st.lists(packets, max_size=4), st.integers(1, 60))
def test_packets_survive_being_cut_anywhere(sent, size):
    data, decoder = b"".join(packet.encode() for packet in sent), PacketDecoder()
    pieces = (data[start : start + size] for start in range(0, len(data), size))
    assert [packet for piece in pieces for packet in decoder.feed(piece)] == sent


def test_an_oversized_packet_is_refused_from_its_header():
    header = Packet(b"WRTE", 1, 1, bytes(MAX_PAYLOAD + 1)).encode()[:24]
    with pytest.raises(ProtocolError, match="1 MiB"):
        PacketDecoder().feed(header)


def test_the_phone_sends_no_more_until_a_write_is_acknowledged():
    adbd, transport = connected(adbd_factory(SimulatedPhone(Clock())))

    def exchange(*fields):
        transport.clear()
        adbd.dataReceived(Packet(*fields).encode())
        return [(each.command, each.payload) for each in PacketDecoder().feed(transport.value())]

    exchange(b"CNXN", 0x01000001, 4, b"host::")
    assert exchange(b"OPEN", 9, 0, b"exec:echo hello\0") == [(b"OKAY", b""), (b"WRTE", b"hell")]
    assert exchange(b"WRTE", 9, 1, b"typed") == [(b"OKAY", b"")]
    assert exchange(b"OKAY", 9, 1) == [(b"WRTE", b"o\n")]
    assert exchange(b"OKAY", 9, 1) == [(b"CLSE", b"")]


def test_adbd_hangs_up_on_another_protocol():
    adbd, transport = connected(adbd_factory(SimulatedPhone(Clock())))
    adbd.dataReceived(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
    assert transport.disconnecting
    assert transport.value() == b""


def test_the_host_says_what_is_wrong_with_another_protocol():
    host, transport = connected(adb_host_factory([]))
    host.dataReceived(b"GET / HTTP/1.1\r\n")
    assert transport.value().startswith(b"FAIL")
    assert b"four hex digits" in transport.value()
    assert transport.disconnecting


def test_the_host_takes_requests_a_byte_at_a_time():
    host, transport = connected(adb_host_factory([SimulatedPhone(Clock())]))
    for byte in b"0013host:transport:SIM1000cexec:echo hi":
        host.dataReceived(bytes([byte]))
    assert transport.value() == b"OKAYOKAYhi\n"
