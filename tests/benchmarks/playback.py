"""Simulated phones that play back one painted page, since painting costs more than the gateway.

All else is the usual simulator: adb, the shell, touches, and the protocols of scrcpy and the
companion.
"""

import os
from contextlib import contextmanager
from functools import partial
from random import Random
from unittest.mock import patch

from attrs import frozen
from PIL import ImageChops
from twisted.internet.task import LoopingCall

from pinky.model.geometry import Size
from pinky.simulator import SimulatedPhone
from pinky.simulator.apps.app import App
from pinky.simulator.companion.trees import describe
from pinky.simulator.scrcpy.sockets import CONFIG, KEY_FRAME
from pinky.simulator.ui.views import column
from pinky.simulator.ui.widgets import app_bar, button, page
from tests.benchmarks.market import REFRESH, Market
from tests.benchmarks.shop import phrase, price
from tests.console.mirror.clips import encode
from tests.support.loop import reactor

RATE = 30
PAY = "Place order · $12.80"

_KEY_FRAME_EVERY, _STILL_FRAMES, _SCROLL_PIXELS = 60, 30, 37
_TEXT = 9  # Its place in a node.
_X264 = "qp=20:keyint=infinite:scenecut=0:ipratio=1"
_UNIMPROVED = f":zones=1,{_STILL_FRAMES - 1},q=51"  # So that a repeat takes next to nothing.
_START = b"\0\0\0\1"


@frozen
class Reel:
    """Two runs of H.264, each from a key frame to the next, and the tree that goes with them."""

    size: Size
    config: bytes
    resting: list[bytes]  # Still for a second, and then scrolling.
    scrolling: list[bytes]
    tree: dict

    @classmethod
    def of(cls, phone):
        image = phone.screen.frame().draw().convert("RGB")
        moves = [ImageChops.offset(image, 0, -_SCROLL_PIXELS * n) for n in range(_KEY_FRAME_EVERY)]
        late = [image] * _STILL_FRAMES + moves[1 : 1 - _STILL_FRAMES]
        config, resting = _encode(late, _X264 + _UNIMPROVED)
        same, scrolling = _encode(moves, _X264)
        assert config == same
        return cls(Size(*image.size), config, resting, scrolling, describe(phone.screen, ()))


def _encode(images, settings):
    """As on Android, the parameter sets come apart from the key frame."""
    _, packets = encode("h264", images, **{"x264-params": settings})
    first, *rest = (each.data for each in packets)
    config, start, key = first.partition(b"\0\0\1\x65")
    assert key
    return config.partition(b"\0\0\1\x06")[0], [start + key, *rest]


class _Front(App):
    """What takes the touches. Its one button is where the market's is."""

    package, name, icon, color = Market.package, Market.name, Market.icon, Market.color

    def __init__(self, system, on_tap):
        super().__init__(system)
        self._on_tap = on_tap

    def first_page(self):
        return page(
            app_bar(self.name), column(button(REFRESH, self._on_tap, self.color), padding=8)
        )


class PlaybackPhone(SimulatedPhone):
    """Each tap gives it a tree with new names and prices, and stills its picture for a second."""

    def __init__(self, number, reel):
        super().__init__(reactor, f"SIM{number}", f"Phone {number}")
        self.reel, self.tree = reel, reel.tree
        self.filming = False  # Until then it sends only the key frames that are asked for.
        self.next_button = REFRESH
        self.may_scroll = True  # A tap ends that, so that even a slow step can settle.
        self.taps = 0
        self.on_tap = []
        self._random = Random(number)
        self.screen.natural_size = reel.size
        self.screen.apps[Market.package] = _Front(self.screen, self.turn_page)
        self.open(Market.package)

    def turn_page(self):
        self.taps += 1
        self.may_scroll = False
        app, *bars = self.reel.tree["windows"]
        nodes = [self._reworded(node) if node[_TEXT] else node for node in app["nodes"]]
        self.tree = self.reel.tree | {"windows": [app | {"nodes": nodes}, *bars]}
        for follower in self.on_tap:
            follower()

    def _reworded(self, node):
        if (text := node[_TEXT]) == REFRESH:
            text = self.next_button
        elif text != Market.name:
            text = price(self._random) if text.startswith("$") else phrase(self._random, 2)
        return [*node[:_TEXT], text, *node[_TEXT + 1 :]]


class _Video:
    def __init__(self, server, socket):
        self._phone, self._socket = server.phone, socket
        self.size = self.captured = self._phone.reel.size
        self._run, self._place = self._phone.reel.resting, 0
        self._frames = LoopingCall(self._next_frame)

    def start(self):
        self._socket.write_codec(b"h264")
        self._phone.on_tap.append(self._turn_page)
        self.reset()
        self._frames.start(1 / RATE, now=False)

    def stop(self):
        self._phone.on_tap.remove(self._turn_page)
        self._frames.stop()

    def reset(self):
        self._socket.write_session(self.size)
        self._socket.write_packet(CONFIG, self._phone.reel.config)
        self._begin(self._phone.reel.resting, KEY_FRAME)

    def _turn_page(self):
        """A whole picture, which stands for the large frame that a new page takes."""
        self._begin(self._phone.reel.resting, 0)

    def _next_frame(self):
        if not self._phone.filming:
            return
        if self._place >= _STILL_FRAMES and not self._phone.may_scroll:
            self._begin(self._phone.reel.resting, KEY_FRAME)
        elif self._place >= len(self._run):
            self._begin(self._phone.reel.scrolling, KEY_FRAME)
        else:
            self._socket.write_packet(self._phone.scrcpy.uptime_us, self._run[self._place])
            self._place += 1

    def _begin(self, run, flags):
        self._run, self._place = run, 1
        # A note that decoders skip makes it unlike any other, so that no cache of pictures helps.
        note = _START + b"\x06\x05\x10" + os.urandom(8).hex().encode() + b"\x80"
        self._socket.write_packet(self._phone.scrcpy.uptime_us | flags, note + run[0])


class _Watcher:
    def __init__(self, phone, send, *, sees_sensitive):
        self._phone = phone
        self._tell = partial(send, {"type": "changed", "display": 0, "package": Market.package})

    def start(self):
        self._phone.on_tap.append(self._tell)

    def stop(self):
        if self._tell in self._phone.on_tap:
            self._phone.on_tap.remove(self._tell)

    def read(self, display):
        return self._phone.tree


@contextmanager
def playing_back():
    """Within this, every phone must be a `PlaybackPhone`."""
    with (
        patch("pinky.simulator.scrcpy.server.Video", _Video),
        patch("pinky.simulator.companion.server.Watcher", _Watcher),
    ):
        yield
