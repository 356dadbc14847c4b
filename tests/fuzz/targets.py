"""Every parser of ours that reads what a phone, a client or a person's file says."""

from collections.abc import Callable
from functools import partial

from attrs import frozen

from pinky.bench.parsing import parse_task
from pinky.drivers.addresses import parse_address
from pinky.drivers.android.adb.sync import TransferRefused
from pinky.drivers.android.adb.tracker import parse_transports
from pinky.drivers.android.apk.archive import BadApk
from pinky.drivers.android.companion import codec
from pinky.drivers.android.companion.snapshots import Malformed
from pinky.drivers.android.output import (
    dump,
    facts,
    getevent,
    install_failures,
    keyguard,
    location,
    logcat,
    packages,
    screencap,
    use,
    windows,
)
from pinky.drivers.android.scrcpy.control import ReplyParser
from pinky.drivers.android.scrcpy.demuxer import ProtocolError
from pinky.drivers.android.wireless.adverts import parse_adverts
from pinky.drivers.ios.apps.crashes import summary_of
from pinky.drivers.ios.attaching.usbmux import BadUsbmuxd
from pinky.drivers.ios.wda import mjpeg
from pinky.flows.parsing import parse_flow
from pinky.history.search.queries import phrases_of
from pinky.history.search.searching import Cursor
from pinky.model.agents import Scope
from pinky.model.clients import Link
from pinky.model.errors import PinkyError, Refusal
from pinky.model.media import Codec
from pinky.model.rpc import RpcError
from pinky.policy.catalog import parse_catalog
from pinky.policy.rules_file import parse_policy
from pinky.rpc.methods import METHODS
from pinky.screen import BadTree
from pinky.settings import commented_defaults
from pinky.video import hevc
from pinky.yamlfile import BadFile
from tests.fuzz import readers as read
from tests.fuzz import samples as valid
from tests.fuzz.readers import Connected, HungUp, text
from tests.fuzz.samples import DINELY, shell, texts, values
from tests.support import apks, ipas

MIB = 1024 * 1024


@frozen
class Parser:
    read: Callable  # Takes a sample.
    samples: Callable
    errors: type | tuple = ()  # All that it may raise.
    cost: int = 1  # It gets that many times fewer inputs.


@frozen
class Stream:
    open: Callable  # Gives an object with `feed`.
    samples: Callable
    errors: type | tuple
    holds: int  # The most bytes that it may keep.


def _file(parse):
    return partial(parse, "file.yaml")


def _settings():
    return [commented_defaults().replace("\n#", "\n").replace("\n ", "\n# ").encode()]


_TOUCHES = (
    "EV_ABS ABS_MT_SLOT 00000001\nEV_ABS ABS_MT_TRACKING_ID 0000002a\nEV_KEY BTN_TOUCH DOWN\n"
    "EV_ABS ABS_MT_PRESSURE 00000000\nEV_ABS ABS_MT_DISTANCE 00000000\n"
    "EV_ABS ABS_MT_TOUCH_MAJOR 00000004\nEV_ABS ABS_MT_POSITION_X 000001f4\n"
    "EV_SYN SYN_MT_REPORT 00000000\nEV_SYN SYN_REPORT 00000000\n"
)
_MOCKS = (
    "  gps provider [mock]:\n    identity=2000/com.android.shell\n"
    "    last mock location=Location[gps 48.858400,2.294500 hAcc=5.0]\n  fused provider:\n"
)
_LOCKS = "User State:\n  User 0\n    CredentialType: PIN\n  User 10\n    SID = 0\n"
_INSTALLS = "Failure [INSTALL_FAILED_OLDER_SDK: Requires 36]\n", "not enough space"
_ANNOUNCEMENTS = (
    f"pinky-companion ready socket=pinky_1 token={'0' * 32}",
    "pinky-companion failed busy already registered",
)
_LINK = "https://nas.example:7466/#port=7465&ca=00ff&code=abc&role=owner"

ANDROID_SHELL = {
    "windows": Parser(text(windows.parse_windows), valid.window_lists, cost=2),
    "keyguard": Parser(text(keyguard.parse_keyguard), valid.window_lists, cost=2),
    "lock-kind": Parser(text(keyguard.parse_kind, 0), texts(_LOCKS)),
    "dump": Parser(
        partial(dump.extract_xml, status=0),
        valid.android_trees,
        (dump.DumpFailed, dump.AutomationHeld),
        cost=4,
    ),
    "battery": Parser(text(facts.parse_battery), shell("dumpsys battery")),
    "storage": Parser(text(facts.parse_storage), shell("df -k /data")),
    "screen-size": Parser(text(facts.is_wide), shell("wm size")),
    "touchscreens": Parser(text(getevent.parse_touchscreens), shell(getevent.LIST_COMMAND)),
    "touches": Parser(text(read.touches), texts(_TOUCHES)),
    "install": Parser(text(install_failures.refusal_in), texts(*_INSTALLS)),
    "mocks": Parser(text(location.parse_mocks), texts(_MOCKS)),
    "package": Parser(text(logcat.parse_package, DINELY), shell(f"dumpsys package {DINELY}")),
    "logcat": Parser(text(read.log), valid.log),
    "launchable": Parser(text(packages.parse_launchable), shell(packages.LAUNCHABLE_COMMAND)),
    "home": Parser(text(packages.parse_home), shell(packages.HOME_COMMAND)),
    "panel": Parser(
        text(screencap.parse_main_panel), texts("isActive=true, displayId=0, uniqueId='local:46'")
    ),
    "in-use": Parser(text(use.parse_in_use), shell(use.COMMAND)),
}
ANDROID = {
    "android-tree": Parser(read.saved_tree, valid.android_trees, BadTree, cost=4),
    "companion-tree": Parser(read.companion_tree, valid.companion_trees, Malformed, cost=4),
    "companion-message": Parser(
        read.companion_message, valid.companion_messages, codec.ProtocolError
    ),
    "companion-start": Parser(text(codec.parse_announcement), texts(*_ANNOUNCEMENTS)),
    "adb-transports": Parser(text(parse_transports), texts(valid.TRANSPORTS)),
    "adb-adverts": Parser(
        text(parse_adverts), texts("adb-SIM1-abc\t_adb-tls-connect._tcp.\t192.168.1.20:37001\n")
    ),
    "adb-sync": Parser(read.sync, valid.adb_sync, (EOFError, TransferRefused, ValueError)),
    "apk": Parser(read.apk, lambda: [apks.apk(label="@string/name")], BadApk, cost=2),
    "apk-signed": Parser(
        read.apk, valid.files("pinky/drivers/android/companion/*.apk"), BadApk, cost=8
    ),
    **{
        f"apk-{member}": Parser(
            read.apk_with(member), lambda it=member: [valid.apk_members()[it]], BadApk, cost=2
        )
        for member in ("AndroidManifest.xml", "resources.arsc")
    },
}
IOS = {
    "ios-tree": Parser(read.saved_tree, valid.ios_trees, BadTree, cost=4),
    "ios-json-tree": Parser(read.saved_tree, partial(valid.ios_trees, "json"), BadTree, cost=8),
    "wda-source": Parser(read.wda_source, valid.ios_trees, BadTree, cost=8),
    "usbmux-message": Parser(read.usbmux_message, valid.usbmux_attachment, BadUsbmuxd),
    "worker-frames": Parser(read.worker_frames, valid.worker_frames, (EOFError, ValueError)),
    "worker-message": Parser(
        read.worker_message, values({"id": 1, "item": {"\0bytes": [0, 5]}}), ValueError
    ),
    "rtp": Parser(read.rtp, valid.rtp_datagrams),
    "hevc": Parser(hevc.describe, lambda: [valid.hevc_pictures()[0][:100]]),
    "jpeg": Parser(mjpeg.size_of, lambda: [valid.jpeg()], mjpeg.BadStream),
    "crash-report": Parser(text(summary_of, DINELY, 0), valid.crash_report),
    "ipa": Parser(read.ipa, lambda: [ipas.ipa()], Refusal, cost=2),
    "ipa-info": Parser(
        read.ipa_with("Info.plist"), lambda: [ipas.app()["Info.plist"]], Refusal, cost=4
    ),
    "mach-o": Parser(
        read.ipa_with("Jotter"),
        lambda: [ipas.executable(), ipas.universal(*[ipas.executable()] * 2)],
        Refusal,
        cost=4,
    ),
}
PEOPLE_AND_AGENTS = {
    "tool-call": Parser(read.tool_call, valid.tool_calls, Refusal),
    "rpc-call": Parser(read.rpc_call, partial(valid.rpc_calls, METHODS), RpcError),
    "sdk-screen": Parser(text(read.sdk_screen), valid.results),
    "rules": Parser(_file(parse_policy), partial(valid.in_the_manual, "rules"), BadFile),
    "apps": Parser(_file(parse_catalog), partial(valid.in_the_manual, "categories"), BadFile),
    "flow": Parser(_file(parse_flow), valid.flows, BadFile),
    "bench-task": Parser(_file(parse_task), valid.files("pinky/bench/tasks/*.yaml"), BadFile),
    "settings": Parser(read.settings, _settings, BadFile, cost=2),
    "search": Parser(text(phrases_of), texts('Café "place order" 12,50 订单 주문'), PinkyError),
    "cursor": Parser(text(Cursor.parse), texts("1700000000.25/3/t_1"), PinkyError),
    "link": Parser(text(Link.parse), texts(_LINK), PinkyError),
    "scope": Parser(text(Scope.parse), texts("read-only", "Dinely, com.chatter.*"), PinkyError),
    "address": Parser(text(parse_address), texts("192.0.2.7:37001", "[fd00::2]:1"), PinkyError),
}
PARSERS = ANDROID_SHELL | ANDROID | IOS | PEOPLE_AND_AGENTS

STREAMS = {
    **{
        f"scrcpy-{each}": Stream(
            partial(read.Scrcpy, each),
            partial(valid.scrcpy_stream, each.encode()),
            (ProtocolError, HungUp),
            8 * MIB,
        )
        for each in (Codec.H264, Codec.OPUS)
    },
    "scrcpy-replies": Stream(ReplyParser, valid.scrcpy_replies, ProtocolError, MIB // 4),
    "companion": Stream(
        codec.Decoder,
        lambda: [b"".join(map(valid.sized, valid.companion_messages()))],
        codec.ProtocolError,
        8 * MIB,
    ),
    "adb-tracker": Stream(
        partial(Connected, read.adb_tracker),
        texts(f"OKAY0000{len(valid.TRANSPORTS):04x}{valid.TRANSPORTS}"),
        HungUp,
        MIB // 16,
    ),
    "adb-answer": Stream(
        partial(Connected, read.adb_answer), texts("OKAY00040029", "OKAYFAIL0002no"), (), MIB // 8
    ),
    "adb-shell": Stream(partial(Connected, read.adb_program), valid.adb_shell, (), 2 * MIB),
    "usbmux": Stream(
        partial(Connected, read.usbmux_line),
        lambda: [b"".join(map(valid.usbmux_framed, valid.usbmux_attachment()))],
        BadUsbmuxd,
        MIB,
    ),
    "mjpeg": Stream(mjpeg.MjpegParser, valid.mjpeg, mjpeg.BadStream, 8 * MIB),
}
