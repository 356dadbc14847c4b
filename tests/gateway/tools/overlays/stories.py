"""What phone_dismiss must make of each of Gazette's overlays."""

from pinky.gateway.tools import dismissing

BACK, BESIDE = "pressed Back", "tapped beside it"
# By its name in Gazette: its kind, and the move on Android and on an iPhone.
EVERY_KIND = {
    "Bottom sheet": ("bottom sheet", "dragged it down", "dragged it down"),
    "Full modal": ("full modal", 'tapped "Close"', 'tapped "Close"'),
    "Advert": ("advert", 'tapped "Close ad"', 'tapped "Close ad"'),
    "Action sheet": ("action sheet", BESIDE, 'tapped "Cancel"'),
    "System alert": ("system alert", 'tapped "Don’t allow"', 'tapped "Don’t Allow"'),
    "Rating prompt": ("rating prompt", 'tapped "Not now"', 'tapped "Not now"'),
    "Tour": ("tour", 'tapped "Skip"', 'tapped "Skip"'),
    "Paywall": ("paywall", 'tapped "Close"', 'tapped "Close"'),
    "Cookie banner": ("cookie banner", 'tapped "Reject all"', 'tapped "Reject all"'),
    "Update prompt": ("update prompt", 'tapped "Later"', 'tapped "Later"'),
    "Notification": ("notification", "swiped it away", "swiped it away"),
    "Toast": ("toast", "waited", "waited"),
    "Keyboard": ("keyboard", BACK, 'tapped "Done"'),
    "Popover": ("popover", BACK, BESIDE),
}


def let_time_pass_once_it_waits(monkeypatch, gazette):
    """So that what is timed changes while Pinky waits, however slow the machine."""
    wait, gazette.seconds = dismissing._Dismissal._wait, None

    def ripening(self):
        gazette.ripen()
        return wait(self)

    monkeypatch.setattr(dismissing._Dismissal, "_wait", ripening)


async def closes(agent, phone, name, kind, move):
    phone.gazette.show(name)
    assert phone.gazette.showing == [name]
    result = await agent.call("phone_dismiss")
    assert result.splitlines()[0] == f"settled {kind}: {move}, and it is gone", result
    assert (phone.gazette.showing, phone.gazette.accepted) == ([], [])
    assert phone.screen.focused is phone.gazette
