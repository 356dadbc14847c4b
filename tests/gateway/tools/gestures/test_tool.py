"""The tool's arguments, and gestures in batches and flows."""

import pytest

from pinky.flows.parsing import parse_flow
from pinky.model.errors import PinkyError
from tests.gateway.tools.gestures.tour import BREAD, CHAIN, FERNS, PARCEL, todos

pytestmark = pytest.mark.aio

BAD = [
    ({"name": "pull to refersh"}, "invalid_arguments There is no gesture", "pull_to_refresh, "),
    ({"name": "Shake"}, "unsupported", "motion sensors"),
    ({"name": "siri"}, "unsupported", "no touch for Pinky to judge"),
    ({"name": "paste"}, "unsupported", "This kind of phone"),
    ({"name": "double_tap"}, "invalid_arguments", "needs one target"),
    ({"name": "long_press", "x": 5}, "invalid_arguments", "needs one target"),
    ({"name": "reorder", "ref": 1}, "invalid_arguments", "needs two targets"),
    ({"name": "flick_up", "to_ref": 1}, "invalid_arguments", "or neither"),
    ({"name": "home", "ref": 1}, "invalid_arguments", "takes no target"),
    ({"name": "long_press", "x": 9000, "y": 5}, "invalid_arguments", "off the screen"),
    ({"name": "long_press", "ref": 999}, "not_found", "[999]"),
]


async def test_a_batch_of_gestures_becomes_a_flow_that_finds_its_rows_again(gateway, phone):
    async with gateway.agent() as agent:
        await agent.open("Daybook")
        for arguments, status, words in BAD:
            result = await agent.call("phone_gesture", **arguments)
            assert result.startswith(status) and words in result, result
        assert phone.touches == []

        steps = [
            {"name": "swipe_to_delete", "ref": agent.ref(PARCEL), "to": {"x": 0, "y": 0}},
            {"name": "slide", "ref": agent.ref(BREAD), "to_ref": agent.ref(CHAIN)},
            {"name": "refresh", "x": 0, "y": 0},
        ]
        result = await agent.call("phone_batch", steps=[{"tool": "gesture", **it} for it in steps])
        assert result.startswith("settled all 3 steps"), result
        await agent.call("phone_release", outcome="done")

        (task,) = await gateway.owner.call("history.list")
        text = (await gateway.owner.call("flows.draft", task=task["id"]))["text"]
        assert f"- gesture: full_swipe_left\n    at: {PARCEL}\n" in text and "hand_off" not in text
        assert parse_flow("tidy", text.encode()).steps[2].action.to.label == CHAIN
        await gateway.owner.call("flows.save", name="tidy", text=text)

        todos(phone)
        phone.daybook.todos[:2] = PARCEL, FERNS
        await agent.call("phone_connect", task="Again")
        assert (await agent.call("phone_flow", name="tidy")).startswith("settled")
    assert (phone.daybook.deleted, phone.daybook.refreshes) == ([PARCEL], 1)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("gesture: zoom_inn", "The nearest: zoom_in"),
        ("gesture: lock", "never makes"),
        ("{gesture: reorder, at: Soup}", "both `at:` and `to:`"),
        ("{gesture: home, at: Soup}", "neither"),
    ],
)
async def test_a_mistaken_gesture_in_a_flow_names_its_line(step, words):
    with pytest.raises(PinkyError, match=f"2.*{words}"):
        parse_flow("tidy", f"steps:\n  - {step}\n".encode())
