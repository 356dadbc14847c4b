"""The codec, against the vectors that the Kotlin tests read too."""

import json
import struct
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pinky.drivers.android.companion import codec
from pinky.drivers.android.companion.codec import Decoder, ProtocolError

VECTORS = Path(__file__).parents[4] / "android-companion" / "vectors"


def cases(file, section=None, keep=lambda case: True):
    loaded = json.loads((VECTORS / f"{file}.json").read_text(encoding="utf-8"))
    kept = list(filter(keep, loaded[section] if section else loaded))
    assert kept
    return pytest.mark.parametrize("case", kept, ids=[case["name"] for case in kept])


def frame(message):
    body = json.dumps(message).encode()
    return struct.pack(">I", len(body)) + body


def decode(data):
    return list(Decoder().feed(data))


def meaning(message):
    fields = {name: value for name, value in message.items() if name not in ("type", "message")}
    if "error" in fields:
        return codec.Error(fields["id"], fields["error"])
    return getattr(codec, message["type"].title())(**fields)


@cases("announcements", "lines")
def test_an_announcement_means_what_the_companion_meant(case):
    if failed := case.get("failed"):
        expected = codec.Failed(failed["kind"] == "busy", failed["message"])
    else:
        expected = codec.Ready(**case["ready"])
    assert codec.parse_announcement(case["line"]) == expected


@cases("announcements", "outputs")
def test_an_announcement_is_found_among_other_lines(case):
    found = list(filter(None, map(codec.parse_announcement, case["output"].split("\n"))))
    assert found == ([codec.Ready(**case["ready"])] if case["ready"] else [])


@pytest.mark.parametrize("socket", ["", "a b", "a;b", "é", "a" * 101])
def test_a_socket_of_an_odd_name_is_not_announced(socket):
    line = f"pinky-companion ready socket={socket} token={'0' * 32}"
    assert codec.parse_announcement(line) is None


@cases("framing", "exact", lambda case: "op" in case["message"])
def test_a_request_is_written_byte_for_byte(case):
    assert codec.encode_request(**case["message"]).hex() == case["hex"]


@cases("requests", keep=lambda case: {"id", "op"} <= case["request"].keys())
def test_every_request_and_its_reply_come_through(case):
    assert json.loads(codec.encode_request(**case["request"])[4:].decode()) == case["request"]
    assert decode(frame(case["reply"])) == [meaning(case["reply"])]


@cases("framing", "exact", lambda case: "type" in case["message"])
def test_a_message_is_read_whole_or_bytewise(case):
    data, decoder = bytes.fromhex(case["hex"]), Decoder()
    assert decode(data * 2) == [meaning(case["message"])] * 2
    assert [each for byte in data for each in decoder.feed(bytes([byte]))] == decode(data)


@cases("framing", "written")
def test_what_the_companion_writes_is_read(case):
    assert decode(bytes.fromhex(case["hex"])) == [meaning(case["read_as"])]


@cases("framing", "read", lambda case: "type" in case["message"])
def test_half_a_character_does_not_get_past_the_codec(case):
    assert decode(bytes.fromhex(case["hex"])) == [codec.Toast("com.dinely.app", "a\ufffd")]


@cases("framing", "refused", lambda case: "gateway" in case["by"])
def test_a_bad_frame_gives_no_message(case):
    data = bytes.fromhex(case["hex"])
    if case["why"] == "truncated":
        assert decode(data) == []
    else:
        with pytest.raises(ProtocolError):
            decode(data)


@cases("events", keep=lambda case: case["message"])
def test_every_event_is_read(case):
    assert decode(frame(case["message"])) == [meaning(case["message"])]


@cases("trees", keep=lambda case: "result" in case)
def test_a_tree_is_handed_on_as_it_came(case):
    [reply] = decode(frame({"type": "reply", "id": 1, "result": case["result"]}))
    assert reply.result == case["result"]


@pytest.mark.parametrize(
    "message",
    [
        {"type": "secret"},
        {"type": "changed", "display": True, "package": "secret"},
        {"type": "changed", "display": "0", "package": "secret"},
        {"type": "toast", "package": "secret", "text": None},
        {"type": "notification", "package": "a", "text": "secret"},
        {"type": "reply", "id": None, "error": "bad_request", "message": "secret"},
        {"type": "reply", "id": 1, "result": ["secret"]},
        {"type": "hello", "protocol": 1.0, "token": "secret", "entry": "shell"},
    ],
)
def test_a_message_of_the_wrong_shape_is_refused_and_not_quoted(message):
    with pytest.raises(ProtocolError) as error:
        decode(frame(message))
    assert "secret" not in str(error.value)


def test_an_unknown_error_promises_nothing_and_is_not_quoted():
    reply = {"type": "reply", "id": 1, "error": "Pay Sam", "message": "Pay Sam"}
    assert decode(frame(reply)) == [codec.Error(1, "failed")]


def test_endless_nesting_is_refused():
    with pytest.raises(ProtocolError):
        decode(struct.pack(">I", 500_000) + b"[" * 500_000)


def test_a_message_of_exactly_the_limit_is_read_in_pieces():
    toast = {"type": "toast", "package": "", "text": ""}
    text = "a" * (codec.LARGEST_MESSAGE - len(json.dumps(toast)))
    data, decoder = frame(toast | {"text": text}), Decoder()
    pieces = (data[start : start + 4096] for start in range(0, len(data), 4096))
    assert [len(each.text) for piece in pieces for each in decoder.feed(piece)] == [len(text)]


def test_messages_before_a_fault_still_count():
    messages = Decoder().feed(frame({"type": "changed", "display": 0, "package": ""}) + bytes(4))
    assert next(messages) == codec.Changed(0, "")
    with pytest.raises(ProtocolError):
        next(messages)


@given(st.text(st.characters(exclude_categories=["Cs"])), st.sampled_from(["", "\ud83c"]))
def test_any_text_reaches_the_phone_unchanged(text, half):
    data = codec.encode_request(1, "insert_text", text=text + half)
    assert json.loads(data[4:].decode())["text"] == text + half
