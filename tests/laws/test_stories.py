"""Fixed orders of the machine's events, so that no law rests on what was drawn."""

import pytest

from tests.support.loop import wait_aio

PAY = "go to the checkout", "tap Pay by ref"
# Each has what it must reach, and its events.
STORIES = {
    "an Allow is spent once": (
        {"a payment under an Allow", "an Allow with no proof", "a second Allow", "a denial"}
        | {"a spent approval_id", "an approval_id as another agent"},
        [
            *(*PAY, "allow with a key alone", "resend as another agent", "allow once"),
            *("allow once", "go to the checkout", "resend as it was", "resend for another call"),
            *("press Enter", "deny"),
        ],
    ),
    "a card does not last": (
        {"stale", "an expired card", "a late Allow", "a cancelled call", "a task left idle"},
        [
            *(*PAY, "the price rises", "allow once"),
            *(*PAY, "70 s pass", "allow once", "resend as it was"),
            *(*PAY, "50 s pass", "allow once", "70 s pass", "resend as it was"),
            *(*PAY, "cancel", "allow once", "15 minutes pass", "go home"),
        ],
    ),
    "standing answers have limits": (
        {"a payment under Allow for this task", "a payment under Always allow", "the day's limit"},
        [
            *(*PAY, "allow for the task", *PAY, "the price rises", *PAY, "the usual price"),
            *("release", *PAY, "always allow a lot", *PAY, "a day passes", *PAY),
            *("the price rises", *PAY),
        ],
    ),
    "people come first": (
        {"user_took_over", "paused", "stopped", "blocked_by_policy"},
        [
            *(*PAY, "take over", "allow once", "go home", "stop", "connect", "go home"),
            *(*PAY, "pause", "allow once", "resume with a key alone", "go home"),
            *(*PAY, "touch the phone", "allow once", *PAY, "stop", "allow once", "go home"),
            *(*PAY, "make the phone read-only", "allow once"),
            *("make the phone watch-only", "go home"),
        ],
    ),
    "what is hidden stays so": (
        {"forged text was quoted", "blocked_by_policy"},
        [
            *("connect", "a one-time code", "look", "forged lines", "look"),
            *("the bank", "look", "tap anywhere", "a sign-in", "look", "type a password"),
            *("launch the bank", "block Chatter", "open the notifications", "launch Chatter"),
        ],
    ),
    "a phone has one task, and is left as found": (
        {"lease_held", "a switch was set", "a message under an Allow"},
        [
            *("connect", "another agent connects", "turn dark mode on", "allow once"),
            *("ask about messages", "a chat", "look", "type and send in a batch", "allow once"),
            *("resend as it was", "release"),
        ],
    ),
}


@pytest.mark.parametrize("story", STORIES)
def test_the_laws_hold(laws, story):
    reached, events = STORIES[story]
    for event in events:
        wait_aio(laws.happen("SIM1", event))
        laws.world.check()
    assert not reached - set(+laws.world.oracle.reached), "\n".join(laws.world.log)
