"""The appearance and the orientation, through WebDriverAgent. A `Panel`."""

from contextlib import suppress

from pinky.drivers.ios.gear import Gear
from pinky.drivers.ios.settings.switches import APPEARANCE, Position
from pinky.drivers.ios.wda.limits import Limits
from pinky.drivers.ios.wda.line import Rejected, Request
from pinky.drivers.ios.wda.permit import Permit
from pinky.drivers.ios.wda.session import Session

_HELD = ("Portrait", "LandscapeLeft", "PortraitUpsideDown", "LandscapeRight")
_TURNS = {f"UIDeviceOrientation{name}": turns for turns, name in enumerate(_HELD)}


class WdaPanel:
    def __init__(self, gear: Gear, session: Session, limits: Limits) -> None:
        self._gear, self._session, self._limits = gear, session, limits

    async def position(self, switch: str) -> Position | None:
        ask = self._session.ask
        async with self._session.line.turn(self._limits.tree):
            if switch == APPEARANCE:
                match await ask("/wda/device/info"):
                    case {"userInterfaceStyle": "light" | "dark" as style}:
                        return str(style)
            elif (turns := _TURNS.get(str(await ask("/wda/deviceOrientation")))) is not None:
                return turns
            else:  # It lies flat, so only its screen tells.
                match await ask("/rotation"):
                    case {"z": 0 | 90 | 180 | 270 as degrees}:
                        return int(-degrees // 90 % 4)
        return None

    async def move(self, switch: str, position: Position) -> None:
        if isinstance(position, str):
            request = Request("POST", "/wda/device/appearance", {"name": position})
        else:
            request = Request("POST", "/rotation", {"x": 0, "y": 0, "z": -90 * position % 360})

        async def send(permit: Permit) -> None:
            # It also complains when the phone has turned and the app has not. Reading back tells.
            with suppress(Rejected):
                await self._session.line.fetch(request, self._limits.answer, permit.spend)

        await Permit(self._gear, self._limits).run(self._session.line, send)
