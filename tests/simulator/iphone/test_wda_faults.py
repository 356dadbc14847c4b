import pytest

from tests.simulator.iphone.host import DINELY

ADD = {"x": 346, "y": 330}


@pytest.fixture
def dinely(host):
    host.phone.open(DINELY)
    return host.phone.dinely


def test_a_locked_phone_answers_200_and_does_nothing(host, dinely):
    host.phone.lock()
    host.ok("POST /wda/tap", **ADD)
    host.ok("POST /wda/apps/launch", bundleId="com.chatter.app")
    host.ok("POST //wda/homescreen")

    assert (host.phone.foreground, host.phone.activations("Add")) == (DINELY, 0)
    assert host.active == "com.apple.springboard"


def test_a_missing_app_and_keys_with_no_field_answer_200(host, dinely):
    before = host.nodes()
    host.ok("POST /wda/apps/launch", bundleId="com.example.missing")
    host.ok("POST /wda/keys", value=["hello there\n"])

    assert host.nodes() == before


def test_dropped_and_jammed_input_answers_200_and_never_arrives(host, dinely):
    host.phone.faults.input_dropped.arm(1)
    host.ok("POST /wda/tap", **ADD)
    host.phone.faults.input_jammed = True
    host.ok("POST /wda/tap", **ADD)
    host.ok("POST /wda/pressButton", name="home")
    assert host.phone.touches == []

    host.phone.faults.clear()
    host.ok("POST /wda/tap", **ADD)
    assert dinely.cart


def test_reading_the_pasteboard_accepts_whichever_alert_shows(host):
    host.phone.copy("hi")
    host.phone.alert("Buy gems?", "", "Cancel", "Buy")

    assert host.ok("POST /wda/getPasteboard") == "aGk="
    assert host.phone.alert_answers == ["Buy"]


def test_a_tree_is_truncated_without_a_word(host, dinely):
    whole = host.labels()
    host.phone.faults.tree_limit = 20

    assert len(host.nodes()) == 20
    assert host.labels() == whole[: len(host.labels())]


def test_frames_may_be_negative_or_as_good_as_infinite(host):
    host.phone.faults.broken_frames.arm(1)
    boxes = [node["rect"] for node in host.nodes() if node["label"] == "Ghost"]

    assert boxes[0] == {"x": -1, "y": -1, "width": 0, "height": 0}
    assert boxes[1]["width"] > 1e308
    assert boxes[2]["width"] < 0
    assert "Ghost" not in host.labels()


def test_a_tap_behind_a_hung_tree_lands_late_though_its_caller_has_left(host, dinely):
    host.phone.faults.hang.arm("GET /source", 1)
    tree, lock = host.begin("GET /source"), host.begin("GET //wda/locked")
    host.begin("POST /wda/tap", **ADD).loseConnection()
    assert (tree.value(), lock.value(), host.phone.touches) == (b"", b"", [])
    assert host.ok("GET //status")["ready"]

    host.phone.wda.resume()
    assert (tree.reply()[0], lock.reply()[0]) == (200, 200)
    assert host.phone.activations("Add") == 1


def test_a_new_runner_forgets_what_waited_for_the_old(host, dinely):
    host.phone.faults.hang.arm("GET /source", 1)
    host.begin("GET /source")
    tap = host.begin("POST /wda/tap", **ADD)

    host.phone.runner.start()
    host.phone.wda.resume()
    assert host.ok("GET //status")["ready"]
    assert (tap.connected, host.phone.touches) == (False, [])


@pytest.mark.parametrize(("fault", "landed"), [("drop_before_input", 0), ("drop_during_input", 1)])
@pytest.mark.parametrize("unplug", [False, True])
def test_a_cut_connection_does_not_tell_whether_input_landed(host, dinely, fault, landed, unplug):
    getattr(host.phone.faults, fault).arm(1)
    host.phone.faults.unplug_on_drop = unplug
    wire = host.begin("POST /wda/tap", **ADD)

    assert (wire.value(), wire.connected, host.phone.plugged) == (b"", False, not unplug)
    assert host.phone.activations("Add") == landed


def test_reads_fail_or_break_off(host):
    host.phone.faults.screencap_fails.arm(1)
    assert host.error("GET /screenshot") == (500, "unable to capture screen")
    host.phone.faults.null_focus.arm(1)
    assert host.error("GET /wda/activeAppInfo") == (500, "unknown error")
    host.phone.faults.error.arm("GET /source", 1)
    assert host.error("GET /source") == (500, "unknown error")

    host.phone.faults.drop_during_read.arm(1)
    wire = host.begin("GET /source")
    assert not wire.connected
    with pytest.raises(ValueError, match="Unterminated"):
        wire.reply()


def test_an_effect_may_come_late_and_a_screen_never_rest(host, dinely):
    host.phone.faults.effect_delay = 2
    host.ok("POST /wda/tap", **ADD)
    assert not dinely.cart
    host.phone.reactor.advance(2)
    assert dinely.cart

    host.phone.faults.restless = True
    assert host.labels() != host.labels()
