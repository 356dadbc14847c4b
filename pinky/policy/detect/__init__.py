"""Reads what an input would do on a screen. docs/safety/detection.md explains the rules."""

from pinky.policy.detect.amounts import amounts_in
from pinky.policy.detect.effect import (
    credential_fields,
    effect_of,
    objection_to,
    shows_receipt,
    total_on,
)

__all__ = [
    "amounts_in",
    "credential_fields",
    "effect_of",
    "objection_to",
    "shows_receipt",
    "total_on",
]
