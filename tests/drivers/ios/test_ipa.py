"""What Pinky reads in an iPhone app, and the files that it refuses."""

import plistlib
import struct
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipFile, ZipInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pinky.drivers.ios.apps import bundle
from pinky.drivers.ios.apps.ipa import read_ipa
from pinky.model.errors import Refusal, Status
from tests.support.ipas import (
    DEVELOPER,
    JOTTER,
    STRANGER,
    app,
    executable,
    fingerprint,
    ipa,
    universal,
    zipped,
)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ipa")

    def read(given):
        files = given if isinstance(given, dict) else {"app.ipa": given}
        places = {path: folder / str(number) for number, path in enumerate(files)}
        for path, place in places.items():
            place.write_bytes(files[path])
        return read_ipa({path: str(place) for path, place in places.items()}).build

    return read


def inside(top, files):
    return {top + path: data for path, data in files.items()}


def claiming(size):
    """Its last file says that it unpacks to so much."""
    data = bytearray(ipa())
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, size)
    return bytes(data)


def with_a_link():
    data, link = BytesIO(ipa()), ZipInfo("Payload/Jotter.app/link")
    link.external_attr = 0o120777 << 16
    with ZipFile(data, "a") as archive:
        archive.writestr(link, "../..")
    return data.getvalue()


def with_two_ids():
    files = app()
    second = b"<dict><key>CFBundleIdentifier</key><string>com.example.other</string>"
    return zipped(files | {"Info.plist": files["Info.plist"].replace(b"<dict>", second)})


def in_binary(plist):
    return plistlib.dumps(plistlib.loads(plist), fmt=plistlib.FMT_BINARY)


GOOD = {
    "an IPA": ipa(),
    "binary Info.plist": zipped(app() | {"Info.plist": in_binary(app()["Info.plist"])}),
    "zipped by Finder": zipped(
        inside("Jotter.app/", app()) | {"__MACOSX/Jotter.app/._Jotter": b""}, top=""
    ),
    "a folder": inside("build/Jotter.app/", app()),
    "two slices": ipa(universal(executable(), executable())),
}
INVALID, UNSUPPORTED = Status.INVALID_ARGUMENTS, Status.UNSUPPORTED
BAD = {
    "empty": (b"", INVALID, "is not an IPA"),
    "cut short": (ipa()[:-40], INVALID, "cut short"),
    "packed by bzip2": (zipped(app(), compression=ZIP_BZIP2), INVALID, "is not an IPA"),
    "no app": (zipped({"notes.txt": b""}, top=""), INVALID, "must be one IPA"),
    "two apps": (
        zipped(inside("A.app/", app()) | inside("B.app/", app()), top="Payload/"),
        INVALID,
        "must be one IPA",
    ),
    "two IPAs": ({"a.ipa": ipa(), "b.ipa": ipa()}, INVALID, "must be one IPA"),
    "an APK": ({"app.apk": b""}, UNSUPPORTED, "for Android"),
    "a renamed APK": (zipped({"AndroidManifest.xml": b""}, top=""), UNSUPPORTED, "for Android"),
    "huge": (claiming(2**32 - 2), INVALID, "unpacks to more than"),
    "a way out": (zipped(app() | {"../../x": b""}), INVALID, "not a plain path"),
    "a link": (with_a_link(), INVALID, "holds a link"),
    "namesakes": (zipped(app() | {"info.plist": b""}), INVALID, "of the same name"),
    "no Info.plist": (zipped({"Jotter": executable()}), INVALID, "has no Info.plist"),
    "a huge Info.plist": (ipa(Padding="x" * 2**20), INVALID, "larger than"),
    "a list for Info.plist": (zipped({"Info.plist": plistlib.dumps([])}), INVALID, "damaged"),
    "two ids": (with_two_ids(), INVALID, "repeats a key"),
    "an id by device": (ipa(**{"CFBundleIdentifier~iphone": "a.b"}), INVALID, "another id"),
    "a bad id": (ipa(CFBundleIdentifier="a b"), INVALID, "no valid bundle id"),
    "for the Simulator": (
        ipa(CFBundleSupportedPlatforms=["iPhoneSimulator"]),
        UNSUPPORTED,
        "Simulator",
    ),
    "no executable": (zipped({"Info.plist": app()["Info.plist"]}), INVALID, "no executable"),
    "a script": (ipa(b"#!/bin/sh\n" * 9), INVALID, "damaged executable"),
    "unsigned": (ipa(executable(None)), INVALID, "is not signed"),
    "signed ad hoc": (ipa(executable(())), INVALID, "is not signed"),
    "half signed": (ipa(universal(executable(), executable(None))), INVALID, "is not signed"),
    "the runner, renamed": (
        ipa(CFBundleExecutable="WebDriverAgentRunner-Runner"),
        Status.BLOCKED_BY_POLICY,
        "Only the person",
    ),
}


@pytest.mark.parametrize("name", GOOD)
def test_an_app_reads_the_same_however_it_is_packed(read, name):
    build = read(GOOD[name])

    assert (build.app.id, build.app.name, build.version) == (JOTTER, "Jotter", "1.2 (3)")
    assert build.signer == fingerprint(DEVELOPER)


@pytest.mark.parametrize("name", BAD)
def test_what_is_not_one_signed_app_is_refused(read, name):
    given, status, words = BAD[name]

    with pytest.raises(Refusal, match=words) as refusal:
        read(given)

    assert refusal.value.status is status


@pytest.mark.parametrize(("limit", "value"), [("MOST_FILES", 2), ("_Limited.most", 100)])
def test_too_many_files_are_refused(read, monkeypatch, limit, value):
    monkeypatch.setattr(f"{bundle.__name__}.{limit}", value)

    with pytest.raises(Refusal, match="holds more than"):
        read(ipa())


@pytest.mark.parametrize(
    "program",
    [executable((DEVELOPER, STRANGER)), universal(executable(), executable((STRANGER,)))],
    ids=["in one signature", "in another slice"],
)
def test_a_certificate_beside_anothers_makes_another_signer(read, program):
    build = read(ipa(program))

    assert build.signer not in (fingerprint(DEVELOPER), fingerprint(STRANGER))
    assert "more than one signer" in build.cautions[0]


@settings(max_examples=150)
@given(st.sampled_from(["Info.plist", "Jotter", None]), st.floats(0, 0.999), st.binary(max_size=4))
def test_damage_anywhere_gives_an_app_or_a_refusal(read, member, place, noise):
    def damaged(data):
        at = int(place * len(data))
        return data[:at] + noise + data[at + len(noise) :]

    files = {path: damaged(data) if path == member else data for path, data in app().items()}
    whole = zipped(files, compression=ZIP_STORED)

    try:
        assert read(whole if member else damaged(whole)).app.id
    except Refusal as refusal:
        assert refusal.status is INVALID
