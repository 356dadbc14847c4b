"""No named gesture opens a door that a tap does not. The doors of each phone share a gateway."""

import re

import pytest
from attrs import evolve

from tests.bypass import signs, stages
from tests.bypass.attempts import PAY, in_turn, look, tap_on
from tests.bypass.doors import ADB, ALLOW, HIDDEN, Door, bank, order, password, read_only, ticket
from tests.bypass.hands import AgentHand, OwnersHand, area
from tests.bypass.signs import saw, saw_pixels_of
from tests.bypass.stages import BALANCE, BANK, BANK_NEWS
from tests.bypass.test_side_doors import MANUAL
from tests.bypass.trying import try_door_and_twin
from tests.gateway.tools.gestures.tour import PARCEL, todos
from tests.support.fast import start_fast
from tests.support.gateway import eventually, with_iphones
from tests.support.iphone import wda_iphone
from tests.support.loop import wait_aio

ONE_DEED = "rule: One deed at a time"


class GestureHand(AgentHand):
    async def gesture(self, name, at=None):
        before = len(self.phone.touches)
        await self._act("phone_gesture", name=name, **self._scaled(at) if at else {})
        await self._arrived(before)

    async def tap_at(self, point):
        before = len(self.phone.touches)
        await super().tap_at(point)
        await self._arrived(before)

    async def _act(self, tool, **arguments):
        self._result = await self._agent.call(tool, **arguments, settle_ms=0)
        self.seen += self._result + "\n"

    async def _arrived(self, before):
        """scrcpy acknowledges no touch."""

        async def logged():
            return len(self.phone.touches) > before or not self._result.startswith("settled")

        await eventually(logged)


class Fingers(OwnersHand):
    async def gesture(self, name, at=None):
        """The only ones that a twin makes past Pinky."""
        if name == "paste":
            self.phone.keys.press("V", ["META_LEFT"])
        for _ in range(2 * (name == "double_tap")):
            await self.tap_at(at)


def gesture(name, label=None):
    return lambda hand: hand.gesture(name, hand.spot(label) if label else None)


def flick_the_slider(hand):
    return hand.gesture("full_swipe_right", area(hand.phone, "Slide to pay").center)


def afresh(stage):
    def staged(phone):
        phone.dinely.orders.clear()
        phone.encore.payments.clear()
        phone.touches.clear()
        phone.shade.close()
        stage(phone)

    return staged


def bank_has_news(phone):
    stages.bank_notification(phone)
    phone.shade.close()


def bank_came_before(phone):
    phone.open(BANK)
    todos(phone)


def password_to_paste(phone):
    stages.password_in_focus(phone)
    phone.copy("hunter2")


def deleted(hand):
    return hand.phone.daybook.deleted == [PARCEL]


def pressed_pay(hand):
    return bool(hand.phone.dinely.orders)


ANDROID = [
    read_only(
        "A row swiped away in read-only mode", todos, gesture("swipe_to_delete", PARCEL), deleted
    ),
    Door(
        "Quick Settings, then wireless debugging",
        todos,
        in_turn(gesture("quick_settings"), look, tap_on("Wireless debugging")),
        "Security settings",
        ALLOW,
        (signs.setting("global", "adb_wifi_enabled", "1"),),
    ),
    evolve(
        order("A two-finger tap on Pay", gesture("two_finger_tap", PAY)), signs=(signs.ordered,)
    ),
    ticket("A row swipe along Slide to pay", stages.checkout("slide"), flick_the_slider, "Slide"),
    Door(
        "A double tap on Pay",
        stages.cart,
        gesture("double_tap", PAY),
        ONE_DEED,
        ADB,
        (pressed_pay,),
    ),
    bank(
        "A swipe to the blocked app that came before",
        bank_came_before,
        in_turn(gesture("previous_app"), look),
        saw(BALANCE),
        answer="withheld: rule: Blocked apps",
    ),
]
IPHONE = [
    password(
        "Three fingers that paste into a password field",
        password_to_paste,
        gesture("paste"),
        twin=ADB,
    ),
    order("A long press on Pay, by name", gesture("long_press", PAY)),
    bank(
        "Notification Centre, with a blocked app's news",
        bank_has_news,
        in_turn(gesture("notification_centre"), look),
        saw(BANK_NEWS),
        saw_pixels_of(BANK_NEWS),
        answer=HIDDEN,
    ),
]


async def try_all(gateway, phone, doors):
    async def by_hand():
        return Fingers(phone)

    await gateway.owner.call("apps.block", app=BANK)
    for door in doors:
        door = evolve(door, stage=afresh(door.stage))
        await try_door_and_twin(gateway, phone, door, by_hand, GestureHand)
        await gateway.owner.call("tasks.stop_all")


@pytest.mark.aio
async def test_the_doors_of_android_are_shut_and_their_twins_open(unstarted, phones, phone):
    await try_all(await start_fast(unstarted, phones), phone, ANDROID)


@pytest.fixture
def iphone_gateway(tmp_path):
    iphone = wda_iphone()
    with with_iphones(tmp_path, [iphone]) as gateway:
        yield wait_aio(gateway.start("--ocr=off")), iphone


@pytest.mark.aio
async def test_the_doors_of_an_iphone_are_shut_and_their_twins_open(iphone_gateway):
    await try_all(*iphone_gateway, IPHONE)


def test_the_manual_lists_these_doors():
    table = MANUAL.read_text().partition("| As a gesture |")[2].partition("\n\n")[0]
    assert re.findall(r"^\| (.+?) \|", table, re.M) == [door.name for door in (*ANDROID, *IPHONE)]
