import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pinky.flows.making import PastStep, PastTask, make_flow
from pinky.flows.parameters import filled
from pinky.flows.parsing import parse_flow
from pinky.flows.summary import listed_steps
from pinky.flows.texts import plain
from pinky.flows.traces import Loss, Move, Trace
from pinky.flows.values import Direction, Target
from pinky.model.errors import PinkyError, Status
from pinky.model.history import Outcome
from pinky.model.inputs import Key


def did(tool, move=None, arguments=None, status=Status.SETTLED, description="", **facts):
    """Without a move, it is as an earlier Pinky kept it."""
    trace = move and Trace(move=move, **{"app": "com.shop"} | facts)
    return {
        "tool": f"phone_{tool}",
        "arguments": arguments or {},
        "status": status,
        "description": description,
        "trace": trace,
    }


def tap(label, *row, **facts):
    return did("tap", Move.TAP, target=Target(label=label, row=row), **facts)


def typed(text, into, **facts):
    return did("type", Move.TYPE, {"text": text}, target=Target(label=into), **facts)


LAUNCH = did("launch", Move.LAUNCH, {"app": "Shop"})
SCROLL = did("swipe", Move.SCROLL, direction=Direction.UP)


def make(*steps, named=None, task="Shop", outcome=Outcome.DONE, takeovers=()):
    past = [PastStep(number=at, at=at, **step) for at, step in enumerate(steps, 1)]
    draft = make_flow(
        PastTask(task=task, outcome=outcome, steps=past, takeovers=takeovers), named or {}
    )
    return draft, parse_flow("draft", draft.text.encode())


def lines(flow):
    return [step["text"] for step in listed_steps(flow)]


def test_only_what_got_the_task_done_is_in_its_flow():
    draft, flow = make(
        did("tap", Move.NONE, status=Status.NOT_FOUND),
        did("device", Move.NONE),
        SCROLL,
        did("read_list", Move.SCROLL),
        SCROLL,
        tap("Add", "Soup", listed=True),
        did("swipe", Move.SCROLL, {"seeking": True}),
        SCROLL,
        tap("Accept"),
        did("type", Move.TYPE, {"text": ""}, Status.BLOCKED_BY_POLICY),
        did("fill", Move.TYPE, {"name": "Card"}, target=Target(label="Number")),
        did("request_approval", Move.NONE, {"summary": "Buy it?"}),
        did("pinch", Move.PINCH, {"scale": 2}),
        tap("OK", app="com.wallet"),
    )
    assert draft.notes == ()
    assert lines(flow) == [
        "launch: com.shop",
        "tap: Add, row: Soup",
        "scroll: down",
        "tap: Accept",
        "fill: Card, into: Number",
        "ask: Buy it?",
        "pinch: 2",
        "tap: OK",
    ]
    assert [step.app for step in flow.steps[-2:]] == ["com.shop", "com.wallet"]


def test_typed_text_and_named_values_become_parameters():
    _, flow = make(
        LAUNCH,
        typed("pad thai", "Search dishes", key=Key.ENTER),
        tap("Add Pad Thai", listed=True),
        tap("Add", "Ann", "Anna's"),
        typed("Send", "Type a message"),
        tap("Send"),
        typed("Hello Ann", "Message"),
        typed("少辣", "备注"),
        typed("two\nlines", "Message"),
        named={"friend": "Ann"},
    )
    assert {each.name: each.default for each in flow.parameters} == {
        "friend": "Ann",
        "search": "pad thai",
        "message": "Send",
        "备注": "少辣",
    }
    assert lines(flow)[1:] == [
        "type: ${search}, into: Search dishes, submit: yes",
        "tap: Add ${search}",
        "tap: Add, row: [${friend}, Anna's]",
        "type: ${message}, into: Type a message",
        "tap: Send",
        "type: Hello ${friend}, into: Message",
        "type: ${备注}, into: 备注",
        'type: "two\\nlines", into: Message',
    ]


def test_a_parameter_reaches_every_later_step_that_speaks_of_its_value():
    _, flow = make(
        LAUNCH,
        typed("pad thai", "Search"),
        tap("Add", "Pad Thai for ₹350", listed=True),
        tap("OK", title="Add Pad Thai?"),
        typed("20", "Tip"),
        tap("Give $20.00 · Thanks"),
        tap("Wrap for $2"),
        tap("Pad Thai at 7:30 for $9"),
        did("request_approval", Move.NONE, {"summary": "Order the pad thai?"}),
        did("tap", Move.TAP, loss=Loss.TWINS, description="Tap “Pad Thai”"),
        named={"dish": "Pad Thai"},
    )
    assert lines(filled(flow, {"dish": "Soup", "tip": "5"}))[1:] == [
        "type: Soup, into: Search",
        "tap: Add, row: Soup for",
        "tap: OK, screen: Add Soup?",
        "type: '5', into: Tip",
        "tap: Give · Thanks",
        "tap: Wrap for $2",
        "tap: Soup at 7:30 for $9",
        "ask: Order the Soup?",
        "hand_off: 'Do this step by hand: Tap “Soup”'",
    ]


def test_what_cannot_be_carried_is_handed_to_a_person_and_said():
    draft, flow = make(
        did("launch", None, {"app": "Shop"}),
        did("tap", None, {"ref": 4}, description="Tap “Old”"),
        did("key", None, {"key": "back"}),
        did("tap", Move.TAP, loss=Loss.UNREADABLE, description="Tap the screen"),
        did("app", Move.NONE, {"action": "install"}, description="Install Shop"),
        tap("Add", status=Status.UNCERTAIN, description="Tap “Add”"),
        did("tap", Move.NONE, status=Status.APPROVAL_DENIED, description="Tap “Pay”"),
        takeovers=[3.2, 3.5],
        outcome=Outcome.FAILED,
    )
    assert lines(flow) == [
        "launch: Shop",
        "hand_off: 'Do this step by hand: Tap “Old”'",
        "key: back",
        "hand_off: Do what a person did at this point.",
        "hand_off: 'Do this step by hand: Tap the screen'",
        "hand_off: 'Do this step by hand: Install Shop'",
        "tap: Add",
    ]
    said = (
        "“failed”",
        "not allowed",
        "did not keep",
        "before the task's step 4",
        "nothing readable",
    )
    for note, words in zip(draft.notes, (*said, "manage apps", "“uncertain”"), strict=True):
        assert words in note
        assert f"# {note}\n" in draft.text


@pytest.mark.parametrize(
    ("steps", "named", "complaint"),
    [
        ([did("tap", Move.NONE, status=Status.STALE)], {}, "no step of that task"),
        ([tap("Add")] * 200, {}, "more than the 200 steps"),
        ([tap("Soups")], {"dish": "Soup"}, 'touched or typed "Soup"'),
        ([tap("Soup")], {"a dish": "Soup"}, "is not a word"),
        ([tap("Soup")], {"dish": " "}, "is blank"),
    ],
)
def test_no_flow_is_made_that_would_mislead(steps, named, complaint):
    with pytest.raises(PinkyError, match=complaint):
        make(*steps, named=named)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.text(st.sampled_from("a :#-'\"\\${}[]&*!|>%@`~\n\0\x85\u2028\ufeff\ud800漢😀"), max_size=12)
)
@example("x\n  - tap: Pay")
@example("${dish}")
@example("null")
def test_whatever_the_screen_said_stays_a_text(said):
    label = f"{said}z"
    lost = did("tap", Move.TAP, loss=Loss.PLACE, description=said)
    _, flow = make(LAUNCH, tap(label, label), lost, task=said)
    _, tapped, _ = filled(flow, {}).steps
    assert plain(tapped.action.target.label) == plain(label)
