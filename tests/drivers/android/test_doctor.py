"""A phone's examination."""

import pytest
from twisted.internet.defer import Deferred

from pinky.drivers.android.attaching import doctor
from tests.drivers.android.helpers import runs, too_late
from tests.support.deadlines import FAR


async def test_a_phone_that_is_too_slow_gets_the_checks_so_far_and_no_more(
    driver, phone, quirk, monkeypatch
):
    key_press = Deferred()

    async def stuck(process, usual):
        await key_press
        return await usual(process)

    quirk("input", stuck)
    monkeypatch.setattr(doctor, "EXAMINATION_SECONDS", FAR)
    checks = await too_late(driver.mirror.examine(fix=False), phone, "input")
    key_press.callback(None)

    assert [each.name for each in checks] == ["connection", "companion", "screen", "time"]
    assert (checks[-1].health, f"{FAR} s" in checks[-1].finding) == ("broken", True)
    await driver.read()
    assert runs(phone, "screencap") == []


@pytest.mark.parametrize(
    ("maker", "switch"), [("HUAWEI", "charge only mode"), ("OnePlus", "permission monitoring")]
)
async def test_a_make_that_turns_debugging_off_is_told_its_switch(driver, phone, maker, switch):
    phone.properties["ro.product.manufacturer"] = maker

    connection, *_ = await driver.mirror.examine(fix=False)

    assert (connection.health, switch in connection.fix) == ("limited", True)
