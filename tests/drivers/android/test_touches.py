import pytest
from attrs import evolve

from pinky.drivers.android.watching.touches import Touches
from pinky.model.geometry import Point
from tests.drivers.android.bench import clock, phone, shell
from tests.drivers.android.helpers import runs, says
from tests.support.loop import until

__all__ = ["clock", "phone", "shell"]

AT = Point(20, 300)


@pytest.fixture
def told():
    return []


@pytest.fixture
def touches(clock, shell, told):
    touches = Touches(
        clock, shell, lambda: told.append("touch"), lambda: told.append(touches.problem)
    )
    yield touches
    touches.stop()


def readers(phone):
    return len(phone.input_devices.readers)


async def test_a_hand_is_noticed_a_few_times_a_second_and_nothing_else_is(
    touches, phone, shell, clock, told
):
    touches.start()
    touches.start()
    await until(lambda: readers(phone))
    await shell.run_once("input tap 20 300")
    phone.press("VOLUME_UP")
    await shell.query("true")
    assert (told, readers(phone)) == ([], 1)
    for expected in (1, 2):
        for _ in range(5):
            phone.touch(AT)
        await until(lambda expected=expected: len(told) >= expected)
        await shell.query("true")
        assert told == ["touch"] * expected
        clock.advance(0.25)

    touches.stop()
    await until(lambda: not readers(phone))
    assert (touches.problem, clock.getDelayedCalls()) == ("", [])


async def test_both_panels_of_a_foldable_are_followed(touches, phone, quirk):
    async def foldable(process, usual):
        if process.args != ("-lp",):
            return await usual(evolve(process, args=("-l", "/dev/input/event2")))
        process.print("add device 9: /dev/input/event9", "ABS_MT_POSITION_X", "INPUT_PROP_DIRECT")
        return await usual(process)

    quirk("getevent", foldable)
    touches.start()
    await until(lambda: readers(phone) == 2)
    assert {run[-1][-6:] for run in runs(phone, "getevent")} == {"-lp", "event2", "event9"}


@pytest.mark.parametrize(("mishap", "words"), [("killed", "ended"), ("unplugged", "cable")])
async def test_it_says_when_it_is_deaf_and_recovers(touches, phone, clock, told, mishap, words):
    touches.start()
    await until(lambda: readers(phone))
    if mishap == "killed":
        phone.faults.getevent_dies.arm(1)
    else:
        phone.unplug()
    await until(lambda: told)
    phone.plug()
    await until(lambda: clock.advance(1) or len(told) > 1)
    phone.touch(AT)
    await until(lambda: "touch" in told)
    assert words in told[0]
    assert told[1:] == ["", "touch"]


async def test_a_lasting_problem_is_told_once_and_retried_ever_more_rarely(
    touches, phone, clock, told
):
    phone.faults.getevent_denied.arm()
    touches.start()
    pauses = []
    for _ in range(6):
        [timer] = await until(clock.getDelayedCalls)
        pauses.append(timer.getTime() - clock.seconds())
        clock.advance(pauses[-1])
    assert pauses == [2, 4, 8, 16, 30, 30]
    assert told == [touches.problem]
    assert "does not let adb read" in touches.problem


async def test_a_probe_tries_the_real_thing_and_leaves_nothing_running(touches, phone, quirk, told):
    assert await touches.probe() == ""
    await until(lambda: len(runs(phone, "getevent")) == 2 and not readers(phone))
    quirk("getevent", says('add device 1: /dev/input/event0\n  name: "gpio_keys"'))
    assert "no touchscreen" in await touches.probe()
    assert told == []
