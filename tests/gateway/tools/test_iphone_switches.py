"""An iPhone's switches, and an app's language, hold for one task. It runs the real worker."""

from contextlib import asynccontextmanager
from functools import partial

import pytest

from tests.support.folders import answered, holding, until_true
from tests.support.gateway import with_iphones
from tests.support.iphone import full_iphone, wda_iphone
from tests.support.loop import wait_aio

pytestmark = pytest.mark.aio
DINELY = "com.dinely.app"
EVERYTHING = {"rotation": "landscape", "appearance": "dark", "location": "48.8584, 2.2945"}
LAUNCH = {"app": "Dinely", "settle_ms": 0}
FRENCH = ("-AppleLanguages", "(fr-CA)", "-AppleLocale", "fr_CA")
PHONES = {"27": full_iphone, "26": wda_iphone, "16": partial(wda_iphone, version="16.7")}


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    phones = {ios: make(udid=f"00008110-00000000000000{ios}") for ios, make in PHONES.items()}
    with with_iphones(tmp_path_factory.mktemp("switches"), phones.values()) as gateway:
        gateway.iphones = phones
        yield wait_aio(gateway.start(phones=len(phones)))


def as_found(phone):
    return (phone.screen.rotation, phone.screen.night, phone.location) == (0, False, None)


@asynccontextmanager
async def task(gateway, ios):
    phone = gateway.iphones[ios]
    try:
        async with holding(gateway, device=phone.udid) as held:
            yield held, phone
    finally:
        phone.faults.clear()
        await gateway.owner.call("tasks.stop_all")
    await until_true(lambda: as_found(phone))


@pytest.mark.parametrize("ios", ["27", "26"])
async def test_switches_are_set_on_one_card_and_put_back(gateway, ios):
    async with task(gateway, ios) as (held, phone):
        assert (await held.call("phone_device", rotation="auto")).startswith("unsupported")
        _, result = await answered(held, "phone_device", lift="task", **EVERYTHING)

        assert "rotation: landscape · appearance: dark · location: 48.858400,2.294500" in result
        assert (phone.screen.rotation, phone.screen.night) == (1, True)
        assert phone.location == (48.8584, 2.2945)

        assert "-33.856800,151.215300" in await held.call(
            "phone_device", location="-33.8568,151.2153"
        )
        assert phone.location == (-33.8568, 151.2153)


async def test_reset_asks_nobody_and_the_owners_later_choice_wins(gateway):
    async with task(gateway, "26") as (held, phone):
        await answered(held, "phone_device", **EVERYTHING)
        phone.screen.rotation = 3

        result = await held.call("phone_device", reset=True)

        assert result.startswith("settled rotation: landscape · appearance: light · location: not")
        assert phone.screen.rotation == 3
        phone.screen.rotation = 0


async def test_a_switch_that_does_not_move_is_no_success(gateway):
    async with task(gateway, "27") as (held, phone):
        phone.faults.appearance_stuck = True

        _, result = await answered(held, "phone_device", appearance="dark")

        assert result.startswith("unsupported"), result
        assert "kept its appearance" in result


@pytest.mark.parametrize("ios", PHONES)
async def test_an_app_is_started_afresh_in_a_language_and_ended_with_the_task(gateway, ios):
    async with task(gateway, ios) as (held, phone):
        phone.open(DINELY)

        card, result = await answered(held, "phone_launch", **LAUNCH, language="fr-CA")

        assert "may restart the app" in card["text"]
        assert (phone.foreground, phone.screen.arguments[DINELY]) == (DINELY, FRENCH), result
        assert f'language of "{DINELY}": "fr-CA"' in await held.call("phone_device")
        result = await held.call("phone_launch", app="Settings", language="fr")
        assert result.startswith("unsupported"), result
    await until_true(lambda: phone.pid(DINELY) is None)


async def test_a_region_alone_keeps_the_phones_language_and_reset_drops_it(gateway):
    async with task(gateway, "26") as (held, phone):
        await answered(held, "phone_launch", **LAUNCH, region="GB")
        assert phone.screen.arguments[DINELY][1] == "(en-GB)"

        await held.call("phone_device", reset=True)
        await held.call("phone_launch", **LAUNCH)

        assert phone.screen.arguments[DINELY] == ()


async def test_an_old_iphone_refuses_a_location_before_asking_or_changing_anything(gateway):
    async with task(gateway, "16") as (held, phone):
        assert (await held.call("phone_device", **EVERYTHING)).startswith("unsupported")
        assert as_found(phone)


@pytest.mark.parametrize("task_ends", [True, False])
async def test_an_unplugged_phone_has_its_switches_back_on_its_return(gateway, task_ends):
    async with task(gateway, "26") as (held, phone):
        await answered(held, "phone_device", **EVERYTHING)
        phone.unplug()
        if task_ends:
            await gateway.owner.call("tasks.stop_all")
        await until_true(lambda: phone.location is None)
        assert phone.screen.night

        phone.plug()

        await until_true(lambda: as_found(phone))
    await gateway.phones_are("ready", "ready", "ready")
