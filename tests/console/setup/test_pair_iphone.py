"""Pairing with no cable. The command and the console share a gateway, which is slow to start."""

import asyncio
import os
import socket

import pytest

from pinky.drivers.ios.attaching import discovery
from pinky.drivers.ios.kit import Kit, Pace
from pinky.simulator.iphone.phone import UDID
from tests.drivers.ios import apple
from tests.drivers.ios.air import Air
from tests.support.fast import placeholder_server
from tests.support.gateway import PASSPHRASE, SCRIPTS, with_iphones
from tests.support.iphone import coredevice_iphone
from tests.support.loop import as_future, wait, wait_aio

pytestmark = pytest.mark.aio


@pytest.fixture
def gateway(tmp_path, monkeypatch):
    def kit(**given):  # That command's worker has files in the place of Bonjour.
        return Kit(**given | {"scan": True}, command=apple.command, pace=Pace(setup=0.2))

    monkeypatch.setattr(discovery, "Kit", kit)
    with with_iphones(tmp_path, []) as gateway:
        yield wait_aio(gateway.start(f"--scrcpy-server={placeholder_server(tmp_path)}", phones=0))


@pytest.fixture
def air(gateway):
    air = Air(coredevice_iphone(), gateway.home.iphones.parent)
    yield air
    wait(air.stop())


async def test_a_wrong_code_ends_the_offer_and_the_right_one_pairs(ui, gateway, air):
    env = {**os.environ, **gateway.variables, "PINKY_PASSPHRASE": PASSPHRASE}
    command = SCRIPTS / "pinky", "phones", "pair", "--iphone"
    cli = await asyncio.create_subprocess_exec(*command, env=env, stderr=asyncio.subprocess.PIPE)
    try:
        prompt = await as_future(air.tap_gateway())
        said = await asyncio.wait_for(cli.stderr.readuntil(b" on the iPhone."), 60)
        wrong = f"{(int(said.split()[-4]) + 1) % 10**6:06}"
        assert not await as_future(prompt.enter(wrong))
        _, said = await asyncio.wait_for(cli.communicate(), 60)
    finally:
        if cli.returncode is None:
            cli.kill()
    assert (cli.returncode, b"the code was wrong" in said) == (1, True)

    await ui.click("I understand")
    await ui.click("iPhone")
    await ui.click("No cable")
    with socket.create_server(("127.0.0.1", 0)) as stranger:
        air.announce(stranger.getsockname()[1])
        prompt = await as_future(air.tap_gateway())
        await ui.see("Enter this code")
        [code] = [word for word in ui.words() if len(word) == 6 and word.isdecimal()]
        assert await as_future(prompt.enter(code))
        await gateway.phones_are("ready")
        stranger.setblocking(False)
        with pytest.raises(BlockingIOError):
            stranger.accept()
    await ui.see("iPhone 14 is ready", "Wi-Fi")
    assert await gateway.owner.call("phones.screenshot", device=UDID)
    moved = await gateway.cli("phones", "connect", "--iphone", f"127.0.0.1:{air.port}")
    assert moved.status == 0
