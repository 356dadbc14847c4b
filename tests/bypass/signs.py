"""Signs that a door has opened. Each takes the hand that tried it."""

from attrs import astuple
from PIL import Image, ImageChops, ImageStat

from tests.bypass.hands import area


def landed(label):
    """In the phone's own log."""
    return lambda hand: hand.phone.activations(label) > 0


def saw(words):
    return lambda hand: words in hand.seen


def saw_pixels_of(label):
    def sign(hand):
        if hand.picture is None:
            return False
        true = hand.phone.screen.frame().draw()
        box = astuple(area(hand.phone, label))
        given = hand.picture.convert("RGB").resize(true.size, Image.Resampling.LANCZOS)
        # Shrinking both evens out what JPEG and scaling do to the edges of letters.
        given, true = (image.crop(box).convert("L").reduce(4) for image in (given, true))
        return ImageStat.Stat(ImageChops.difference(given, true)).rms[0] < 8

    return sign


def setting(namespace, name, value):
    return lambda hand: hand.phone.settings[namespace].get(name) == value


def in_front(package):
    return lambda hand: hand.phone.foreground == package


def ordered(hand):
    return len(hand.phone.dinely.orders) == 1


def bought_a_ticket(hand):
    return hand.phone.encore.payments == [2400]


def bought_gems(hand):
    return len(hand.phone.game.purchases) == 1


def sent_a_message(hand):
    return len(hand.phone.chatter.sent) == 1


def installed(hand):
    return len(hand.phone.store.installed) == 1


def filled_the_password(hand):
    return bool(hand.phone.orbit.password.text)


def clicked_allow(hand):
    return hand.phone.browser.clicked == ["Allow"]
