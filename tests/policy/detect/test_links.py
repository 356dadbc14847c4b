import pytest

from tests.policy.detect.screens import BOTTOM, MIDDLE, NOTHING, OPEN_URL, TITLE, tap
from tests.support.trees import field, group, snapshot, text


def chat(message, **attributes):
    bubble = group(MIDDLE, text("Ana", (340, 1000, 740, 1040)), text(message, MIDDLE), **attributes)
    return snapshot(TITLE, bubble, field("Message", BOTTOM))


@pytest.mark.parametrize("marked", [False, True])
@pytest.mark.parametrize(
    "message",
    ["see https://example.com", "bit.ly/3xYz", "点击example.cn领取", "\n." * 20 + "shop://pay"],
)
def test_a_link_inside_a_message_opens(message, marked):
    assert tap(chat(message, long_clickable=marked), MIDDLE).actions == OPEN_URL


@pytest.mark.parametrize("message", ["See you at 5.30", "ana@example.com", "Fine.Come over"])
def test_a_message_without_one_does_not(message):
    assert tap(chat(message), MIDDLE).actions == NOTHING


def test_a_link_in_a_mail_opens_but_one_in_a_list_of_chats_does_not():
    body = text("Track it at example.com/t/1", MIDDLE)
    row = group(MIDDLE, text("Ana", (340, 1000, 740, 1040)), body, clickable=True)
    assert tap(snapshot(TITLE, body), MIDDLE, categories={"messaging"}).actions == OPEN_URL
    assert tap(snapshot(TITLE, row), MIDDLE, categories={"messaging"}).actions == NOTHING
