import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pinky.model.phones import App
from pinky.screen import Refs
from pinky.screen.identity import Identity
from pinky.screen.refs import MOST_REMEMBERED
from tests.screen.looking import band, labelled, look
from tests.support.trees import button, field, group, icon, scroller, switch, text, view

LIST = (0, 100, 1080, 2400)


def refs_of(label, *screens):
    """The ref of the element so labelled, on each screen of one task."""
    refs = Refs()
    return [labelled(look(*views, refs=refs), label).ref for views in screens]


def parts(i, name):
    return text(name, band(i, 0, 800)), button("Delete", band(i, 900))


def card(i, name):
    top, bottom = band(2 * i), band(2 * i + 1)
    actions = group(bottom, button("Delete", bottom))
    return group((0, top[1], 1080, bottom[3]), text(name, top), actions)


def each(build):
    return lambda names: [build(i, name) for i, name in enumerate(names)]


def flat(build):
    return lambda names: [part for i, name in enumerate(names) for part in build(i, name)]


ROWS = {
    "rows": each(lambda i, name: group(band(i), *parts(i, name))),
    "clickable rows": each(lambda i, name: group(band(i), *parts(i, name), clickable=True)),
    "cards": each(card),
    "no row nodes": flat(parts),
}
names = st.lists(st.sampled_from(["Soup", "Rice", "Tea", "Pie", "Jam"]), unique=True, min_size=1)


def deletes(screen):
    return [element.ref for element in screen.elements if element.label == "Delete"]


@pytest.mark.parametrize("shape", ROWS)
@given(st.lists(names, min_size=2, max_size=4))
def test_a_delete_button_has_one_ref_for_as_long_as_its_row_lives(shape, screens):
    refs, seen = Refs(), set()
    for shown in screens:
        screen = look(scroller(LIST, *ROWS[shape](shown)), refs=refs)
        seen |= set(zip(shown, deletes(screen), strict=True))
    assert len(seen) == len({name for name, _ in seen}) == len({ref for _, ref in seen})


@pytest.mark.parametrize(
    "rows",
    [
        *ROWS.values(),
        flat(lambda i, name: (text(name, band(2 * i)), button("Delete", band(2 * i + 1)))),
        flat(lambda i, name: (button("Delete", band(2 * i)), text(name, band(2 * i + 1)))),
        flat(lambda i, name: (button(name, band(i, 0, 800)), button("Delete", band(i, 900)))),
    ],
)
@pytest.mark.parametrize("gone", range(3))
@pytest.mark.parametrize(
    "all_names", [["Soup", "Rice", "Tea"], ["Tea"] * 3, ["7:30", "7:20", "7:10"]]
)
def test_no_button_inherits_a_ref_when_a_row_goes(rows, gone, all_names):
    refs = Refs()
    before = deletes(look(group(LIST, *rows(all_names)), refs=refs))
    left = [i for i in range(3) if i != gone]
    after = deletes(look(group(LIST, *rows([all_names[i] for i in left])), refs=refs))

    for i, ref in zip(left, after, strict=True):
        assert ref == before[i] or ref not in before


@given(
    st.lists(st.lists(st.sampled_from(["A", "B", "0:09", "0:08", "5 s"]), max_size=8), max_size=4)
)
def test_refs_on_a_screen_are_distinct_and_hold_when_it_is_read_again(screens):
    refs = Refs()
    for labels in screens:
        views = [button(label, band(i)) for i, label in enumerate(labels)]
        first, second = ([it.ref for it in look(*views, refs=refs).elements] for _ in range(2))
        assert first == second
        assert len(set(first)) == len(labels)


def test_a_new_price_is_a_new_ref_and_the_old_price_gets_its_own_back():
    refs = Refs()
    totals = ("$12.80", "$14.80", "$12.80")
    screens = [look(button(f"Place order · {total}", band(0)), refs=refs) for total in totals]
    assert [screen.elements[0].ref for screen in screens] == [1, 2, 1]


def test_a_new_price_beside_a_button_is_a_new_ref_but_a_change_elsewhere_is_not():
    def cart(title, total):
        bar = group(band(20), text(total, band(20, 0, 500)), button("Pay", band(20, 600)))
        return text(title, band(0)), bar

    first, retitled, repriced = refs_of("Pay", cart("A", "$5"), cart("B", "$5"), cart("B", "$6"))
    assert first == retitled != repriced


def test_the_same_button_in_another_app_has_another_ref():
    refs, ok = Refs(), button("OK", band(0))
    other = App(id="com.other", name="Dinely")
    assert look(ok, refs=refs).elements[0].ref != look(ok, refs=refs, app=other).elements[0].ref


def test_an_input_keeps_its_ref_while_its_row_reacts_to_typing():
    def search(value, *beside):
        return [group(band(0), field("Search", band(0, 0, 800), value=value), *beside)]

    empty = search("", text("Dishes", band(0, 20, 300)), icon(band(0, 900), description="Voice"))
    typed = search("so", text("2/80", band(0, 800, 900)), icon(band(0, 900), description="Clear"))
    assert len(set(refs_of("Search", empty, typed))) == 1


def test_an_input_keeps_its_ref_when_the_placeholder_inside_it_goes():
    refs = Refs()
    empty = look(view("EditText", band(0), text("Message", band(0))), refs=refs)
    typed = look(view("EditText", band(0), text="Hi"), refs=refs)
    assert empty.elements[0].ref == typed.elements[0].ref


@pytest.mark.parametrize("clickable", [True, False])
@pytest.mark.parametrize("words", [("", ""), ("OFF", "ON")])
def test_a_switch_keeps_its_ref_when_toggled(clickable, words):
    refs, seen = Refs(), set()
    for on, summary in enumerate(("Not connected", "Home network")):
        toggle = switch(words[on], band(0, 900), checked=bool(on), clickable=clickable)
        texts = text("Wi-Fi", (0, 100, 800, 150)), text(summary, (0, 150, 800, 200))
        screen = look(group(band(0), *texts, toggle, clickable=True), refs=refs)
        [element] = [element for element in screen.elements if element.checked is not None]
        assert element.checked == on
        seen.add(element.ref)
    assert len(seen) == 1


def test_a_button_keeps_its_ref_while_a_countdown_runs_beside_it():
    def bar(left):
        timer = text(f"Seats held for {left}", band(0, 0, 500))
        return [group(band(0), timer, button("Pay", band(0, 600)))]

    first, later, restarted = refs_of("Pay", bar("09:59"), bar("09:41"), bar("15:00"))
    assert first == later != restarted


def assign(refs, *shapes):
    return refs.assign([Identity(shape, (), 0) for shape in shapes])


def test_a_long_task_forgets_the_oldest_refs_and_gives_none_out_again():
    refs, page = Refs(), MOST_REMEMBERED // 5
    (forgotten,), (kept,) = assign(refs, -1), assign(refs, -3)
    tracemalloc.start()
    sizes = []
    for start in range(0, 30 * page, page):
        shapes = range(start, start + page)
        *_, latest = assign(refs, *shapes, *shapes)
        assert assign(refs, -3) == [kept]
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()

    assert max(sizes[20:]) < 1.1 * max(sizes[:20])
    assert assign(refs, -1)[0] > latest > forgotten


def test_a_screen_larger_than_what_is_remembered_keeps_all_its_refs():
    refs, shapes = Refs(), range(MOST_REMEMBERED + 100)
    assert assign(refs, *shapes) == assign(refs, *shapes)
