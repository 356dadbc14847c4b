"""phone_connect, which may go on to open an app, and so spare the agent a call and a screen."""

from contextlib import suppress

from attrs import evolve

from pinky.gateway.looking.views import View
from pinky.gateway.tools import definitions, tasks
from pinky.gateway.tools.calling import Calling
from pinky.gateway.tools.launching import launch
from pinky.model.errors import Refusal, Status
from pinky.model.results import Result
from pinky.screen import quote

HAS_THE_PHONE = "this task has the phone"

# The lines of a connection's result that hold whichever screen follows.
_LASTING = ("toast: ", "notification from ", "other phones, ", "handle: ")


async def connect(calling: Calling) -> Result:
    connected = await calling.in_time(tasks.connect(calling))
    if "app" not in calling.arguments or connected.status is not Status.SETTLED:
        return connected
    lease = calling.lease
    if _shows(lease.memory.told, calling.arguments["app"]) and not calling.call.approval_id:
        return connected  # A launch would change nothing, and be waited for in vain.
    lease.memory.in_step = False  # The agent does not get the screen that was just read.
    try:
        opened = await _open(calling, lease.phone.id)
    except Refusal as refusal:
        opened = Result.of(refusal)
    held = [] if lease.ended else [f"{HAS_THE_PHONE} {quote(lease.phone.name)}"]
    lasting = [line for line in connected.detail.split("\n") if line.startswith(_LASTING)]
    return evolve(opened, detail="\n".join([opened.detail, *held, *lasting]))


def _shows(view: View | None, name_or_id: str) -> bool:
    app = view.snapshot.app if view and not view.barrier else None
    return app is not None and app.goes_by(name_or_id.strip())


async def _open(calling: Calling, phone_id: str) -> Result:
    """As the step that phone_launch would take, so that either tool can resume it."""
    arguments = {"app": calling.arguments["app"], "device": phone_id}
    launching = evolve(calling, tool=definitions.LAUNCH.name, arguments=arguments)
    if approval_id := calling.call.approval_id:
        with suppress(Refusal):  # The id may be that of the agent's own admission.
            return await launching.act(launch(arguments), approval_id=approval_id)
    return await launching.act(launch(arguments))
