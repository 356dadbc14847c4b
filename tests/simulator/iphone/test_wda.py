import io
import re
from base64 import b64decode, b64encode

import pytest
from PIL import Image

from pinky.model.geometry import Point
from pinky.simulator import TouchKind
from pinky.simulator.iphone.wda.runner import RunnerRefused
from tests.simulator.iphone.host import DINELY, Wire, walk

DOWN, UP = {"type": "pointerDown"}, {"type": "pointerUp"}


def move(x, y, duration=0):
    return {"type": "pointerMove", "x": x, "y": y, "duration": duration}


def pause(duration):
    return {"type": "pause", "duration": duration}


def fingers(*chains):
    touch = {"type": "pointer", "parameters": {"pointerType": "touch"}}
    return [touch | {"id": f"f{at}", "actions": chain} for at, chain in enumerate(chains)]


def pictures(wire):
    data = wire.take()
    parts = re.finditer(rb"--BoundaryString\r\n.*?Content-Length: (\d+)\r\n\r\n", data, re.S)
    return [Image.open(io.BytesIO(data[p.end() : p.end() + int(p[1])])) for p in parts]


@pytest.mark.parametrize("mishap", ["uninstall", "offload", "expire"])
def test_the_ports_are_open_only_while_a_sound_runner_runs(host, mishap):
    runner, wires = host.phone.runner, [host.open(8100), host.open(9100)]
    getattr(runner, mishap)()

    assert not any(wire.connected for wire in wires)
    assert [Wire(host.daemon).connect(port) for port in (8100, 9100)] == [3, 3]
    with pytest.raises(RunnerRefused):
        runner.start()
    runner.install()
    runner.start()
    assert host.ok("GET //status")["ready"]
    assert host.error("GET /wda/locked") == (404, "invalid session id")


def test_a_new_session_ends_the_last_with_its_app_and_its_settings(host):
    host.start_session(bundleId=DINELY)
    given = {"snapshotMaxDepth": 3, "mjpegScalingFactor": 50, "unheardOf": 1}
    assert "unheardOf" not in host.ok("POST /appium/settings", settings=given)
    assert host.ok("POST /wda/apps/state", bundleId=DINELY) == 4

    host.start_session()
    settings = host.ok("GET /appium/settings")
    assert (settings["snapshotMaxDepth"], settings["mjpegScalingFactor"]) == (50, 50)
    assert host.ok("POST /wda/apps/state", bundleId=DINELY) == 1


@pytest.mark.parametrize(
    ("line", "body", "error"),
    [
        ("POST //session", {}, (500, "session not created")),
        ("POST //wda/tap", {"x": 1, "y": 1}, (404, "unknown command")),
        ("POST /wda/homescreen", {}, (404, "unknown command")),
        ("POST /wda/tap", {"x": 1}, (400, "invalid argument")),
        ("POST /wda/keys", {"value": "text"}, (500, "unknown error")),
        ("POST /wda/pressButton", {"name": "back"}, (500, "unknown error")),
        ("POST /actions", {"actions": fingers([DOWN, UP])}, (500, "unknown error")),
        ("POST /actions", {"actions": 7}, (500, "unknown error")),
        ("POST /rotation", {"x": 0, "y": 0, "z": 180}, (400, "invalid element state")),
        ("GET /source?format=yaml", {}, (400, "invalid argument")),
        ("GET /element/active", {}, (404, "no such element")),
    ],
)
def test_a_bad_request_gets_its_error_and_touches_nothing(host, line, body, error):
    assert host.error(line, **body) == error
    assert host.phone.touches == []


def test_apps_are_launched_left_and_terminated(host):
    host.ok("POST /wda/apps/launch", bundleId=DINELY)
    assert host.active == DINELY
    host.ok("POST //wda/homescreen")
    assert host.ok("POST /wda/apps/state", bundleId=DINELY) == 3
    assert [host.ok("POST /wda/apps/terminate", bundleId=DINELY) for _ in "12"] == [True, False]
    host.ok("POST /url", url="https://tides.example")
    assert host.active == "com.apple.mobilesafari"


def test_the_source_leaves_out_what_it_is_told_to(host):
    root = host.ok("GET //source?format=json&excluded_attributes=visible,accessible")
    assert {key for node in walk(root) for key in node if key.startswith("is")} == {
        "isEnabled",
        "isFocused",
    }

    host.ok("POST /appium/settings", settings={"snapshotMaxDepth": 1})
    assert {node["type"] for node in host.nodes()} == {"Application", "Window"}


def test_a_screenshot_is_in_pixels_and_the_screen_in_points(host):
    host.phone.open("com.apple.mobilesafari")
    host.ok("POST /orientation", orientation="LANDSCAPE")

    screen = host.ok("GET /wda/screen")
    assert (screen["screenSize"], screen["scale"]) == ({"width": 844, "height": 390}, 3)
    assert host.ok("GET /rotation")["z"] == 270
    assert Image.open(io.BytesIO(b64decode(host.ok("GET /screenshot")))).size == (2532, 1170)


@pytest.mark.parametrize(
    ("chains", "kinds"),
    [
        ([[move(9, 500), DOWN, pause(50), UP]], ["tap"]),
        ([[move(9, 500), DOWN, pause(50), UP, pause(80), DOWN, UP]], ["tap", "tap"]),
        ([[move(9, 500), DOWN, pause(800), UP]], ["long_press"]),
        ([[move(9, 500), DOWN, move(9, 300, 900), UP]], ["swipe"]),
        ([[move(9, 500), DOWN, pause(900), move(9, 300, 200), UP]], ["drag"]),
        ([[move(9, y), DOWN, move(9, 400, 200), UP] for y in (500, 300)], ["pinch"]),
    ],
)
def test_actions_become_gestures(host, chains, kinds):
    host.ok("POST /actions", actions=fingers(*chains))

    assert [(touch.kind, touch.at) for touch in host.phone.touches] == [
        (TouchKind(kind), Point(9, 500)) for kind in kinds
    ]


def test_a_native_drags_duration_is_its_press(host):
    for duration in (0, 1):
        ends = {"fromX": 99, "fromY": 600, "toX": 99, "toY": 400}
        host.ok("POST /wda/dragfromtoforduration", duration=duration, **ends)

    assert [touch.kind for touch in host.phone.touches] == [TouchKind.SWIPE, TouchKind.DRAG]


def test_the_active_element_is_read_and_edited_until_it_goes_stale(host):
    host.edit_note()
    field = "/element/" + host.ok("GET /element/active")["ELEMENT"]
    assert host.ok(f"GET {field}/attribute/value") == "Note for the restaurant"
    assert host.ok(f"GET {field}/rect") == host.find("Note for")["rect"]

    host.ok("POST /wda/keys", value=["不要", "葱!\b"])
    assert host.ok(f"GET {field}/text") == "不要葱"
    host.ok("POST /wda/setPasteboard", content=b64encode("é".encode()).decode())
    host.ok("POST /wda/element/0/keyboardInput", keys=[{"key": "v", "modifierFlags": 16}])
    assert host.phone.dinely.note.text == "不要葱"  # Shortcuts do nothing on an iPhone.
    host.ok(f"POST {field}/clear")
    assert host.phone.dinely.note.text == ""

    host.ok("POST //wda/homescreen")
    assert host.error(f"GET {field}/rect") == (404, "stale element reference")


def test_the_active_element_comes_with_the_attributes_asked_for(host):
    host.edit_note()
    asked = {
        "shouldUseCompactResponses": False,
        "elementResponseAttributes": "type,attribute/value",
    }
    host.ok("POST /appium/settings", settings=asked)
    host.ok("POST /wda/keys", value=["hi"])

    element = host.ok("GET /element/active")
    assert (element["type"], element["attribute/value"]) == ("XCUIElementTypeTextField", "hi")


def test_appearance_and_location_are_set_and_read_back(host):
    host.ok("POST //wda/device/appearance", name="Dark")
    host.ok("POST /wda/simulatedLocation", latitude=48.9, longitude=2.3)

    assert host.ok("GET /wda/device/info")["userInterfaceStyle"] == "dark"
    assert host.ok("GET /wda/simulatedLocation")["latitude"] == 48.9
    host.ok("DELETE /wda/simulatedLocation")
    assert host.ok("GET /wda/simulatedLocation")["latitude"] is None


@pytest.mark.parametrize(
    ("route", "body", "kinds"),
    [
        ("doubleTap", {"x": 9, "y": 500}, ["tap", "tap"]),
        ("touchAndHold", {"x": 9, "y": 500, "duration": 1}, ["long_press"]),
        ("swipe", {"direction": "left"}, ["swipe"]),
        ("pinch", {"scale": 2, "velocity": 1}, ["pinch"]),
        ("twoFingerTap", {}, ["pinch"]),
    ],
)
def test_native_gestures_arrive(host, route, body, kinds):
    host.ok(f"POST /wda/{route}", **body)

    assert [touch.kind for touch in host.phone.touches] == kinds


def test_a_password_is_masked_in_the_tree(host):
    host.phone.open("com.orbit.app")
    host.phone.orbit.password.insert("hunter2")

    assert host.find("•", "SecureTextField")["value"] == "•" * 7


def test_mjpeg_starts_at_the_first_byte_and_follows_the_settings(host):
    host.phone.open("com.apple.mobilesafari")
    settings = {"mjpegScalingFactor": 50, "mjpegServerFramerate": 2}
    host.ok("POST /appium/settings", settings=settings)
    clock, wire = host.phone.reactor, host.open(9100)
    clock.advance(1)
    assert wire.take() == b""

    wire.send(b"GET / HTTP/1.0\r\n\r\n")
    clock.pump([0.25] * 4)
    assert [(each.format, each.size) for each in pictures(wire)] == [("JPEG", (585, 1266))] * 3

    wire.producer.pauseProducing()
    clock.advance(1)
    wire.producer.resumeProducing()
    host.phone.faults.mjpeg_frozen = True
    clock.advance(1)
    assert wire.take() == b""
    wire.loseConnection()
    assert not clock.getDelayedCalls()
