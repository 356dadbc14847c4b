"""What the simulated phone cannot draw: split screen, picture-in-picture and dialogs over apps."""

import pytest
from attrs import evolve
from twisted.internet.task import Clock

from pinky.drivers.android.watching import testimony as android
from pinky.drivers.ios.watching import testimony as ios
from pinky.model.agents import Scope
from pinky.model.recordings import Reason
from pinky.model.tree import Role
from pinky.policy.filming import objection
from pinky.policy.guard import Guard
from pinky.policy.redaction.filled import Filled
from tests.gateway.recording.scripted import ACTIVITY, KEYBOARD, NOTES, OVERLAY, screen, windows
from tests.gateway.recording.viewing import BANK, DINELY


class Hearer:
    def __init__(self):
        self.filled, self.scope = Filled(), Scope()
        self.objections = []

    def saw(self, sighting):
        if reason := objection(sighting, Guard(), self.scope, self.filled, ()):
            self.objections.append((reason, sighting.ended))
        self.look_due = False
        self.verdict = reason or ("clear" if sighting.whole else "open")
        self.watched = sighting.watched

    def stirred(self):
        self.look_due = True


class Android:
    def __init__(self):
        self.clock, self.hearer, self.connection = Clock(), Hearer(), object()
        self.clock.advance(100)
        self.testimony = android.Testimony(self.clock, lambda: self.connection)
        self.testimony.hearer = self.hearer
        assert self.read(DINELY, (DINELY, ACTIVITY)) == "clear"

    def read(self, front, *layers, text="", after=2):
        self.clock.advance(after)
        if layers:
            self.testimony.expect_windows(0)(windows(*layers))
            self.testimony.sought |= self.testimony.unlabelled
        self.testimony.read(screen(front, text), self.clock.seconds())
        return self.hearer.verdict

    def hear(self, package, after=2):
        self.clock.advance(after)
        self.testimony.heard(package)
        return self.clock.seconds()


@pytest.mark.parametrize(
    ("other", "verdict"),
    [
        ((BANK, ACTIVITY), Reason.BLOCKED_APP),
        ((BANK, OVERLAY), Reason.BLOCKED_APP),
        (("com.android.chrome", ACTIVITY), Reason.UNKNOWN),
        ((NOTES, ACTIVITY), Reason.BLOCKED_APP),
        (("com.maker.edgepanel", OVERLAY), "clear"),
        (("com.example.keyboard", KEYBOARD), "clear"),
    ],
)
def test_every_window_on_the_display_counts(other, verdict):
    phone = Android()
    phone.hearer.scope = Scope(apps=(DINELY, "com.android.chrome"))
    phone.hear(other[0])
    assert phone.read(DINELY) != "clear"
    assert phone.read(DINELY, (DINELY, ACTIVITY), other) == verdict


def test_a_new_app_in_front_may_be_a_dialog_over_the_bank():
    phone, sheet = Android(), "com.android.intentresolver"
    assert phone.read(sheet) == "open"
    assert phone.read(sheet, (sheet, ACTIVITY), (BANK, ACTIVITY)) == Reason.BLOCKED_APP


def test_an_app_that_came_and_went_unseen_may_have_shown_anything():
    phone = Android()
    phone.hear("com.android.systemui")
    assert phone.read(DINELY) == "clear"
    phone.hear("com.android.chrome")
    assert phone.read(DINELY, (DINELY, ACTIVITY)) == Reason.UNKNOWN
    assert phone.hearer.look_due  # Else the gap would last until the screen next changes.
    assert phone.read(DINELY) == "clear"
    assert not phone.hearer.look_due


@pytest.mark.parametrize("looks_between", [0, 1, 2])
@pytest.mark.parametrize(
    ("app", "text", "reason"),
    [
        (BANK, "", Reason.BLOCKED_APP),
        ("com.example.out.of.scope", "", Reason.BLOCKED_APP),
        (NOTES, "Your code: sesame", Reason.CREDENTIAL),
        (NOTES, "", None),
    ],
)
def test_an_app_that_is_heard_just_after_it_left_may_have_come_back(
    app, text, reason, looks_between
):
    phone = Android()
    phone.hearer.scope = Scope(apps=(DINELY, NOTES))
    phone.hearer.filled.add("sesame")
    phone.read(app, (app, ACTIVITY), text=text)
    for _ in range(looks_between):
        assert phone.read(DINELY, (DINELY, ACTIVITY), after=0.1) == "clear"
    phone.hearer.objections.clear()

    heard_at = phone.hear(app, after=0.7)
    assert phone.read(DINELY, (DINELY, ACTIVITY), after=0.4) == "clear"
    phone.read(DINELY)

    assert phone.hearer.objections == ([(reason, heard_at)] if reason else [])


def test_a_screen_that_could_not_be_read_may_have_come_back_too():
    phone = Android()
    phone.testimony.expect_windows(0)(windows((NOTES, ACTIVITY)))
    phone.testimony.sought.add(NOTES)
    phone.testimony.read(evolve(screen(NOTES), tree=None), phone.clock.seconds())
    phone.read(DINELY, (DINELY, ACTIVITY), after=0.1)

    heard_at = phone.hear(NOTES, after=0.5)
    phone.read(DINELY, (DINELY, ACTIVITY), after=0.1)

    assert phone.hearer.objections[-1] == (Reason.UNKNOWN, heard_at)


def test_a_keyboards_label_is_needed_only_once_it_is_heard():
    phone = Android()
    phone.testimony.expect_windows(0)(windows((DINELY, ACTIVITY), (NOTES, KEYBOARD)))
    assert not phone.testimony.unlabelled  # Or no task would be recorded from its first read.
    phone.hear(NOTES)
    assert phone.testimony.unlabelled == {NOTES}


def test_a_blocked_keyboard_that_was_heard_counts_until_the_windows_are_listed_again():
    phone, layers = Android(), ((DINELY, ACTIVITY), (BANK, KEYBOARD))
    assert phone.read(DINELY, *layers) == "clear"
    phone.hear(BANK)
    phone.testimony.sought.add(BANK)
    assert phone.read(DINELY) == phone.read(DINELY) == Reason.BLOCKED_APP
    assert phone.read(DINELY, *layers) == "clear"


def test_a_companion_that_restarted_has_missed_events():
    phone = Android()
    phone.connection = object()
    assert phone.read(DINELY) == "open"
    phone.testimony.expect_windows(0)(windows((DINELY, ACTIVITY)))
    assert (phone.hearer.verdict, phone.hearer.watched) == ("clear", False)
    assert (phone.read(DINELY), phone.hearer.watched) == ("clear", True)


@pytest.mark.parametrize(
    ("snapshot", "alert", "read", "glimpsed"),
    [
        (screen(DINELY), False, "clear", "clear"),
        (screen(DINELY, role=Role.WEB), False, "clear", "open"),
        (screen(DINELY, "Your code: sesame"), False, Reason.CREDENTIAL, Reason.CREDENTIAL),
        (screen("com.apple.springboard"), False, "clear", "open"),  # Its switcher may open.
        (screen("com.apple.springboard"), True, Reason.UNKNOWN, Reason.UNKNOWN),
        (screen("com.apple.mobilesafari", pixels_only=True), False, Reason.UNKNOWN, Reason.UNKNOWN),
        (evolve(screen(DINELY), tree=None), False, Reason.UNKNOWN, "open"),
    ],
)
def test_a_glimpse_of_an_iphone_says_no_more_than_the_last_read(snapshot, alert, read, glimpsed):
    testimony = ios.Testimony(hearer := Hearer())
    hearer.filled.add("sesame")
    testimony.read(snapshot, 0, 1, alert=alert)
    assert hearer.verdict == read
    testimony.glimpsed(snapshot.app, locked=False, began=2, ended=3)
    assert hearer.verdict == glimpsed
    testimony.glimpsed(screen(BANK).app, locked=False, began=4, ended=5)
    assert hearer.verdict == Reason.BLOCKED_APP


def test_a_read_stands_for_the_next_only_until_an_event_or_a_restart():
    phone = Android()
    assert phone.testimony.unchanged
    phone.hear("")
    assert not phone.testimony.unchanged
    phone.read(DINELY)
    assert phone.testimony.unchanged
    phone.connection = object()
    assert not phone.testimony.unchanged
