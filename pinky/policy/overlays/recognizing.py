"""Tells which overlays a screen has, from its redacted tree."""

from attrs import field, frozen

from pinky.model.geometry import Rect
from pinky.model.phones import Snapshot
from pinky.model.tree import Node
from pinky.policy.detect.page import Page
from pinky.policy.detect.survey import survey_of
from pinky.policy.overlays.banners import banner_on
from pinky.policy.overlays.kinds import Kind
from pinky.policy.overlays.labels import closes, is_grabber, says
from pinky.policy.overlays.panels import Panel, Shape, bar_on, panel_on
from pinky.policy.overlays.phrases import Phrase, id_words
from pinky.screen.ios import SPRINGBOARD

# By its words, or else by a word of an id in it. The first match wins.
_SIGNS: tuple[tuple[Kind, Phrase, set[str]], ...] = (
    (Kind.COOKIE_BANNER, Phrase.COOKIES, {"cookie", "cookies"}),
    (Kind.PAYWALL, Phrase.PAYWALL, {"paywall"}),
    (Kind.UPDATE_PROMPT, Phrase.UPDATE, set()),
    (Kind.RATING_PROMPT, Phrase.RATING, set()),
    (Kind.ADVERT, Phrase.ADVERT, {"interstitial"}),
    (Kind.TOUR, Phrase.TOUR, {"coachmark", "showcase", "onboarding", "tour"}),
)
_BY_SHAPE = {
    Shape.DIALOG: Kind.SYSTEM_ALERT,
    Shape.SHEET: Kind.BOTTOM_SHEET,
    Shape.MENU: Kind.ACTION_SHEET,
    Shape.POPOVER: Kind.POPOVER,
    Shape.WHOLE: Kind.FULL_MODAL,
}
_MOST_LINES = 200
_MOST_LINES_OF_A_MODAL = 20
_MOST_ACTIONS = 8


@frozen
class Overlay:
    kind: Kind
    box: Rect | None = None  # None where the phone does not say.
    panel: Panel | None = None  # None when it is not in the tree.
    lines: tuple[str, ...] = field(default=(), repr=False)


def page_of(snapshot: Snapshot) -> Page:
    assert snapshot.tree
    return survey_of(snapshot.tree, snapshot.size).page


def overlays_on(snapshot: Snapshot) -> list[Overlay]:
    """The topmost first. Of several sheets and dialogs, only the top one."""
    page, found = page_of(snapshot), []
    if banner := banner_on(snapshot):
        found.append(Overlay(Kind.NOTIFICATION, banner))
    if snapshot.keyboard_shown:
        found.append(Overlay(Kind.KEYBOARD, snapshot.keyboard_area))
    bar, panel = bar_on(page), panel_on(page, snapshot)
    if panel and not (bar and _lines(page, bar) == _lines(page, panel)):
        lines = _lines(page, panel)
        if kind := _kind(page, panel, lines, snapshot):
            found.append(Overlay(kind, panel.box, panel, lines))
    if bar:
        found.append(Overlay(Kind.TOAST, bar.box, bar, _lines(page, bar)))
    elif any(
        it.showing and snapshot.app and it.app.id == snapshot.app.id for it in snapshot.alerts
    ):
        found.append(Overlay(Kind.TOAST))
    return found


def still_shows(overlay: Overlay, snapshot: Snapshot) -> Overlay | None:
    """The overlay as it is now. While its words remain it has not gone, whatever its shape."""
    mine = set(overlay.lines)
    for other in overlays_on(snapshot):
        alike = not mine or len(mine & set(other.lines)) > len(mine | set(other.lines)) / 2
        if other.kind is overlay.kind and alike:
            return other
    page = page_of(snapshot)
    left = mine.intersection(line for node in page.worded for line in page.lines(node))
    return Overlay(overlay.kind, lines=overlay.lines) if len(left) > 0.7 * len(mine) else None


def controls_in(page: Page, panel: Panel) -> list[Node]:
    return [node for node in page.controls if node.index in panel.nodes]


def _kind(page: Page, panel: Panel, lines: tuple[str, ...], snapshot: Snapshot) -> Kind | None:
    app, controls = snapshot.app, controls_in(page, panel)
    ids = frozenset().union(*(id_words(page.nodes[index]) for index in panel.nodes))
    kind = next((kind for kind, sign, names in _SIGNS if sign.is_in(lines) or ids & names), None)
    if panel.shape is Shape.WHOLE and not panel.backdrop:
        return None if app and app.home else _kind_of_whole(page, controls, lines, kind)
    if app and (app.id == SPRINGBOARD or app.id.endswith("permissioncontroller")):
        return Kind.SYSTEM_ALERT
    texts = [node for node in page.worded if node.index in panel.nodes]
    only_choices = sum(map(page.is_caption, texts)) <= 1 < len(controls)
    if only_choices and panel.shape in (Shape.MENU, Shape.POPOVER):
        return _BY_SHAPE[panel.shape]  # "Rate us" is then only one of its items.
    if only_choices and panel.shape is Shape.SHEET and not kind and len(controls) <= _MOST_ACTIONS:
        return Kind.BOTTOM_SHEET if any(is_grabber(page, it) for it in texts) else Kind.ACTION_SHEET
    return kind or _BY_SHAPE[panel.shape]


def _kind_of_whole(
    page: Page, controls: list[Node], lines: tuple[str, ...], kind: Kind | None
) -> Kind | None:
    """It takes more to tell one from a page."""
    if len(lines) > _MOST_LINES_OF_A_MODAL:
        return None
    if any(closes(page, it) or says(page, it, Phrase.LATER) for it in controls):
        return kind or Kind.FULL_MODAL
    if kind and any(says(page, it, Phrase.REFUSE, Phrase.CANCEL) for it in controls):
        return kind
    priced = any(page.read(line).amounts for line in lines)
    return kind if kind is Kind.PAYWALL and priced else None


def _lines(page: Page, panel: Panel) -> tuple[str, ...]:
    texts = [node for node in page.worded if node.index in panel.nodes][:_MOST_LINES]
    return tuple(line for node in texts for line in page.lines(node))
