"""The console in its real window, worked through X's pointer and keyboard. For `aio` tests."""

import asyncio
import logging
from contextlib import ExitStack
from itertools import groupby
from time import monotonic

import pytest
from PIL import ImageGrab

from pinky.client.person import desk
from pinky.simulator import SimulatedPhone
from tests.support.display import SCREEN, shared_window
from tests.support.gateway import PASSPHRASE
from tests.support.loop import reactor, wait_aio

_FRAME_SECONDS = 0.4  # With no graphics card, drawing would be most of a test's time.
_PHONE_NAMES = ("Pixel 9", "Work phone", "Galaxy S24", "Test rack 4")


class Ui:
    """Input blocks the loop until the window has it, so nothing moves between aim and click."""

    def __init__(self):
        # Late, so that only the tests that use Kivy pay for importing it.
        from pinky_console import kit
        from pinky_console.kit import control, view

        self.display, self.window, self.window_id = shared_window()
        self.console = None
        self.quits = 0
        self._kit, self._view, self._control = kit, view, control

    @property
    def focused(self):
        return self._control.attention.focused

    def widgets(self, kind=object, within=None):
        """Those that are shown, in reading order."""
        self._view.lay_out()
        roots = [within] if within else self.window.children[::-1]
        return [it for root in roots for it in self._view.descendants(root) if isinstance(it, kind)]

    def words(self, within=None):
        return [self._kit.plain(it.text) for it in self.widgets(self._kit.Label, within) if it.text]

    def shows(self, words, within=None):
        return any(words in each for each in self.words(within))

    async def until(self, condition, what="the condition", seconds=40):
        """Return `condition()` once it is true."""
        deadline = monotonic() + seconds
        while not (value := condition()):
            assert monotonic() < deadline, f"Waited for {what}. The window says: {self.words()}"
            await asyncio.sleep(0.03)
        return value

    async def see(self, *words):
        await self.until(lambda: all(map(self.shows, words)), words)

    async def gone(self, words):
        await self.until(lambda: not self.shows(words), f"{words!r} to go")

    def control(self, words, near=None):
        """The control of the top layer with just these words as its label, tip or placeholder.

        Failing that, one that has them in a label. `near` picks the one closest to other words.
        """

        def names(control):
            return [*self.words(control), control.tip, getattr(control, "placeholder", "")]

        layer = self._control.top_layer()
        named = [(it, names(it)) for it in self.widgets(self._kit.Control, layer)]
        found = [it for it, said in named if words in said]
        found = found or [it for it, said in named if any(words in each for each in said)]
        above = {each for it in found for each in self._view.ancestors(it.parent)}
        found = [it for it in found if it not in above]
        return self._nearest(found, near) if near else next(iter(found), None)

    def field(self, words):
        """By its placeholder, or by the label next to it."""
        fields = self.widgets(self._kit.TextField, self._control.top_layer())
        named = [it for it in fields if it.placeholder == words]
        return named[0] if named else self._nearest(fields, words)

    async def click(self, target, near=None, *, button=1, times=1):
        """Wait until a control, given by its words or itself, can be pressed, and click it."""
        self._aim(await self._reach(target, near), "click", "--repeat", times, "--delay", 0, button)

    async def hover(self, target, near=None):
        self._aim(await self._reach(target, near))

    async def fill(self, words, text):
        """Replace the text of a field."""
        await self.click(await self.until(lambda: self.field(words), f"the field {words!r}"))
        self.press("ctrl+a", "BackSpace")
        self.type(text)

    def press(self, *keys):
        """As xdotool names them: `Return`, `shift+Tab`, `ctrl+a`."""
        self.xdotool("key", "--delay", 6, *keys)

    def type(self, text):
        """What the keyboard has no key for comes as from an input method."""
        for has_keys, run in groupby(text, str.isascii):
            if has_keys:
                self.xdotool("type", "--delay", 6, "--", "".join(run).replace("\n", "\r"))
            else:
                self.window.dispatch("on_textinput", "".join(run))

    async def wheel(self, target, notches):
        """Downwards, with the pointer on a widget."""
        turn = ("click", "--repeat", abs(notches), "--delay", 0, 5 if notches > 0 else 4)
        self._aim(await self._reach(target), *turn)

    def point(self, widget, across=0.5, down=0.5):
        """A place in a widget, as X counts."""
        x, y = widget.to_window(widget.x + widget.width * across, widget.top - widget.height * down)
        return round(x), round(self.window.height - y)

    def drag(self, start, *path):
        """Through points."""
        moves = [word for point in path for word in ("mousemove", *point)]
        self.xdotool("mousemove", *start, "mousedown", 1, *moves, "mouseup", 1)

    def xdotool(self, *arguments):
        self.display.xdotool(*arguments)
        self._kit.loop.catch_up()

    async def resize(self, width, height):
        """In points."""
        size = self._kit.px(width), self._kit.px(height)
        if tuple(self.window.size) != size:
            self.xdotool("windowsize", self.window_id, *size)
        roots = self.window.children
        await self.until(lambda: all(tuple(it.size) == size for it in (self.window, *roots)), size)

    def screenshot(self, path=None):
        """What the X server shows, as a Pillow image."""
        self._kit.loop.catch_up()
        for event in ("on_draw", "on_flip"):
            self.window.dispatch(event)
        image = ImageGrab.grab((0, 0, *self.window.size), xdisplay=self.display.name)
        if path:
            image.save(path)
        return image

    def show(self, *children):
        """Cover the window with widgets, to try them apart from any screen."""
        kit = self._kit
        layer = kit.Layer(kit.Column(*children, fill="ground", padding=20, width=900, gap=12))
        layer.dismiss = lambda: None
        layer.open()
        return layer

    async def _reach(self, target, near=None):
        def reachable():
            widget = self.control(target, near) if isinstance(target, str) else target
            if widget is None:
                return None
            self._view.lay_out()
            if not self._is_exposed(widget):
                for each in self._view.ancestors(widget.parent):
                    if isinstance(each, self._kit.Scroll):
                        each.reveal(widget)
            return getattr(widget, "ready", True) and self._is_exposed(widget) and widget

        return await self.until(reachable, f"{target!r} to be within reach")

    def _is_exposed(self, widget):
        middle = widget.to_window(*widget.center)
        for layer in self.window.children[:]:
            if getattr(layer, "passive", False) and layer.content.collide_point(*middle):
                layer.close()  # Rather than wait for a toast to go.
        return widget in self._view.ancestors(self._control.widget_at(*middle))

    def _aim(self, widget, *then):
        self.xdotool("mousemove", *self.point(widget), *then)

    def _nearest(self, widgets, words):
        labels = self.widgets(self._kit.Label, self._control.top_layer())
        said = [(it, self._kit.plain(it.text)) for it in labels]
        labels = [it for it, text in said if text == words]
        labels = labels or [it for it, text in said if words in text]
        paths = [list(self._view.ancestors(it)) for it in labels]

        def distance(widget):
            above = set(self._view.ancestors(widget))
            return min(next(i for i, it in enumerate(path) if it in above) for path in paths)

        return min(widgets, key=distance, default=None) if labels else None


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.said = []

    def emit(self, record):
        if record.name.startswith(("pinky_console", "pinky.client", "kivy")):
            self.said.append(self.format(record))


def _at_most_every(seconds, step):
    due = 0

    def paced():
        nonlocal due
        if monotonic() >= due:
            step()
            due = monotonic() + seconds

    return paced


@pytest.fixture
def logged_errors():
    """A test fails on any that the console logs, unless it takes them out of this list."""
    logging.root.addHandler(errors := _Errors())
    yield errors.said
    logging.root.removeHandler(errors)
    assert not errors.said, "\n".join(errors.said)


@pytest.fixture
def window_ui(monkeypatch, logged_errors):
    """The window with no console in it."""
    ui = Ui()
    from pinky_console.app import SIZE
    from pinky_console.kit import control, loop, overlay, theme

    for name, value in ui.display.variables.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(control, "HOLD_SECONDS", 0.05)
    monkeypatch.setattr(desk, "_LONGEST_RETRY_SECONDS", 0.3)
    monkeypatch.setattr(desk, "_BEAT_SECONDS", 5)  # A slow machine must not grey the mirror.
    monkeypatch.setattr(loop, "draw", _at_most_every(_FRAME_SECONDS, loop.draw))
    theme.dark = False
    loop.start(reactor)
    ui.display.xdotool("windowmap", ui.window_id, "windowmove", ui.window_id, 0, 0)
    ui.xdotool("windowfocus", ui.window_id, "mousemove", *SCREEN)
    wait_aio(ui.resize(*SIZE))
    yield ui
    overlay.close_layers()
    loop.stop()


@pytest.fixture
def open_console(window_ui):
    """Call it with a data folder. It closes the console that it opened before, if any."""
    from pinky_console.app import running

    def quit():
        window_ui.quits += 1

    def start(home, passphrase=PASSPHRASE):
        stack.close()
        console = running(window_ui.window, reactor, home, passphrase, quit)
        window_ui.console = stack.enter_context(console)
        return window_ui

    with ExitStack() as stack:
        yield start


def _unlocked(ui):
    wait_aio(ui.until(lambda: ui.console.desk.state.is_open, "the console to unlock"))
    return ui


@pytest.fixture
def ui(gateway, open_console):
    """The owner's console, unlocked."""
    return _unlocked(open_console(gateway.home))


@pytest.fixture
def fast_ui(fast_gateway, open_console):
    """The same, with phones that stream video."""
    return _unlocked(open_console(fast_gateway.home))


@pytest.fixture
def phones(request):
    names = _PHONE_NAMES[: getattr(request, "param", 1)]
    return [SimulatedPhone(reactor, f"SIM{n}", name) for n, name in enumerate(names, 1)]


def with_phones(*counts):
    """Run a test with each of these numbers of phones, from 0 to 4."""
    return pytest.mark.parametrize("phones", counts, indirect=True)
