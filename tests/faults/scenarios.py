"""What an agent sets out to do, and what the phone shows of it if nothing goes wrong."""

from collections.abc import Callable

from attrs import frozen

from pinky.simulator.apps.dinely_menu import MENU
from tests.support.flows import tapped

PAY, NOTE, DARK = "Place order", "No nuts", "dark"
FLOW = f"steps:\n  - tap: Cart\n  - tap: {PAY}\n"


def taps(phone):
    return [label.partition(" · ")[0] for label in tapped(phone)]


@frozen(kw_only=True)
class Scenario:
    call: Callable  # From the agent, which has seen the screen: a tool and its arguments.
    steps: tuple[tuple[str, ...], ...]  # The effects of each step, in order.
    effects: Callable = taps  # From the phone: those that it has met.
    in_cart: bool = True  # Else it begins on Dinely's first page.
    guarded: str | None = None  # The effect that needs a person's Allow.
    answer: str = "allow"
    late: bool = False  # The answer comes after the call has ended, so the agent calls again.
    undone: bool = False  # The task's end takes the effect back, and faults strike there too.
    ends: str = "settled"

    def set_up(self, phone):
        dinely = phone.dinely
        phone.open(dinely.package)
        dinely.restart()
        dinely.note.clear()
        dinely.orders.clear()
        dinely.cart.clear()
        dinely.cart[MENU[0]] = 1
        if self.in_cart:
            dinely.go(dinely._cart_page)
        phone.touches.clear()


def _tap(label):
    return lambda agent: ("phone_tap", {"ref": agent.ref(label)})


def _batch(agent):
    steps = [{"tool": "tap", "ref": agent.ref(PAY)}, {"tool": "key", "key": "home"}]
    return "phone_batch", {"steps": steps}


def _taps_and_home(phone):
    """On an iPhone, Home is no key, and only its effect shows."""
    presses = sum(touch.key == "HOME" for touch in phone.touches)
    return taps(phone) + ["home"] * (presses or phone.foreground != phone.dinely.package)


_PAYING = {"call": _tap(PAY), "steps": ((PAY,),), "guarded": PAY}

SCENARIOS = {
    "tap": Scenario(call=_tap("Cart"), steps=(("Cart",),), in_cart=False),
    "payment": Scenario(**_PAYING, late=True),
    "denial": Scenario(**_PAYING, answer="deny", ends="approval_denied"),
    "prompt_payment": Scenario(**_PAYING),
    "typing": Scenario(
        call=lambda agent: ("phone_type", {"ref": agent.ref("Note"), "text": NOTE}),
        steps=(("Note for the restaurant", *NOTE),),
        effects=lambda phone: [*taps(phone), *phone.dinely.note.text],
    ),
    "batch": Scenario(
        call=_batch, steps=((PAY,), ("home",)), effects=_taps_and_home, guarded=PAY, late=True
    ),
    "flow": Scenario(
        call=lambda agent: ("phone_flow", {"name": "order"}),
        steps=(("Cart",), (PAY,)),
        in_cart=False,
        guarded=PAY,
        late=True,
    ),
    "switch": Scenario(
        call=lambda agent: ("phone_device", {"appearance": DARK}),
        steps=((DARK,),),
        effects=lambda phone: taps(phone) + [DARK] * phone.screen.night,
        guarded=DARK,
        undone=True,
    ),
}
