"""A rig is a driver with the simulated phone behind it, in terms that fit any platform.

To put another driver under the contract, subclass `Rig` and add it to `RIGS` in rigs.py. It has the
members of `PlainAndroidRig`, with points in the units of the driver's snapshots.
"""

from pinky.model.inputs import Tap
from pinky.model.phones import App
from pinky.model.tree import Role
from pinky.simulator import TouchKind
from tests.support.loop import until


class Rig:
    app = App(id="com.dinely.app", name="Dinely")
    button = "Add "  # Starts the label of a button on the app's first screen.
    effect = "Cart · 1"  # Appears once that button has been tapped.

    # What a driver may lack. The contract says what it does instead.
    sees_foreground = True  # Else it knows only where its own launch or Home led.
    has_elements = True  # Else its tree says nothing, and the gateway reads the pixels.
    follows_rotation = True  # Else a turned screen keeps its size, as the picture does.
    has_arrow_keys = True  # Else it refuses them.

    @property
    def inputs(self):
        """Everything that the phone received."""
        return self._phone.touches

    def points(self, kind):
        return [(touch.at, touch.end) for touch in self.inputs if touch.kind is TouchKind(kind)]

    @property
    def foreground(self):
        return self._phone.foreground

    @property
    def field_text(self):
        return self._phone.dinely.note.text

    def open_by_hand(self):
        self._phone.open(self.app.id)

    async def open_app(self):
        """So that the driver knows it to be in front. `inputs` is none the longer for it."""
        self.open_by_hand()

    async def show_field(self, text):
        """Show a screen with one text field, which holds `text`."""
        await self.open_app()
        self._phone.dinely.note.insert(text)
        for label in (self.button, "Cart"):
            at = self._control(label).bounds.center
            self._phone.touchscreen.stroke(at, at, 0)
        self.inputs.clear()

    def place(self, label):
        """Where the phone draws the control whose label starts so."""
        return self.from_pixels(self._control(label).bounds.center)

    def place_of_field(self):
        controls = self._phone.screen.active_window().controls()
        return self.from_pixels(next(c for c in controls if c.view.field).bounds.center)

    def from_pixels(self, point):
        return point

    def shows(self, label):
        return self._control(label) is not None

    def lock(self, screen_off):
        self._phone.lock(screen_off=screen_off)

    def rotate(self):
        self._phone.rotate()

    def keep_moving(self):
        self._phone.faults.restless = True

    def delay_effects(self, seconds):
        self._phone.faults.effect_delay = seconds

    def logged_commands(self, monkeypatch):
        """From now on, the command lines that the phone would write to its log."""
        return []

    def _control(self, label):
        controls = self._phone.screen.active_window().controls()
        return next((c for c in controls if c.view.label.startswith(label)), None)


async def focus_field(rig, text=""):
    await rig.show_field(text)
    nodes = (await rig.driver.read()).tree.nodes
    if rig.has_elements:
        at = next(n for n in nodes if n.role is Role.INPUT).bounds.center
    else:
        at = rig.place_of_field()
    await rig.driver.send(Tap(at))
    await until(lambda: rig.points("tap"))  # What follows may go by another way, and overtake it.
