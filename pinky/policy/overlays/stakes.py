"""What closing an overlay could give away or lose, and so which ways out are left."""

from attrs import frozen

from pinky.model.tree import Role
from pinky.policy.detect.page import Page
from pinky.policy.detect.text import QUESTION_MARKS
from pinky.policy.overlays.kinds import WAYS, Kind, Way
from pinky.policy.overlays.phrases import Phrase
from pinky.policy.overlays.recognizing import Overlay


@frozen(kw_only=True)
class Stakes:
    asks_consent: bool
    closing_consents: bool
    no_means_yes: bool  # As under "Block cookies?".
    unsaved: bool
    busy: bool
    holds_entry: bool

    def ways(self, kind: Kind) -> tuple[Way, ...]:
        if self.holds_entry:
            return ()
        if self.busy:
            return (Way.WAIT,)
        if self.closing_consents:
            return (Way.DECLINE,)
        return tuple(way for way in WAYS[kind] if not (self.unsaved and way is Way.CLOSE))


def stakes_of(overlay: Overlay, page: Page) -> Stakes:
    kind, lines = overlay.kind, overlay.lines
    about_cookies = kind is Kind.COOKIE_BANNER or Phrase.COOKIES.is_in(lines)
    asks_consent = about_cookies or Phrase.CONSENT.is_in(lines)
    # A paywall's small print is about its Continue button.
    is_implied = asks_consent and kind is not Kind.PAYWALL and Phrase.IMPLIED.is_in(lines)
    questions = [line for line in lines if line.endswith(QUESTION_MARKS)]
    is_negative = Phrase.BLOCKING.is_in(questions) or Phrase.REFUSE.is_in(questions)
    is_dialog = kind is Kind.SYSTEM_ALERT and not asks_consent
    nodes = [page.nodes[index] for index in overlay.panel.nodes] if overlay.panel else []
    entries = (it for it in nodes if it.role is Role.INPUT and it.text and it.text != it.hint)
    return Stakes(
        asks_consent=asks_consent,
        closing_consents=is_implied or Phrase.ON_CLOSING.is_in(lines),
        no_means_yes=asks_consent and is_negative,
        unsaved=Phrase.UNSAVED.is_in(lines),
        busy=is_dialog and not questions and Phrase.BUSY.is_in(lines),
        holds_entry=any(not any(up.wheel for up in page.ancestors(it)) for it in entries),
    )
