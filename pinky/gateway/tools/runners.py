"""What carries out each tool."""

from collections.abc import Callable, Coroutine, Mapping
from typing import Any

from attrs import evolve

from pinky.gateway.parts import Parts
from pinky.gateway.steps.step import Script
from pinky.gateway.tools import actions, definitions, tasks
from pinky.gateway.tools.calling import Arguments, Calling, Runner, new_ticket
from pinky.gateway.tools.dismissing import dismiss
from pinky.gateway.tools.errands.device import device
from pinky.gateway.tools.errands.files import files
from pinky.gateway.tools.errands.installing import app
from pinky.gateway.tools.errands.logs import logs
from pinky.gateway.tools.fill import fill
from pinky.gateway.tools.gesturing import gesture
from pinky.gateway.tools.handoff import handoff
from pinky.gateway.tools.launching import launch
from pinky.gateway.tools.lists.read_list import read_list
from pinky.gateway.tools.picking import pick
from pinky.gateway.tools.pinching import pinch
from pinky.gateway.tools.questions import request_approval
from pinky.gateway.tools.reporting import release
from pinky.gateway.tools.starting import connect
from pinky.gateway.tools.text_entry import type_text
from pinky.gateway.tools.waiting import wait_for
from pinky.model.agents import Agent
from pinky.model.results import Result

# Each checks its arguments at once, before anything is sent.
SCRIPTS: Mapping[str, Callable[[Arguments], Script]] = {
    definitions.TAP.name: actions.tap,
    definitions.TYPE.name: type_text,
    definitions.SWIPE.name: actions.swipe,
    definitions.PINCH.name: pinch,
    definitions.DRAG.name: actions.drag,
    definitions.GESTURE.name: gesture,
    definitions.PICK.name: pick,
    definitions.DISMISS.name: dismiss,
    definitions.KEY.name: actions.key,
    definitions.LAUNCH.name: launch,
}


def _query(answer: Callable[[Parts, Agent, Arguments], Coroutine[Any, Any, Result]]) -> Runner:
    return lambda calling: calling.in_time(answer(calling.parts, calling.agent, calling.arguments))


async def _action(calling: Calling) -> Result:
    calling = evolve(calling, arguments=actions.without_placeholders(calling.arguments))
    return await calling.act(SCRIPTS[calling.tool](calling.call.arguments))


async def _long_action(calling: Calling) -> Result:
    """It may outlast its call."""
    return await _action(evolve(calling, ticket=calling.ticket or new_ticket()))


RUNNERS: Mapping[str, Runner] = {
    **dict.fromkeys(SCRIPTS, _action),
    definitions.PICK.name: _long_action,
    definitions.DISMISS.name: _long_action,
    definitions.CONNECT.name: connect,
    definitions.RELEASE.name: release,
    definitions.OBSERVE.name: _query(tasks.observe),
    definitions.APPS.name: _query(tasks.apps),
    definitions.HANDOFF.name: _query(handoff),
    definitions.READ_LIST.name: read_list,
    definitions.WAIT_FOR.name: wait_for,
    definitions.FILES.name: files,
    definitions.APP.name: app,
    definitions.LOGS.name: logs,
    definitions.DEVICE.name: device,
    definitions.FILL.name: fill,
    definitions.REQUEST_APPROVAL.name: request_approval,
}
