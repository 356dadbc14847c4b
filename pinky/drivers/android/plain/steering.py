"""A person's input to a phone without scrcpy. A gesture is sent whole, when its finger lifts."""

from pinky.drivers.android.gear import MAIN_DISPLAY, Gear
from pinky.drivers.android.plain.phone import PlainDriver
from pinky.drivers.android.scrcpy.keys import typable
from pinky.drivers.android.scrcpy.positions import to_video
from pinky.drivers.strokes import Stroke
from pinky.locks import Lock
from pinky.model.errors import Refusal, Status
from pinky.model.inputs import Key, Press, Type
from pinky.model.steering import Button, Finger, Keystroke, Phase, Steering, Wheel, Writing


class PlainSteering:
    def __init__(self, gear: Gear, plain: PlainDriver) -> None:
        self._clock = gear.clock
        self._shell = gear.shell
        self._plain = plain
        self._stroke: Stroke | None = None
        self._lifts = 0
        self._turn = Lock()

    async def steer(self, input: Steering) -> None:
        lifts = self._lifts
        async with self._turn:
            match input:
                case Finger():
                    await self._follow(input, lifts)
                case Keystroke(key) if key in list(Key):
                    await self._plain.send(Press(Key(key)))
                case Keystroke(Button.WAKE):
                    with self._plain.reaching_the_phone():
                        await self._shell.run_once("input keyevent KEYCODE_WAKEUP")
                case Writing(text) if typable(text):
                    # It may be a password, which must stay out of the phone's log.
                    await self._plain.send(Type(text, secret=True))
                case Keystroke():
                    raise _takes_scrcpy("That key")
                case Writing():
                    raise _takes_scrcpy("Text beyond plain ASCII")
                case Wheel():
                    raise _takes_scrcpy("The wheel")

    def lift_fingers(self) -> None:
        self._lifts += 1
        self._stroke = None

    async def _follow(self, finger: Finger, lifts: int) -> None:
        stroke, now = self._stroke, self._clock.seconds()
        if lifts != self._lifts:
            return
        if finger.phase is Phase.DOWN:
            if stroke and stroke.down.pointer != finger.pointer:
                self.lift_fingers()
                raise _takes_scrcpy("A second finger")
            self._stroke = Stroke(finger, now)
        elif stroke and stroke.down.pointer == finger.pointer:
            stroke.follow(finger, now)
            if finger.phase is Phase.UP:
                self._stroke = None
                screen = (await self._plain.without_tree("", MAIN_DISPLAY)).size
                if lifts == self._lifts and (
                    gesture := stroke.gesture(finger, now, screen, to_video)
                ):
                    await self._plain.send(gesture)


def _takes_scrcpy(what: str) -> Refusal:
    return Refusal(
        Status.UNSUPPORTED,
        f"{what} takes scrcpy, which is not running on this phone. `pinky doctor` says why.",
    )
