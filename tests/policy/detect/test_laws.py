"""What holds on any screen."""

from hypothesis import given
from hypothesis import strategies as st

from pinky.model.effects import Action
from pinky.model.geometry import Point
from pinky.model.inputs import Clear, Drag, Key, Press, Swipe, Tap, Type, Waypoint
from pinky.policy.detect import credential_fields, effect_of, total_on
from tests.policy.detect.screens import MIDDLE, swipe, tap
from tests.support.trees import button, field, snapshot, view

LABELS = [
    *("", "Pay", "OK", "Cancel", "Total", "$", "12", ".80", "€5", "Slide to pay", "Send", "→"),
    *("Delete", "Home", "Code", "Search", "Paste", "0", "²", "\ue800", " \n", "Message"),
]
KINDS = ["TextView", "Button", "EditText", "FrameLayout", "Switch", "SeekBar", "ScrollView"]

xs, ys = st.sampled_from([0, 40, 340, 740, 1080]), st.sampled_from([0, 100, 1000, 1130, 2200, 2400])
points = st.builds(Point, st.integers(-5, 1085), st.sampled_from([-1, 50, 1060, 1500, 2300]))


def _view(kind, bounds, children, **attributes):
    return view(kind, bounds, *children, **attributes)


def _views(children):
    return st.builds(
        _view,
        st.sampled_from(KINDS),
        st.tuples(xs, ys, xs, ys),
        children,
        text=st.sampled_from(LABELS),
        description=st.sampled_from(LABELS),
        id=st.sampled_from(["a", "btn_send", "otp", "tab"]),
        clickable=st.booleans(),
        focused=st.booleans(),
        selected=st.booleans(),
    )


views = st.lists(_views(st.lists(_views(st.just([])), max_size=3)), max_size=4)
paths = st.lists(st.builds(Waypoint, points, st.just(0)), min_size=1, max_size=3).map(tuple)
inputs = st.one_of(
    st.builds(Tap, points),
    st.builds(Swipe, points, points, st.just(300)),
    st.builds(Drag, points, st.sampled_from([0, 800]), paths, st.just(300)),
    st.builds(Press, st.sampled_from(Key)),
    st.builds(Type, st.sampled_from(["a", "a b", "\n", "\t"])),
    st.just(Clear(3)),
)


@given(views, inputs, st.booleans())
def test_a_payment_is_a_commit_and_nothing_else_has_an_amount(views, input, keyboard):
    effect = effect_of(input, snapshot(*views, keyboard_shown=keyboard))
    if Action.PAYMENT in effect.actions:
        assert Action.COMMIT in effect.actions
    else:
        assert effect.amount is None


@given(views, views)
def test_nothing_else_on_a_screen_hides_a_priced_pay_button(under, over):
    screen = snapshot(*under, button("Pay $5", MIDDLE), *over)
    assert Action.PAYMENT in tap(screen, MIDDLE).actions


@given(views, points)
def test_a_swipe_that_does_not_move_is_a_tap(views, point):
    screen, at = snapshot(*views), (point.x, point.y)
    assert swipe(screen, at, at) == tap(screen, at)


@given(views, points, paths)
def test_a_drag_that_comes_back_does_at_least_what_a_tap_does(views, point, path):
    screen, drag = snapshot(*views), Drag(point, 0, (*path, Waypoint(point, 0)), 300)
    assert effect_of(drag, screen).actions >= effect_of(Tap(point), screen).actions


@given(views, inputs)
def test_a_secret_reaches_no_effect_and_no_total(views, input):
    screen = snapshot(*views, field("Password", MIDDLE, value="$7391", focused=True))
    assert len(screen.tree.nodes) - 1 in credential_fields(screen.tree)
    assert "7391" not in repr((effect_of(input, screen), total_on(screen.tree)))
