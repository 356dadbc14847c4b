"""Valid input for each parser, from the simulated phones wherever they make it."""

import json
import plistlib
import re
import struct
from functools import cache
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from PIL import Image
from twisted.internet.task import Clock

from pinky.drivers.android.output import dump, windows
from pinky.drivers.ios.pipe import frames
from pinky.gateway.tools import definitions
from pinky.model.geometry import Scale, Size
from pinky.model.phones import App, Snapshot
from pinky.screen import Refs, lay_out, parse_tree, render, render_change
from pinky.simulator import SimulatedPhone
from pinky.simulator.companion.trees import describe
from pinky.simulator.iphone.coredevice.hevc import Encoder
from pinky.simulator.iphone.coredevice.rtp import Sender
from pinky.simulator.iphone.phone import SimulatedIphone
from pinky.simulator.iphone.wda.routing import Call
from pinky.simulator.iphone.wda.source import source
from pinky.simulator.scrcpy import messages
from tests.simulator.user import User
from tests.support import apks, trees

ROOT = Path(__file__).parents[2]
DINELY = "com.dinely.app"


def texts(*each):
    return lambda: [text.encode() for text in each]


def values(*each):
    return texts(*map(json.dumps, each))


def files(pattern):
    return lambda: [path.read_bytes() for path in sorted(ROOT.glob(pattern))]


def in_the_manual(word):
    """Its examples of YAML that start a line with that word."""
    pages = b"".join(files("docs/**/*.md")()).decode()
    blocks = re.findall(r"```yaml\n(.*?)```", pages, re.DOTALL)
    return [block.encode() for block in blocks if re.search(f"^{word}:", block, re.MULTILINE)]


def _in_each_app(phone):
    yield phone
    for app in (phone.chatter, phone.northbank, phone.orbit, phone.daybook, phone.dinely):
        phone.open(app.package)
        yield phone
    phone.receive_message("Bank", "Your code is 482913", heads_up=True)
    yield phone
    phone.lock()
    yield phone


@cache
def printed(line):
    return [User(SimulatedPhone(Clock())).sh(line).stdout.encode()]


def shell(line):
    return lambda: printed(line)


def _on_each_screen(line):
    return [User(phone).sh(line).stdout.encode() for phone in _in_each_app(SimulatedPhone(Clock()))]


@cache
def window_lists():
    return _on_each_screen(windows.COMMAND) + files("tests/drivers/android/output/samples/*.txt")()


def log():
    lines = (
        "I Dinely  : Opened: cart",
        "E AndroidRuntime: FATAL EXCEPTION: main",
        "F libc    : Fatal signal 11 (SIGSEGV)",
        "F DEBUG   : *** *** *** ***",
    )
    return ["".join([*(f" 100.250 10077  41  41 {it}\n" for it in lines), "101.5\n"]).encode()]


@cache
def android_trees():
    checkout = trees.dump(
        trees.text("Total $12.80", (40, 200, 1040, 280)),
        trees.field("Card number", (40, 400, 1040, 520), value="4242 4242", focused=True),
        trees.field("Password", (40, 600, 1040, 720), value="hunter2", password=True),
        trees.text("Your code is 482913", (40, 800, 1040, 880)),
        trees.switch("Save card", (40, 900, 1040, 1000)),
        trees.view("SeekBar", (40, 1100, 1040, 1300), text="40%"),
        trees.button("Place order", (40, 2200, 1040, 2340), id="place_order"),
        over=[trees.status_bar()],
    )
    return [*_on_each_screen(dump.COMMAND), checkout]


@cache
def ios_trees(format="xml"):
    phones = _in_each_app(SimulatedIphone(Clock()))
    sources = [source(Call(phone, None, {}, {"format": format})) for phone in phones]
    return [(each if format == "xml" else json.dumps({"value": each})).encode() for each in sources]


@cache
def companion_trees():
    phones = _in_each_app(SimulatedPhone(Clock()))
    return [json.dumps(describe(phone.screen, ())).encode() for phone in phones]


companion_messages = values(
    {"type": "hello", "protocol": 1, "token": "0" * 32, "entry": "shell"},
    {"type": "reply", "id": 1, "result": {"apps": [{"package": DINELY, "label": "Dinely"}]}},
    {"type": "reply", "id": 2, "error": "no_focus"},
    {"type": "changed", "display": 0, "package": DINELY},
    {"type": "toast", "package": DINELY, "text": "Added"},
    {"type": "notification", "package": DINELY, "title": "Dinely", "text": "On its way"},
)


def sized(body):
    return len(body).to_bytes(4) + body


def scrcpy_stream(codec):
    begins = struct.pack(">III", 1 << 31, 1080, 2400) * (codec == b"h264")
    heads = 1 << 62, 1 << 61, 16_000
    packets = b"".join(head.to_bytes(8) + sized(b"\0\0\0\1\x65picture") for head in heads)
    return [b"\0" + b"Pixel 9".ljust(64, b"\0") + codec + (begins + packets) * 2]


def scrcpy_replies():
    return [(messages.clipboard("Café") + messages.clipboard_ack(7)) * 2]


TRANSPORTS = (
    "SIM1    device usb:1-2 product:tokay model:Pixel_9 device:tokay transport_id:1\n"
    "192.0.2.7:5555 offline transport_id:2\n"
    "(no serial number) no permissions (missing udev rules?) usb:1-3 transport_id:3\n"
)


def adb_sync():
    entry = struct.pack("<4sIIII", b"DENT", 0o100644, 5, 0, 5) + b"a.txt"
    start = struct.pack("<4sIII", b"STAT", 0o40755, 0, 0) + entry + b"DONE" + bytes(16)
    endings = b"OKAY\0\0\0\0", b"FAIL\2\0\0\0no"
    return [start + b"DATA\5\0\0\0helloDONE\0\0\0\0" + ending for ending in endings]


def adb_shell():
    parts = (1, b"one\r\ntw"), (2, b"warning\n"), (1, b"o\nthree"), (3, b"\0")
    return [b"".join(struct.pack("<BI", stream, len(data)) + data for stream, data in parts)]


def usbmux_attachment():
    properties = {"SerialNumber": "000081100123456789ABCDEF", "ConnectionType": "USB"}
    message = {"MessageType": "Attached", "DeviceID": 3, "Properties": properties}
    return [plistlib.dumps(message, fmt=each) for each in (plistlib.FMT_XML, plistlib.FMT_BINARY)]


def usbmux_framed(body):
    return struct.pack("<IIII", 16 + len(body), 1, 8, 1) + body


def worker_frames():
    return [frames.encode({"ready": True}) + frames.encode({"id": 1, "item": {"data": b"frame"}})]


@cache
def hevc_pictures():
    encoder, phone = Encoder(Size(196, 420)), SimulatedIphone(Clock())
    return [encoder.encode(phone.screen.frame(), key=key) for key in (True, False, False, True)]


def rtp_datagrams():
    sender = Sender(7)
    packets = [sender.packets(each, at / 30) for at, each in enumerate(hevc_pictures())]
    return [[*(each for picture in packets for each in picture), sender.report(1)]]


@cache
def jpeg():
    Image.new("RGB", (8, 16)).save(file := BytesIO(), "JPEG")
    return file.getvalue()


def mjpeg():
    part = b"--BoundaryString\r\nContent-Length: 5\r\n\r\nframe\r\n\r\n"
    return [b"HTTP/1.0 200 OK\r\nServer: WDA MJPEG Server\r\n\r\n" + part * 3]


def crash_report():
    phone = SimulatedIphone(Clock())
    phone.logs.crash(DINELY, "Fatal error: Index out of range")
    header, body = bytes(*phone.logs.unmoved.values()).split(b"\n", 1)
    return [header + b"\n" + json.dumps(json.loads(body)).encode()]


@cache
def apk_members():
    archive = ZipFile(BytesIO(apks.unsigned(label="@string/name")))
    return {name: archive.read(name) for name in archive.namelist()}


@cache
def results():
    """What an agent reads: whole screens, changes and a batch."""
    refs, app = Refs(), App(id=DINELY, name="Dinely")
    parsed = map(parse_tree, android_trees()[-4:])
    screens = [lay_out(Snapshot(size=it.size, app=app, tree=it), refs, Scale()) for it in parsed]
    whole = [f"settled {render(screen)}" for screen in screens]
    change = render_change(screens[0], screens[1])
    batch = f"settled 2 steps\nstep 1 tap: {whole[0]}\nstep 2 key: settled app: Dinely\n- [1] text"
    more = "settled app: Dinely · keyboard shown\n+ [9] tab\n49 more: call phone_observe"
    return texts(*whole, f"settled {change}", batch, more)()


def example_of(schema):
    """A value that fits a JSON schema, with all that is optional in it."""
    if "enum" in schema:
        return schema["enum"][0]
    if "properties" in schema:
        return {name: example_of(each) for name, each in schema["properties"].items()}
    if "items" in schema:
        return [example_of(schema["items"])]
    plain = {"string": "1", "boolean": True, "object": {}, "array": []}
    return plain.get(schema["type"], max(1, schema.get("minimum", 1)))


def tool_calls():
    steps = [
        {"tool": "tap", "ref": 3},
        {"tool": "type", "arguments": {"text": "No onions"}},
        {"tool": "swipe", "direction": "up"},
        {"tool": "key", "key": "back"},
        {"tool": "launch", "app": "Dinely"},
        {"tool": "wait_for", "text": "Cart", "area": "0,0,900,400"},
    ]
    calls = [[name, example_of(each.schema)] for name, each in definitions.ALL.items()]
    calls = [call for call in calls if call[0] != "phone_batch"]
    return values(*calls, *(["phone_batch", {"steps": [step]}] for step in steps * 3))()


def rpc_calls(methods):
    def params(method):
        return example_of({"properties": {**method.required, **method.optional}})

    return values(*([name, params(method)] for name, method in methods.items()))()


def flows():
    further = """\
  - tap: {role: switch, row: Bluetooth}
    turn: on
  - drag: Buy milk
    to: {label: Done, role: tab}
  - wait_for: Total $12.80
    seconds: 5
  - key: back
  - swipe: up
  - hand_off: Sign in
"""
    return [b"steps:\n" + further.encode(), *in_the_manual("task")]
