"""Finds a flow's target on a screen, for a client that has no tree."""

from typing import Any

import cattrs

from pinky.flows.finding import matches, preferred
from pinky.flows.surroundings import Surroundings
from pinky.flows.values import LONGEST_LABEL, MOST_ROW_TEXTS, Target
from pinky.model.rpc import Code, RpcError
from pinky.screen import Screen

_STRICT = cattrs.Converter(forbid_extra_keys=True)


def target_of(given: dict[str, Any]) -> Target:
    try:
        target = _STRICT.structure(given, Target)
    except cattrs.BaseValidationError:
        target = None
    if (
        target is None
        or not isinstance(given.get("row", []), list)
        or len(target.row) > MOST_ROW_TEXTS
        or max(map(len, (target.label, target.under, target.id, *target.row))) > LONGEST_LABEL
    ):
        raise RpcError(
            Code.INVALID_PARAMS,
            f"target takes label, role, under, id, exact, and as row a list of up to "
            f"{MOST_ROW_TEXTS} texts. A text has at most {LONGEST_LABEL} characters.",
        )
    return target


def refs_that_fit(target: Target, screen: Screen | None) -> list[int]:
    """Those that something covers count only if there are no others."""
    fitting = matches(target, Surroundings(screen)) if screen else []
    return [it.element.ref for it in preferred(fitting) or fitting if it.element]
