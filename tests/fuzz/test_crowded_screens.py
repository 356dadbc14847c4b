"""An app or a page chooses its views and their words. None of that costs its size squared."""

import re
from collections import Counter
from cProfile import Profile

import pytest

from pinky.model.effects import Action
from pinky.model.inputs import Key, Press, Type
from pinky.model.phones import Snapshot
from pinky.policy.detect import effect_of, keys
from pinky.screen import parse_tree
from tests.fuzz.mutation import WORDS
from tests.fuzz.readers import saved_tree
from tests.support import trees
from tests.support.trees import button, field, group, icon, scroller, switch, text

WHOLE = 0, 100, 1080, 2300
# Left out are two that grow faster at these sizes, but only up to a cap of their own.
WATCHED = re.compile(r"^(?!.*(same_line|canvas\.py)).*pinky/(policy|screen)/")


def row(n):
    return 0, 100 + n % 2000, 1080, 102 + n % 2000


def stair(n):
    return n % 700, 100 + n % 1700, 300 + n % 700, 400 + n % 1700


def dot(n):
    left, top = n % 100 * 10, 100 + n // 100 * 10
    return left, top, left + 8, top + 8


VIEWS = {
    "texts": lambda n, box: text(f"Dish {n}", box),
    "twins": lambda n, box: button("Delete", box),
    "prices": lambda n, box: text(f"${n}.50" if n % 2 else "Total", box),
    "payments": lambda n, box: button(f"Pay ${n}", box),
    "codes": lambda n, box: text(f"{100_000 + n}" if n % 2 else "Your code is", box),
    "fields": lambda n, box: field("Code", box, value=str(n % 10), password=n % 3 == 0),
    "icons": lambda n, box: icon(box),
    "switches": lambda n, box: switch("", box) if n % 2 else text(f"Option {n}", box),
    "cards": lambda n, box: group(box, text(f"Dish {n}", box), clickable=True),
    "lists": lambda n, box: scroller(box, text(f"Dish {n}", box)),
}
PLACES = {"rows": row, "stairs": stair, "dots": dot, "piled": lambda n: WHOLE}


def calls(views, place, count):
    """Of each function, and turns of each generator. Unlike time, they are the same anywhere."""
    inside = (views[n // 2 % len(views)](n, place(n)) for n in range(count))
    dump = trees.dump(scroller(WHOLE, *inside))
    with Profile() as profile:
        saved_tree(dump)
    counts = Counter({str(each.code): each.callcount for each in profile.getstats()})
    return Counter({name: n for name, n in counts.items() if WATCHED.search(name)})


@pytest.mark.parametrize("place", PLACES.values(), ids=PLACES)
def test_four_times_the_views_take_about_four_times_the_work(place, thorough):
    mixed, count = list(VIEWS.values()), 150
    for views in [mixed, *([each] for each in mixed if thorough)]:
        few, many = calls(views, place, count), calls(views, place, 4 * count)
        grown = {name: (few[name], n) for name, n in many.items() if n > 8 * few[name] + 60 * count}
        assert many and not grown, grown


@pytest.mark.parametrize(
    ("input", "in_field"), [(Press(Key.ENTER), False), (Press(Key.ENTER), True), (Type("\t"), True)]
)
def test_a_key_judges_only_so_many_controls_and_asks_about_the_rest(input, in_field, monkeypatch):
    judged, actions_of = [], keys.actions_of
    monkeypatch.setattr(keys, "actions_of", lambda *each: judged.append(1) or actions_of(*each))
    monkeypatch.setattr(keys, "_MOST_CONTROLS", 50)

    def actions(count):
        rows = [button(f"Dish {n}", row(n)) for n in range(count - 2)]
        name = field("Name", (0, 1800, 1080, 1900), focused=in_field)
        tree = parse_tree(trees.dump(*rows, name, button("Pay $9", (0, 2100, 1080, 2300))))
        judged.clear()
        return effect_of(input, Snapshot(size=tree.size, app=None, tree=tree)).actions

    usual = actions(50)
    assert Action.PAYMENT in usual and Action.UNREADABLE not in usual
    assert actions(51) == actions(500) == usual | {Action.UNREADABLE}
    assert len(judged) == 49


RUNS = [
    *filter(None, WORDS),
    "1",
    "1 ",
    "1,",
    "1.",
    "1-",
    "$",
    "a",
    "A",
    "a_",
    "a.",
    "(",
    "/",
    "码",
]


def test_a_text_that_goes_on_and_on(dice, thorough, trying):
    for run in RUNS if thorough else dice.sample(RUNS, 5):
        words = run * (30_000 // len(run))
        views = (
            text(f"Code {words}", (0, 200, 1080, 400)),
            field("Note", (0, 500, 1080, 600), value=words),
            button(f"{words}!", (0, 2100, 1080, 2300), id=words),
        )
        with trying(run):
            saved_tree(trees.dump(*views))
