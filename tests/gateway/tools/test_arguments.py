import pytest

from pinky.gateway.tools import actions
from pinky.gateway.tools.arguments import read_arguments
from pinky.gateway.tools.definitions import ALL
from pinky.model.errors import Refusal


def read(tool, arguments):
    return actions.without_placeholders(read_arguments(ALL[tool].schema, arguments))


@pytest.mark.parametrize(
    ("tool", "given", "meant"),
    [
        ("phone_tap", {"ref": "15", "long_press": "false"}, {"ref": 15}),
        ("phone_tap", {"ref": 15.0, "long_press": "True"}, {"ref": 15, "long_press": True}),
        ("phone_tap", {"ref": 15, "x": 0, "y": 0, "device": "", "approval_id": ""}, {"ref": 15}),
        ("phone_tap", {"ref": 0, "x": 0, "y": 7.4, "intent": None}, {"x": 0, "y": 7}),
        ("phone_tap", {"ref": 1, "settle_ms": 0}, {"ref": 1, "settle_ms": 0}),
        ("phone_type", {"text": "", "ref": None}, {"text": ""}),
        ("phone_type", {"text": 1234}, {"text": "1234"}),
        ("phone_type", {"text": "true"}, {"text": "true"}),
        (
            "phone_drag",
            {
                "ref": 3,
                "from": {"x": 0, "y": 0},
                "to": {"x": 5, "y": 6},
                "via": '[{"x":"1","y":2}]',
            },
            {"ref": 3, "to": {"x": 5, "y": 6}, "via": [{"x": 1, "y": 2}]},
        ),
        ("phone_key", {"key": "Page-Down"}, {"key": "page_down"}),
        (
            "phone_swipe",
            {"direction": "UP", "from": {"x": 0, "y": 0}, "to": {}, "duration_ms": 0},
            {"direction": "up"},
        ),
        (
            "phone_swipe",
            {"from": '{"x": "0", "y": 2}', "to": {"x": 3, "y": 4}, "direction": ""},
            {"from": {"x": 0, "y": 2}, "to": {"x": 3, "y": 4}},
        ),
    ],
)
def test_arguments_are_read_as_they_were_meant(tool, given, meant):
    assert read(tool, given) == meant


@pytest.mark.parametrize(
    ("tool", "given", "message"),
    [
        ("phone_tap", {"ref": "abc"}, "ref must be a whole number, at least 1."),
        ("phone_tap", {"ref": True}, "ref must be a whole number"),
        ("phone_tap", {"x": "NaN", "y": 1}, "x must be a whole number"),
        ("phone_tap", {"x": "[" * 100_000, "y": 1}, "x must be a whole number"),
        ("phone_tap", {"ref": 1, "confirm": True}, 'There is no argument "confirm"'),
        ("phone_observe", {"offset": 1e30}, "offset must be a whole number"),
        ("phone_swipe", {"from": '{"x": 1, "y": 1, "z": NaN}'}, "from must be an object"),
        (
            "phone_drag",
            {"to": {"x": 1, "y": 1}, "via": [{}] * 9},
            "via must be a list of at most 8",
        ),
        ("phone_key", {"key": "power"}, "key must be one of back, home"),
        ("phone_connect", {}, "task is missing. Give text of 1 to 500 characters."),
        ("phone_connect", {"task": ""}, "task must be text of 1 to 500 characters."),
        ("phone_observe", {"wait_ms": 30001}, "wait_ms must be a whole number from 0 to 30000."),
        ("phone_swipe", {"from": {"x": 1}, "to": {"x": 1, "y": 1}}, "from must be an object"),
    ],
)
def test_a_wrong_argument_says_how_to_call_again(tool, given, message):
    with pytest.raises(Refusal) as raised:
        read(tool, given)

    assert raised.value.status == "invalid_arguments"
    assert str(raised.value).startswith(message)


@pytest.mark.parametrize(
    ("script", "arguments"),
    [
        (actions.tap, {"ref": 15, "x": 10, "y": 20}),
        (actions.tap, {"x": 10}),
        (actions.tap, {}),
        (actions.drag, {"ref": 1, "from": {"x": 1, "y": 1}, "to": {"x": 2, "y": 2}}),
        (actions.swipe, {"direction": "up", "from": {"x": 1, "y": 1}, "to": {"x": 2, "y": 2}}),
        (actions.swipe, {"from": {"x": 1, "y": 1}}),
    ],
)
def test_two_targets_or_half_of_one_are_refused(script, arguments):
    with pytest.raises(Refusal, match="Give"):
        script(actions.without_placeholders(arguments))
