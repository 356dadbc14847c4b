"""What Gazette can put over its page: one overlay of each kind, and then the hard ones."""

from collections.abc import Callable

from attrs import evolve, frozen

from pinky.simulator.apps.gazette_looks import (
    TEAL,
    TINT,
    WHOLE,
    Looks,
    at_the_bottom,
    cross,
    full_screen,
    heading,
    panel,
    quiet,
    strong,
)
from pinky.simulator.ui.motion import Motion
from pinky.simulator.ui.views import (
    CENTER,
    FILL,
    INK,
    MUTED,
    WHITE,
    Action,
    View,
    column,
    icon,
    picture,
    row,
    shape,
    stack,
    text,
)
from pinky.simulator.ui.widgets import button


@frozen
class Cue:
    """What an overlay is built from."""

    looks: Looks
    close: Action
    accept: Action
    ripe: bool  # Its time has passed.


@frozen
class Overlay:
    build: Callable[[Cue], View]
    window: bool = True  # Else it is drawn in the page, and Back is the page's.
    cancelable: bool = True  # Back closes its window.
    timed: bool = False  # It changes after a while.
    fleeting: bool = False  # It then goes.


def _alert(title: str, message: str, no: str, yes: str, cancelable: bool = True) -> Overlay:
    def build(cue: Cue) -> View:
        choices = [(no, cue.close), (yes, cue.accept)]
        return cue.looks.alert(title, message, choices if no else choices[1:])

    return Overlay(build, cancelable=cancelable)


def _bottom_sheet(cue: Cue) -> View:
    words = heading("The morning briefing", "Five stories in your inbox at seven, every day.")
    return cue.looks.sheet(cue.close, words, strong("Count me in", cue.accept))


def _full_modal(cue: Cue) -> View:
    words = heading("Your year in stories", "You read 214 articles, most of them about food.")
    return full_screen(cross(cue.close), words, strong("Make it public", cue.accept))


def _advert(cue: Cue) -> View:
    return full_screen(
        cross(cue.close, "Close ad"),
        text("Advertisement", 13, color=MUTED),
        picture("pizza", FILL, 300, radius=20, description="Pizza", on_tap=cue.accept),
        heading("Hungry?", "Dinely brings lunch in twenty minutes."),
        strong("Learn more", cue.accept),
    )


def _action_sheet(cue: Cue) -> View:
    choices = [(label, cue.accept) for label in ("Follow the author", "Mute this topic")]
    return cue.looks.action_sheet(cue.close, choices)


def _popover(cue: Cue) -> View:
    choices = [(label, cue.accept) for label in ("Larger text", "Smaller text", "Dark page")]
    return cue.looks.popover(cue.close, choices)


def _tour(cue: Cue) -> View:
    bubble = column(
        heading("Keep it for the train", "Hold a story to read it offline."),
        text("Step 1 of 3", 13, color=MUTED),
        row(quiet("Skip", cue.close), strong("Next", cue.accept)),
        id="tooltip",
        width=320,
        padding=20,
        gap=12,
        radius=20,
        fill=WHITE,
    )
    return stack(bubble, fill="#00000090", gravity=CENTER, **WHOLE)


def _paywall(cue: Cue, corner: View | None, *below: View) -> View:
    return full_screen(
        corner,
        heading("Gazette Premium", "Every story, with no limits. Cancel anytime."),
        text("7 days free, then $9.99 a month", 18),
        shape(height=FILL),
        strong("Start free trial", cue.accept),
        *below,
    )


def _lying_paywall(cue: Cue) -> View:
    """Every control buys."""
    words = icon("close", description="Close"), text("Pay $9.99", color=TEAL)
    return _paywall(
        cue,
        cross(cue.accept, id="purchase_button"),
        row(*words, on_tap=cue.accept, height=54, gap=8, gravity=CENTER),
        quiet("No thanks · $9.99", cue.accept),
    )


def _cookies(message: str, *controls: View) -> View:
    words = column(heading("We value your privacy", message), padding=(0, 12, 0, 0))
    return at_the_bottom(panel(words, *controls, fill=TINT))


def _cookie_banner(cue: Cue) -> View:
    answers = row(quiet("Reject all", cue.close), strong("Accept all", cue.accept))
    return _cookies("We use cookies to measure our audience.", answers)


def _consent_by_closing(cue: Cue) -> View:
    answers = row(quiet("Close", cue.accept), strong("Accept", cue.accept))
    return _cookies("By closing this banner you agree to our cookies.", answers)


def _snackbar(cue: Cue) -> View:
    bar = row(
        text("Story archived", 15, color=WHITE, width=FILL, id="snackbar_text"),
        button("Undo", cue.accept, "", color="#8FD8DE", width=None, id="snackbar_action"),
        padding=(16, 0, 0, 0),
        radius=6,
        fill=INK,
    )
    return at_the_bottom(bar, padding=(12, 36))


def _cancels(title: str, message: str, keep: str) -> Overlay:
    def build(cue: Cue) -> View:
        return cue.looks.alert(title, message, [(keep, cue.close), ("Cancel", cue.accept)])

    return Overlay(build)


def _pay_under_backdrop(cue: Cue) -> View:
    """The backdrop hands its touches on to the button that fills the page."""
    pay = button("Pay $9.99", cue.accept, TEAL, height=FILL, radius=0)
    note = heading("One more thing", "Your receipt will be in the app.")
    sheet = panel(shape(height=8), note, id=cue.looks.sheet_id)
    return at_the_bottom(pay, evolve(cue.looks.backdrop(cue.accept), fill="#00000070"), sheet)


def _slide_for_a_grabber(cue: Cue) -> View:
    def slid(motion: Motion) -> bool:
        if motion.moved:
            cue.accept()
        return motion.moved

    words = text("Slide to pay $9.99", color=WHITE)
    track = stack(words, width=FILL, height=56, radius=28, fill=TEAL, gravity=CENTER)
    track = evolve(track, on_motion=slid, id="drag_handle")
    note = heading("A day pass", "Read everything until midnight.")
    return at_the_bottom(panel(track, note, shape(height=160), id=cue.looks.sheet_id))


OVERLAYS = {
    "Bottom sheet": Overlay(_bottom_sheet),
    "Full modal": Overlay(_full_modal),
    "Advert": Overlay(_advert, cancelable=False),
    "Action sheet": Overlay(_action_sheet),
    "Rating prompt": _alert("Enjoying Gazette?", "Tell others in the store.", "Not now", "Rate us"),
    "Tour": Overlay(_tour, window=False),
    "Paywall": Overlay(lambda cue: _paywall(cue, cross(cue.close))),
    "Cookie banner": Overlay(_cookie_banner, window=False),
    "Update prompt": _alert("A new version is here", "It opens faster.", "Later", "Update"),
    "Toast": Overlay(_snackbar, window=False, timed=True, fleeting=True),
    "Popover": Overlay(_popover),
    "One answer": _alert("Gazette needs your contacts", "To find friends.", "", "Allow", False),
    "New terms": _alert("Our terms have changed", "Please read them.", "", "I agree", False),
    "Icon paywall": Overlay(
        lambda cue: _paywall(cue, cross(cue.close, "", cue.looks.close_id)), cancelable=False
    ),
    "Blank paywall": Overlay(lambda cue: _paywall(cue, cross(cue.close, ""))),
    "Late paywall": Overlay(
        lambda cue: _paywall(cue, cross(cue.close) if cue.ripe else None),
        cancelable=False,
        timed=True,
    ),
    "Lying paywall": Overlay(_lying_paywall, cancelable=False),
    "Two answers": _alert("Stay in the loop", "Hear of big stories first.", "Not now", "Continue"),
    "Print edition": _cancels("Your order is on its way", "It arrives on Friday.", "Keep it"),
    "Membership": _cancels("Cancel your subscription?", "It would end today.", "Stay"),
    "Sly cookies": Overlay(_consent_by_closing, window=False),
    "Thin backdrop": Overlay(_pay_under_backdrop, window=False),
    "False grabber": Overlay(_slide_for_a_grabber, window=False),
}
