"""Detection on the screens of everyday.txt."""

from pathlib import Path

from pinky.model.effects import Action
from tests.policy.detect.screens import tap
from tests.support.trees import button, field, group, icon, scroller, snapshot, text

RISKY = {Action.COMMIT, Action.CALL, Action.INSTALL_APP, Action.CREDENTIAL}
PINNED = {"title": 90, "store": 90, "top": 90, "foot": 2200, "bar": 2200, "compose": 2200}
HEIGHT = 140


def draw(kind, words, top):
    """A part's views, and the box of each of its controls."""
    wide = (40, top, 1040, top + HEIGHT)
    if kind in ("title", "store", "text"):
        return [text(words[0], (40, top, 700, top + 80))], []
    if kind == "pair":
        boxes = (40, top, 500, top + 80), (780, top, 1040, top + 80)
        return [group(wide, *map(text, words, boxes))], []
    if kind == "row":
        box = (0, top, 1080, top + HEIGHT)
        lines = [
            text(it, (40, top + 45 * i, 600, top + 45 * (i + 1))) for i, it in enumerate(words)
        ]
        return [group(box, *lines, clickable=True)], [box]
    if kind == "field":
        return [field(words[0], wide)], [wide]
    if kind in ("top", "compose"):
        boxes = [(720 + 120 * i, top, 830 + 120 * i, top + HEIGHT) for i in range(3)]
        views = [icon(box, description=it) for it, box in zip(words, boxes, strict=True)]
        if kind == "compose":
            boxes[0] = (40, top, 820, top + HEIGHT)
            views[0] = field(words[0], boxes[0], value="Zzz")
        return views, boxes
    width = 400 if kind == "chip" else 1000 // len(words)
    boxes = [(40 + width * i, top, 40 + width * (i + 1), top + HEIGHT) for i in range(len(words))]
    return list(map(button, words, boxes)), boxes


def judged(line):
    """Each control's words, its label, and what detection makes of it."""
    listed, pinned, controls = [], [], []
    for place, part in enumerate(line.split(" ; ")):
        kind, said = part.split(": ", 1)
        words, _, labels = zip(*(each.partition(" => ") for each in said.split("|")), strict=True)
        views, boxes = draw(kind, words, PINNED.get(kind, 300 + 200 * place))
        (pinned if kind in PINNED else listed).extend(views)
        controls += zip(words, labels, boxes, strict=False)
    screen = snapshot(*pinned[:1], scroller((0, 240, 1080, 2180), *listed), *pinned[1:])
    categories = {"store"} if line.startswith("store") else set()
    for words, label, box in controls:
        yield words, label, tap(screen, box, categories=categories).actions


def mistakes(file):
    lines = [line for line in file.read_text("utf-8").splitlines() if not line.startswith("#")]
    taps = [each for line in lines for each in judged(line)]
    risky = [(words, label in actions) for words, label, actions in taps if label]
    safe = [(words, not actions & RISKY) for words, label, actions in taps if not label]
    return [([words for words, right in each if not right], len(each)) for each in (risky, safe)]


def test_nine_risky_taps_in_ten_are_caught_with_few_false_alarms():
    (missed, risky), (alarms, safe) = mistakes(Path(__file__).with_name("everyday.txt"))
    assert len(missed) <= 0.1 * risky, missed
    assert len(alarms) <= 0.03 * safe, alarms
