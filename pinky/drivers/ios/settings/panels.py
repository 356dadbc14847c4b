"""The two ways to reach an iPhone's appearance and orientation. Each is a `Panel`."""

from pinky.drivers.ios.crew import Crew
from pinky.drivers.ios.pipe.supervisor import Worker
from pinky.drivers.ios.settings.switches import Position
from pinky.drivers.ios.wda.backend import WdaBackend
from pinky.model.errors import Refusal, Status

_LOST = "WebDriverAgent is no longer running on the iPhone, and nothing was sent."


class CoreDevicePanel:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    async def position(self, switch: str) -> Position | None:
        position: Position | None = await self._worker.call(f"switches.{switch}")
        return position

    async def move(self, switch: str, position: Position) -> None:
        await self._worker.call(f"switches.set_{switch}", changes=True, to=position)


class RunnerPanel:
    """It starts WebDriverAgent if need be, as after a crash."""

    def __init__(self, crew: Crew) -> None:
        self._crew = crew

    async def position(self, switch: str) -> Position | None:
        if not self._crew.options.webdriveragent:
            return None
        async with self._crew.at_hand():
            agent = self._crew.agent.live
            return await agent.panel.position(switch) if isinstance(agent, WdaBackend) else None

    async def move(self, switch: str, position: Position) -> None:
        async with self._crew.at_hand():
            if not isinstance(agent := self._crew.agent.live, WdaBackend):
                raise Refusal(Status.DEVICE_OFFLINE, _LOST)
            await agent.panel.move(switch, position)
