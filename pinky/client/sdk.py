"""Pinky's public Python API: a script's way to a phone, with an agent's rights.

See docs/agents/sdk.md.

What this module exports keeps working from release to release. No other module promises that.
"""

from pinky.client.agent.phone import Phone, connect
from pinky.client.agent.results import (
    Ambiguous,
    Blocked,
    Denied,
    NeedsPerson,
    NotFound,
    NotSettled,
    Pending,
    Result,
    Stale,
    TaskEnded,
    Unavailable,
    Uncertain,
    Unreachable,
)
from pinky.client.agent.screen import Element, Screen
from pinky.model.errors import PinkyError

__all__ = [
    "Ambiguous",
    "Blocked",
    "Denied",
    "Element",
    "NeedsPerson",
    "NotFound",
    "NotSettled",
    "Pending",
    "Phone",
    "PinkyError",
    "Result",
    "Screen",
    "Stale",
    "TaskEnded",
    "Unavailable",
    "Uncertain",
    "Unreachable",
    "connect",
]
