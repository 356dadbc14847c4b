"""Methods that tell a person about a phone and its screen, and change nothing."""

import re
from math import floor
from typing import Any

from attrs import asdict

from pinky.gateway.approvals.cards import standing
from pinky.model.geometry import Point, Size
from pinky.model.verdicts import Barrier, Decision
from pinky.policy.guard import ANOTHER_WAY, WAY_OUT
from pinky.rpc.backend import Backend, Caller
from pinky.rpc.targets import refs_that_fit, target_of

_ADVICE = re.compile(rf"({re.escape(WAY_OUT)}|{re.escape(ANOTHER_WAY)}|Call phone_[^.]*\.)$")


async def details(backend: Backend, caller: Caller, device: str) -> Any:
    found = await backend.control.handling.details(device)
    battery, app = found.battery, found.app
    return {
        **asdict(found),
        "battery": battery and {"level": battery.percent, "charging": battery.charging},
        "app": app and {"id": app.id, "name": app.name, "home": app.home},
    }


async def screen(
    backend: Backend, caller: Caller, device: str, target: dict[str, Any] | None = None
) -> Any:
    wanted = None if target is None else target_of(target)
    found = await backend.control.inspector.inspect(device)
    view, app = found.view, found.view.snapshot.app
    return {
        "text": found.text,
        "screen": asdict(view.snapshot.size),
        "elements": [
            asdict(each, filter=lambda field, _: field.name != "node")
            for each in (view.screen.elements if view.screen else ())
        ],
        "ocr": [asdict(each) for each in (view.screen.ocr if view.screen else ())],
        "withheld": _why(view.barrier),
        "agent": found.lease.agent.name,
        "task_refs": found.task_refs,
        "read_at": view.read_at,
        "locked": view.snapshot.locked,
        "app": app and {"id": app.id, "name": app.name, "home": app.home},
        "found": wanted and refs_that_fit(wanted, view.screen),
    }


async def point(
    backend: Backend, caller: Caller, device: str, x: float, y: float, width: int, height: int
) -> Any:
    found = await backend.control.inspector.inspect(device)
    ruling = found.rule_on_tap(Point(floor(x), floor(y)), Size(int(width), int(height)))
    effect, barrier = ruling.question.effect, ruling.barrier
    if barrier:
        decision, rule, why = Decision.DENY, barrier.rule, _why(barrier)
    elif ruling.asks:
        decision, rule, why = Decision.ASK, ruling.verdict.rule, ruling.verdict.caution
    else:
        decision, rule = Decision.ALLOW, ruling.verdict.rule or ruling.verdict.waived
        _, why = standing(ruling) or ("", "")
    return {
        "label": effect.label,
        "bounds": effect.bounds and asdict(effect.bounds),
        "actions": sorted(effect.actions),
        "amount": effect.amount and effect.amount.text,
        "decision": decision,
        "rule": rule,
        "why": why,
        "screen": asdict(found.view.snapshot.size),
    }


def _why(barrier: Barrier | None) -> str:
    """Without what it tells an agent to do next."""
    return _ADVICE.sub("", barrier.message).strip() if barrier else ""
