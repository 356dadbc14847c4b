"""Puts each parser behind one of two shapes: a function of bytes, or an object with `feed`."""

import json
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from tempfile import NamedTemporaryFile
from types import SimpleNamespace

from attrs import astuple
from twisted.internet.defer import Deferred
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport

from pinky.client.agent.screen import Screen, follow
from pinky.drivers.android.adb import requests, streams, tracker
from pinky.drivers.android.adb.sync import Sync, TransferRefused
from pinky.drivers.android.apk.archive import read_apk
from pinky.drivers.android.companion import codec, snapshots
from pinky.drivers.android.output import getevent, logcat
from pinky.drivers.android.scrcpy.demuxer import Declined, Demuxer
from pinky.drivers.ios.apps.ipa import read_ipa
from pinky.drivers.ios.attaching import usbmux
from pinky.drivers.ios.coredevice.rtp import Depacketizer
from pinky.drivers.ios.pipe import frames
from pinky.drivers.ios.wda.source import Source, compose
from pinky.gateway.tools import definitions
from pinky.gateway.tools.arguments import read_arguments
from pinky.gateway.tools.sequences import batches
from pinky.model.geometry import Point, Rect, Scale, Size
from pinky.model.inputs import Key, Press, Swipe, Tap, Type
from pinky.model.phones import App, Snapshot
from pinky.policy.detect import effect_of
from pinky.policy.overlays.recognizing import overlays_on
from pinky.policy.redaction import redact
from pinky.rpc import params
from pinky.rpc.methods import METHODS
from pinky.screen import Refs, lay_out, parse_tree, render
from pinky.screen.pickers.finding import pickers_on
from pinky.settings import load_settings
from tests.fuzz.samples import DINELY, apk_members
from tests.support import apks, ipas

_END_BY_HANGING_UP = requests._Asking, streams.Program


class HungUp(Exception):
    """How a protocol refuses."""


class NotForThisParser(Exception):
    """The damage is to what carries its input."""


def text(parse, *more):
    return lambda data: parse(data.decode(errors="replace"), *more)


def _json(data, kind):
    try:
        value = json.loads(data.decode())
    except (ValueError, RecursionError):
        raise NotForThisParser from None
    if not isinstance(value, kind):
        raise NotForThisParser
    return value


def _call(data, known):
    match _json(data, list):
        case [str(name), dict(given)] if name in known:
            return name, given
    raise NotForThisParser


@contextmanager
def _saved(data):
    with NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        yield Path(file.name)


def judged(snapshot):
    """All that the gateway makes of a screen: its listing, and what inputs would do on it."""
    if snapshot.tree is None:
        return snapshot
    screen = lay_out(redact(snapshot, mask_codes=True).snapshot, Refs(), Scale())
    nodes = snapshot.tree.nodes
    whole = Rect.of(snapshot.size)
    aims = [node.bounds.center for node in nodes[-1 :: -len(nodes) // 2 or -1]]
    inputs = [
        *(Tap(at) for at in aims if whole.contains(at)),
        *(Swipe(whole.center, Point(0, whole.center.y), 300), Press(Key.ENTER), Type("1\n")),
    ]
    overlays_on(snapshot)
    pickers_on(screen)
    return snapshot.app, render(screen), [effect_of(each, snapshot) for each in inputs]


def _judged_tree(tree, **facts):
    return judged(Snapshot(size=tree.size, app=App(id=DINELY, name="Dinely"), tree=tree, **facts))


def saved_tree(data):
    return _judged_tree(parse_tree(data))


def wda_source(data):
    scene = compose(Source(data, 3), DINELY, Source(data, 3), None, Size(1170, 2532))
    return _judged_tree(scene.tree, keyboard_area=scene.keyboard, foreign=scene.foreign)


def companion_tree(data):
    result = _json(data, dict)
    snapshots.node_count(result)
    return judged(snapshots.snapshot_of(result, lambda id, label: App(id=id, name=label)))


def companion_message(data):
    (message,) = codec.Decoder().feed(len(data).to_bytes(4) + data)
    return codec.parse_apps(message.result) if isinstance(message, codec.Reply) else message


def touches(output):
    contacts = getevent.Contacts(getevent.Touchscreen("/dev/input/event2", None))
    return [(contacts.feed(line), contacts.down) for line in output.split("\n") if line]


def log(output):
    return logcat.crash_reports(logcat.parse_log(output, 10077) or ())


def sync(data):
    phone, pieces = Sync(SimpleNamespace(sendall=len), BytesIO(data)), []
    found = phone.mode_of("/sdcard"), list(phone.entries("/sdcard"))
    phone.receive("/sdcard/a.txt", pieces.append)
    with suppress(TransferRefused):
        phone.send(BytesIO(b"hello"), "/sdcard/b.txt")
    return found, pieces


def worker_frames(data):
    pipe = BytesIO(data)
    return [len(frames.read(pipe)) for _ in range(2)]


def worker_message(head):
    return len(frames.read(BytesIO(len(head).to_bytes(4) + b"\0\0\0\5" + head + b"frame")))


def rtp(datagrams):
    depacketizer = Depacketizer()
    events = [event for each in datagrams for event in depacketizer.feed(each, 0)]
    return events + depacketizer.expire(1)


def apk(data):
    with _saved(data) as path:
        return read_apk(path)


def apk_with(member):
    """Packed after the damage, so that the archive's checksum does not hide it."""

    def read(data):
        members = apk_members() | {member: data}
        return apk(apks.naming(ipas.zipped(members, top=""), {apks.V2: b"ours"}))

    return read


def ipa(data):
    with _saved(data) as path:
        return read_ipa({"Jotter.ipa": str(path)})


def ipa_with(member):
    return lambda data: ipa(ipas.zipped(ipas.app() | {member: data}))


def settings(data):
    with _saved(data) as path:
        return load_settings(path, {})


def sdk_screen(result):
    return follow(Screen(width=900, height=2000, app=None, keyboard_shown=False), result)


def tool_call(data):
    name, given = _call(data, definitions.ALL)
    arguments = read_arguments(definitions.ALL[name].schema, given)
    if name == "phone_batch":
        batches._steps(arguments["steps"])
    return arguments


def rpc_call(data):
    params.decode(data)
    name, given = _call(data, METHODS)
    method = METHODS[name]
    return params.check(given, {**method.required, **method.optional}, method.optional)


class Scrcpy:
    def __init__(self, codec):
        self._demuxer = Demuxer(codec)

    def feed(self, data):
        if Declined() in (events := self._demuxer.feed(data)):
            raise HungUp
        return [(type(each), astuple(each)) for each in events]  # A packet equals only itself.


class Connected:
    """A Twisted protocol. `make` is given the function through which it reports."""

    def __init__(self, make):
        self._events, self._wire = [], StringTransport()
        self._protocol = make(self._events.append)
        self._protocol.makeConnection(self._wire)

    def feed(self, data):
        if not self._wire.disconnecting:
            self._protocol.dataReceived(data)
        events, self._events[:] = list(self._events), []
        for event in events:
            if isinstance(event, Exception):
                raise event
        if self._wire.disconnecting and not isinstance(self._protocol, _END_BY_HANGING_UP):
            raise HungUp
        return events


def adb_tracker(report):
    return tracker.Tracker(Clock(), 20, report)


def adb_answer(report):
    asking = requests._Asking("host:version")
    asking.reply.addCallback(report)
    return asking


def adb_program(report):
    return streams.Program(report, report)


def usbmux_line(report):
    async def listen():
        while True:
            report(usbmux._attachment(await line.next()))

    line = usbmux._Line()
    Deferred.fromCoroutine(listen()).addErrback(lambda failure: report(failure.value))
    return line


def usbmux_message(body):
    return usbmux._attachment(usbmux._parse(body))
