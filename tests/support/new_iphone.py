"""An iPhone out of its box, and a gateway whose worker reaches none of Apple's servers."""

from functools import partial

import pytest

from pinky.drivers.ios.attaching import discovery
from pinky.drivers.ios.kit import Kit, Pace
from tests.drivers.ios import apple
from tests.support.fast import placeholder_server
from tests.support.gateway import with_iphones
from tests.support.iphone import wda_iphone
from tests.support.loop import wait_aio


@pytest.fixture
def new_iphone():
    phone = wda_iphone(runner=False)
    phone.authorized = phone.lockdown.developer_mode = phone.lockdown.image_mounted = False
    phone.unplug()
    apple.Apple(phone)
    return phone


@pytest.fixture
def gateway(tmp_path, new_iphone, monkeypatch):
    kit = partial(Kit, command=apple.command, pace=Pace(setup=0.2, start=40))
    monkeypatch.setattr(discovery, "Kit", kit)
    with with_iphones(tmp_path, [new_iphone]) as gateway:
        yield wait_aio(gateway.start(f"--scrcpy-server={placeholder_server(tmp_path)}", phones=0))
