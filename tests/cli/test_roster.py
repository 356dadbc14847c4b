import re

import pytest

from pinky.simulator import adb_host_factory
from pinky.simulator.adb.network import Network
from tests.cli.running import begin, fails_with, finish
from tests.support.fast import fast_flags
from tests.support.gateway import Gateway
from tests.support.loop import wait_aio

pytestmark = pytest.mark.aio


@pytest.fixture
def network():
    return Network()


@pytest.fixture
def cableless(tmp_path, reactor, network):
    adb = reactor.listenTCP(0, adb_host_factory([], network=network), interface="127.0.0.1")
    gateway = Gateway(tmp_path, adb.getHost().port)
    yield wait_aio(gateway.start(phones=0))
    wait_aio(gateway.stop())
    adb.stopListening()


def scan(lines):
    """What a camera reads off white ink on black."""
    cv2, numpy = pytest.importorskip("cv2"), pytest.importorskip("numpy")
    drawn = [re.fullmatch(r"\x1b\[38;5;231m\x1b\[48;5;16m(.*)\x1b\[0m\n", line) for line in lines]
    rows = [[char in half for char in line[1]] for line in drawn for half in ("█▀", "█▄")]
    pixels = (numpy.array(rows, numpy.uint8) * 255).repeat(8, 0).repeat(8, 1)
    return cv2.QRCodeDetectorAruco().detectAndDecode(pixels)[0]


async def test_add_says_how_to_plug_a_phone_in_waits_for_it_and_checks_it(unstarted, phone):
    phone.unplug()
    phone.scrcpy.encoder_limit = 800
    gateway = await unstarted.start(*fast_flags(unstarted), phones=0)

    adding = await begin(gateway, "phones", "add", "--json")
    assert b"USB debugging" in await adding.stderr.readline()
    phone.plug()

    checks = {each["name"]: each["health"] for each in (await finish(adding)).json["checks"]}
    assert (checks["scrcpy_server"], checks["screen"], checks["video"]) == ("ok", "ok", "ok")


async def test_a_phone_is_renamed_set_paused_and_removed(gateway):
    async def phones(*arguments):
        ran = await gateway.cli("phones", *arguments)
        assert ran.status == 0, ran.err
        return ran.out

    await phones("rename", "SIM1", "Desk: left")
    await phones("set", "SIM1", "--stay-awake", "on")
    await phones("disconnect", "SIM1")
    assert await phones("list") == "SIM1  Desk: left  disconnected  adb  stays awake\n"
    await phones("connect", "desk: left")
    await gateway.phones_are("ready")
    await phones("remove", "SIM1")
    await gateway.phones_are()

    log = [re.split("  +", line)[2] for line in (await phones("log")).splitlines()]
    assert log == ["removed", "connected", "disconnected"]


async def test_a_pin_comes_from_standard_input_and_never_from_an_argument(
    unstarted, phone, tmp_path
):
    (key := tmp_path / "key").write_text("a key file that is long enough to be one: 0123456789")
    gateway = await unstarted.start(f"--secrets-key-file={key}")
    phone.pin, phone.auto_confirm_pin = "739146", True
    phone.lock()

    slip = await gateway.cli("phones", "pin", "SIM1", "--pin=739146")
    fails_with(slip, "never an argument")
    assert "739146" not in slip.err
    fails_with(await gateway.cli("phones", "unlock", "SIM1", "--ask"), "No PIN came")
    saved = await finish(await begin(gateway, "phones", "pin", "SIM1", "--json"), b"739146\r\n")

    assert saved.json == (await gateway.cli("phones", "unlock", "SIM1", "--json")).json == {}
    assert phone.foreground == "com.google.android.apps.nexuslauncher"


async def test_a_phone_pairs_by_the_qr_code_in_the_terminal(cableless, network, phone):
    wifi = network.join(phone)
    wifi.turn_on()
    pairing, lines = await begin(cableless, "phones", "pair", "--json"), []
    try:
        while (line := (await pairing.stderr.readline()).decode()).startswith("\x1b"):
            lines.append(line)
        wifi.scan(scan(lines))
    except BaseException:
        pairing.kill()
        raise

    assert (await finish(pairing)).json == {"device": "SIM1", "ready": True}


async def test_a_phone_pairs_by_its_code_and_is_reached_by_address(cableless, network, phone):
    wifi = network.join(phone)
    wifi.turn_on()

    assert "Paired with SIM1" in (await cableless.cli("phones", "pair", *wifi.show_code())).out
    wifi.advertised = False
    wifi.turn_off()
    await cableless.phones_are("offline")
    assert (await cableless.cli("phones", "connect", wifi.turn_on(), "--json")).json == {}
    await cableless.phones_are("ready")


async def test_status_tells_who_has_a_phone_and_a_note_reaches_its_agent(gateway):
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="A test")
        assert (await gateway.cli("take-over", "SIM1", "--json")).json == {}
        waiting = agent.begin("phone_handoff", reason="Sign in\x1b[2J")
        shown = (await gateway.cli("status", passphrase=None)).out
        await gateway.cli("resume", "SIM1", "--note", "Signed in as Sam")

        assert "Signed in as Sam" in await waiting
    assert "taken over by Owner (The gateway's machine)" in shown
    assert "Pixel 9: Its agent needs you: Sign in" in shown
    assert "\x1b" not in shown
    assert "pinky doctor --fix" in shown


async def test_show_gives_a_phones_card(gateway, phone):
    async with gateway.agent(name="Ada") as agent:
        await agent.open("Dinely", "Order lunch")
        shown = (await gateway.cli("phones", "show", "pixel 9")).out
    phone.lock()
    locked = (await gateway.cli("phones", "show", "SIM1", "--json")).json

    facts = dict(re.split(r"  +", line) for line in shown.splitlines())
    assert (
        facts.items()
        >= {
            "Battery": "82%, charging",
            "Connection": "USB",
            "Screen": "Unlocked",
            "In front": "Dinely (com.dinely.app)",
            "Held by": "Ada, for “Order lunch”",
        }.items()
    )
    assert (locked["locked"], locked["app"]) == (True, None)
