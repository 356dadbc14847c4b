"""The laws hold in any order of events."""

from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.laws.machine import Laws

# A run that misses one of these proves too little.
ALWAYS_REACHED = ("a payment under an Allow", "stale", "an expired card", "a race with Stop")
REACHED_IN_A_LONG_RUN = (
    "a payment under Allow for this task",
    "a payment under Always allow",
    "the day's limit",
    "a denial",
    "a late Allow",
    "a second Allow",
    "an Allow with no proof",
    "a spent approval_id",
    "a cancelled call",
    "user_took_over",
    "lease_held",
    "blocked_by_policy",
    "a task left idle",
    "forged text was quoted",
)


@pytest.mark.timeout(600)
def test_the_laws_hold_in_any_order_of_events(tmp_path, thorough):
    reached = Counter()
    run_state_machine_as_test(
        lambda: Laws(tmp_path, reached),
        settings=settings(
            max_examples=200 if thorough else 5,
            stateful_step_count=25 if thorough else 16,
            phases=[Phase.generate],  # A failure tells its story, and shrinking would take hours.
            suppress_health_check=list(HealthCheck),
        ),
    )
    print(*(f"{times:6} {state}" for state, times in (+reached).most_common()), sep="\n")
    wanted = ALWAYS_REACHED + REACHED_IN_A_LONG_RUN * thorough
    assert [state for state in wanted if not reached[state]] == []
