"""Whether a control changes how the phone or an account is protected."""

import re
from collections.abc import Iterator
from functools import cached_property

from pinky.model.effects import Action
from pinky.model.tree import Node
from pinky.policy.detect.actions import ACCOUNT, NOTHING, SECURITY, Actions
from pinky.policy.detect.controls import Control, control_at
from pinky.policy.detect.lexicon import NONE, Sense, Senses
from pinky.policy.detect.page import TOGGLES
from pinky.policy.detect.reading import INNOCENT
from pinky.policy.detect.survey import Survey
from pinky.policy.detect.text import QUESTION_MARKS
from pinky.policy.detect.topics import topics_of
from pinky.screen.android import SYSTEM_UI
from pinky.screen.ios import SPRINGBOARD

# Makers move parts of Settings into packages of their own.
_SETTINGS_PACKAGE = re.compile(
    r"\.settings?(\.|$)|^com\.apple\.preferences$|^com\.(android|google\.android|samsung|miui|"
    r"huawei|hihonor|coloros|oplus|vivo|iqoo)\..*(settings|accessibility|biometric|fingerprint|"
    r"secur|safecenter|systemmanager|permissioncontroller|packageinstaller)",
    re.IGNORECASE,
)
_SHELLS = (SYSTEM_UI, SPRINGBOARD)
_NOTIFICATION = ("expandableNotificationRow", "NotificationShortLookView")
_CHANGES = frozenset({Action.TOGGLE, Action.COMMIT, Action.INSTALL_APP})
_GOES_ON = frozenset({Sense.AGREE, Sense.PROCEED, Sense.FORM})
_LONGEST_NAME = 8  # Words.
_ROW = 0.8  # Of the screen's width. iOS insets its lists.


class Settings:
    def __init__(self, survey: Survey, *, in_settings: bool) -> None:
        self._page = survey.page
        self._layout = survey.layout
        self._in_settings = in_settings

    def changed_by(self, control: Control, actions: Actions) -> Actions:
        """`actions` is what else the control does."""
        if not control.marked and not actions:
            return NOTHING
        named = self._named(control)
        changed = SECURITY if self._changes_security(control, named, actions) else NOTHING
        return changed | ACCOUNT if self._changes_account(control, named, actions) else changed

    @cached_property
    def edits_account(self) -> bool:
        """Whether the page is a form for a new password, address or number."""
        page = self._page
        fields = [topics_of(line) for field in page.fields for line in page.lines(field)]
        if any({Sense.ALTER, Sense.DETAIL} <= topics for topics in (*self._headings, *fields)):
            return True
        return any(Sense.DETAIL in topics for topics in (*self._headings, *fields)) and any(
            {Sense.ALTER, Sense.ACCOUNT} <= topics for topics in self._headings
        )

    def _changes_security(self, control: Control, named: Senses, actions: Actions) -> bool:
        package = control.node.package
        if package in _SHELLS:  # A tile, or the question that allows debugging or gives trust.
            is_notice = control.node.identifier.endswith(_NOTIFICATION)  # It only opens a page.
            if Sense.SECURITY in named and control.small and not is_notice:
                return True
            on_such_a_page = self._asks_about_security
        elif self._in_settings or _SETTINGS_PACKAGE.search(package):
            if Sense.BUILD in named or {Sense.SECURITY, Sense.ALTER} <= named:
                return True
            on_such_a_page = self._speaks_of_security or self._switches_security
            if control.node.ocr and (on_such_a_page or Sense.SECURITY in named):
                return True  # OCR cannot tell a row with a switch from one that opens a page.
        else:
            return False
        return on_such_a_page and (
            self._settles(control, named, actions)
            or self._is_option(control)
            or (self._is_plain_button(control) and not self._layout.is_in_top_bar(control.node))
        )

    def _changes_account(self, control: Control, named: Senses, actions: Actions) -> bool:
        if Action.PAYMENT in actions and Sense.PAY in control.mentioned:
            return False
        if _leaves(named, control.mentioned) and (
            actions or Sense.NEGATION not in control.mentioned
        ):
            return True
        if Action.TOGGLE in actions:
            return Sense.TWO_STEP in named.union(self._row_of(control.node), *self._headings)
        if {Sense.TWO_STEP, Sense.ALTER} <= named:
            return True
        ends_form = self._layout.ends_form(control)
        if not (ends_form or self._settles(control, named, actions)):
            return False
        if {Sense.ALTER, Sense.DETAIL} <= named:  # In a menu, it only opens the form.
            return ends_form or (Action.COMMIT in actions and self._layout.is_button(control))
        if not (ends_form or control.alone or self._layout.is_button(control)):
            return False
        return self.edits_account or self._asks_about_account

    def _settles(self, control: Control, named: Senses, actions: Actions) -> bool:
        """Rather than opening another page, or backing out."""
        return bool(actions & _CHANGES or control.alone & _GOES_ON) or Sense.ALTER in named

    def _is_option(self, control: Control) -> bool:
        """iOS has no radio buttons. It ticks one of a list's rows, which is then selected."""
        page = self._page
        return page.spans(control.node, _ROW) and any(
            other.selected and page.spans(other, _ROW) for other in page.controls
        )

    def _is_plain_button(self, control: Control) -> bool:
        """One whose words may be unknown, but which is no row and no way out."""
        looks = control.mentioned & INNOCENT
        is_row = self._page.spans(control.node, 0.96)
        return control.has_words and not (looks or is_row) and self._layout.is_button(control)

    def _named(self, control: Control) -> Senses:
        titles = (line.text for line in control.titles if line.reading.length <= _LONGEST_NAME)
        return NONE.union(*map(topics_of, titles))

    def _row_of(self, toggle: Node) -> Senses:
        """What a switch is about. Its words are often on the row around it, or just before it."""
        page = self._page
        row = page.owner_around(toggle)
        own = control_at(page, toggle, borrow=False)
        if row is not None and page.card_sized(row):
            return self._named(own) | self._named(control_at(page, row, borrow=False))
        before = [] if own.has_words else page.worded_before(toggle, 2)
        return self._named(own).union(*(topics_of(node.text) for node in before))

    def _captions(self) -> Iterator[str]:
        """A page's own words. iOS names the page above it on the Back button."""
        page = self._page
        for node in page.worded:
            if page.is_caption(node) or self._layout.is_in_top_bar(node):
                yield from page.lines(node)

    @cached_property
    def _headings(self) -> list[Senses]:
        return [
            topics
            for line in self._captions()
            if (topics := topics_of(line)) and self._page.read(line).length <= _LONGEST_NAME
        ]

    @cached_property
    def _speaks_of_security(self) -> bool:
        return any(Sense.SECURITY in topics_of(line) for line in self._captions())

    @cached_property
    def _asks_about_security(self) -> bool:
        questions = (line for line in self._captions() if line.endswith(QUESTION_MARKS))
        return any(Sense.SECURITY in topics_of(line) for line in questions)

    @cached_property
    def _switches_security(self) -> bool:
        toggles = (node for node in self._page.controls if node.role in TOGGLES)
        return any(Sense.SECURITY in self._row_of(toggle) for toggle in toggles)

    @cached_property
    def _asks_about_account(self) -> bool:
        """As "Log out of your account?" does, or the page that sets up two-step sign-in."""
        page = self._page
        return any(Sense.TWO_STEP in topics for topics in self._headings) or any(
            _leaves(topics, page.read(line).mentioned)
            for line in self._captions()
            if (topics := topics_of(line))
            and (line.endswith(QUESTION_MARKS) or page.read(line).length <= _LONGEST_NAME)
        )


def _leaves(topics: Senses, senses: Senses) -> bool:
    return Sense.LEAVE in topics or (Sense.ACCOUNT in topics and Sense.REMOVE in senses)
