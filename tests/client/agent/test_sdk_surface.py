"""What scripts depend on, and how the SDK answers each status. No gateway runs here."""

import inspect
import subprocess
import sys
import typing

import pytest
from jsonschema import validate

from pinky.client import sdk
from pinky.gateway.tools.definitions import ALL
from pinky.gateway.tools.starting import HAS_THE_PHONE
from pinky.model.errors import Status
from tests.client.agent.scripting import SCREEN, record_calls

SAMPLES = {
    **dict.fromkeys(("intent", "text", "app", "query", "continuation", "since", "filter"), "a"),
    **dict.fromkeys(("name", "summary", "details", "reason", "language", "region", "kind"), "b"),
    **dict.fromkeys(("long_press", "append", "submit", "ocr", "gone", "reset"), True),
    **dict.fromkeys(("screenshot", "refs"), True),
    **dict.fromkeys(("wait_ms", "settle_ms", "duration_ms", "hold_ms", "pause_ms"), 1000),
    **dict.fromkeys(("max_ms", "timeout_ms"), 1000),
    **dict.fromkeys(("offset", "rotation", "max_screens", "scroll_percent", "limit"), 20),
    **dict.fromkeys(("from_", "to", "location"), (1, 2)),
    **dict.fromkeys(("area", "scroll_area"), (1, 2, 3, 4)),
    **dict.fromkeys(("any", "paths"), ("a",)),
    "from_step": 2,
    "parameters": {"dish": "Tea"},
    "scale": 2.0,
    "via": [(1, 2), (3, 4, 5)],
    "steps": [{"tool": "key", "key": "back"}],
}
METHODS = {name: each for name, each in vars(sdk.Phone).items() if not name.startswith("_")}
TOOLS = [name.removeprefix("phone_") for name in ALL if name != "phone_connect"]


def choices(hint):
    literals = [
        it for it in (hint, *typing.get_args(hint)) if typing.get_origin(it) is typing.Literal
    ]
    return list(typing.get_args(literals[0])) if literals else None


def test_the_exports_change_only_on_purpose():
    assert sdk.__all__ == [
        *("Ambiguous", "Blocked", "Denied", "Element", "NeedsPerson", "NotFound", "NotSettled"),
        *("Pending", "Phone", "PinkyError", "Result", "Screen", "Stale", "TaskEnded"),
        *("Unavailable", "Uncertain", "Unreachable", "connect"),
    ]
    assert {name for name in vars(sdk) if not name.startswith("_")} == set(sdk.__all__)
    assert set(METHODS) == {*TOOLS, "screen", "upload", "download"}


def test_importing_it_brings_neither_twisted_nor_the_gateway():
    code = "import sys, pinky.client.sdk; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()

    assert "pinky.client.sdk" in loaded
    assert [each for each in loaded if each.startswith(("twisted", "pinky.gateway"))] == []


@pytest.mark.parametrize("name", TOOLS)
def test_a_method_can_send_every_argument_of_its_tool_and_no_other(name, monkeypatch):
    tool, method = ALL[f"phone_{name}"], METHODS[name]
    known = tool.schema["properties"]
    hints = typing.get_type_hints(method)
    del hints["return"]
    options = {key: choices(hint) for key, hint in hints.items() if choices(hint)}
    given = {key: options[key][0] if key in options else SAMPLES.get(key) for key in hints}
    targets = [1, (1, 2)] if known.keys() & {"x", "via"} else [1]

    sent = set()
    for target in targets:
        pending = ["approval_pending approval_id: ap_1"] * ("approval_id" in known)
        calls = record_calls(monkeypatch, f"{SCREEN}\nhandle: h_1", *pending)
        with sdk.connect("A task", device="SIM1") as phone:
            aims = {"target", *["to"] * ("to_ref" in known)} & given.keys()
            method(phone, **given | dict.fromkeys(aims, target))
        for arguments in (each for called, each in calls if called == tool.name):
            validate(
                {k: list(v) if type(v) is tuple else v for k, v in arguments.items()}, tool.schema
            )
            sent |= arguments.keys()

    assert sent == known.keys()
    assert options == {key: each["enum"] for key, each in known.items() if "enum" in each}
    for required in tool.schema["required"]:
        assert inspect.signature(method).parameters[required].default is inspect.Parameter.empty


def test_a_connect_that_is_held_after_its_task_began_is_repeated_with_its_handle(monkeypatch):
    calls = record_calls(monkeypatch, "approval_pending approval_id: ap_1\nRepeat\nhandle: h_1")

    with sdk.connect("A task"):
        pass

    assert (calls[1][0], calls[1][1]["handle"]) == ("phone_connect", "h_1")


def test_connect_sends_its_tools_arguments_and_waits_to_be_admitted(monkeypatch):
    calls = record_calls(monkeypatch, "approval_pending approval_id: ap_1 · rule: New\nRepeat")

    with sdk.connect("A task", app="Dinely", device="SIM1", wait_ms=5, wait=False):
        pass

    validate(calls[1][1], ALL["phone_connect"].schema)
    assert calls[1][1].keys() == ALL["phone_connect"].schema["properties"].keys() - {"handle"}


@pytest.mark.parametrize("held", [True, False])
def test_a_connect_whose_app_does_not_open_releases_only_a_phone_that_it_got(held, monkeypatch):
    calls = record_calls(monkeypatch, "not_found No." + f'\n{HAS_THE_PHONE} "Pixel"' * held)

    with pytest.raises(sdk.NotFound), sdk.connect("A task", app="Nothing", separate=False):
        pytest.fail("The block began.")

    assert [tool for tool, _ in calls[1:]] == ["phone_release"] * held


@pytest.mark.parametrize("status", [*(it for it in Status if it != "settled"), "of_the_future"])
def test_no_status_passes_for_success_or_makes_it_send_again(status, monkeypatch):
    calls = record_calls(monkeypatch, SCREEN, f"{status} Why.")

    with sdk.connect("A task") as phone, pytest.raises(sdk.NotSettled, match="Why") as raised:
        phone.tap("Save")

    plain = ("invalid_arguments", "unsupported", "cancelled", "internal_error", "of_the_future")
    assert (raised.type is sdk.NotSettled) == (status in plain)
    assert raised.value.result.status == status
    assert [tool for tool, _ in calls] == ["phone_connect", "phone_tap", "phone_release"]


@pytest.mark.parametrize(
    ("error", "outcome"),
    [
        (SystemExit(0), "done"),
        (SystemExit(1), "failed"),
        (ValueError("a secret"), "failed"),
        (KeyboardInterrupt(), "cancelled"),
        (sdk.Denied(sdk.Result("approval_denied a secret")), "cancelled"),
    ],
)
def test_the_way_out_sets_the_outcome_and_a_failed_release_hides_nothing(
    error, outcome, monkeypatch, caplog
):
    calls = record_calls(monkeypatch, SCREEN, "internal_error Oh.")

    with pytest.raises(type(error)), sdk.connect("A task"):
        raise error

    assert (calls[-1][0], calls[-1][1]["outcome"]) == ("phone_release", outcome)
    assert "secret" not in str(calls)
    assert "was not released" in caplog.text


def test_a_released_phone_sends_nothing_more(monkeypatch):
    calls = record_calls(monkeypatch)

    with sdk.connect("A task") as phone:
        phone.release("failed", "Sold out")
        with pytest.raises(sdk.TaskEnded):
            phone.key("back")

    assert calls[1:] == [("phone_release", {"outcome": "failed", "summary": "Sold out"})]


def test_a_missing_label_earns_one_look_and_no_input(monkeypatch):
    calls = record_calls(monkeypatch, SCREEN, f'{SCREEN}\n[9] button "Late" @1,1')

    with sdk.connect("A task") as phone:
        phone.tap("Late")
        phone.tap("Drawn")
        phone.drag("Save", to="Title")
        for call in (lambda: phone.tap("Never"), lambda: phone.swipe("up", "Drawn")):
            with pytest.raises(sdk.NotFound):
                call()

    assert calls[1:-1] == [
        ("phone_observe", {}),
        ("phone_tap", {"ref": 9}),
        ("phone_tap", {"x": 50, "y": 60}),
        ("phone_drag", {"ref": 1, "to": {"x": 30, "y": 40}}),
        ("phone_observe", {}),
    ]
