"""The tools for apps on an iPhone, through the real worker. The tests share one phone."""

import os
from contextlib import asynccontextmanager
from zipfile import ZIP_STORED

import pytest

from pinky.simulator.iphone.services.afc import Afc
from tests.support.folders import answered, holding, until_true
from tests.support.gateway import with_iphones
from tests.support.ipas import DEVELOPER, JOTTER, app, executable, fingerprint, ipa, zipped
from tests.support.iphone import wda_iphone
from tests.support.loop import wait_aio

pytestmark = pytest.mark.aio
DINELY = "com.dinely.app"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    phone = wda_iphone()
    with with_iphones(tmp_path_factory.mktemp("apps"), [phone]) as gateway:
        yield wait_aio(gateway.start()), phone


@pytest.fixture
def phone(shared):
    phone = shared[1]
    installer = phone.installer
    installer.refusal, installer.forgetful, installer.media.full = None, False, False
    installer.uninstall(JOTTER)
    return phone


@asynccontextmanager
async def task(shared):
    gateway, phone = shared
    try:
        async with holding(gateway) as held:
            yield held
    finally:
        await gateway.owner.call("tasks.stop_all")
    await until_true(lambda: not phone.logs.listeners)
    assert phone.installer.media.files == {}


async def install(held, data, method="approvals.allow"):
    await held.upload("app.ipa", data)
    return await answered(held, "phone_app", method, action="install", paths=["app.ipa"])


async def test_an_ipa_is_installed_as_its_card_said_then_stopped_and_uninstalled(shared, phone):
    files = app() | {"Assets.car": os.urandom(2_500_000)}
    async with task(shared) as held:
        card, result = await install(held, zipped(files))

        assert card["action"] == f"Install {JOTTER}"
        for fact in ('"Jotter"', "1.2 (3)", fingerprint(DEVELOPER), "Signed by", '"app.ipa"'):
            assert fact in card["text"]
        assert "work profile" not in card["text"]
        assert result.startswith(f'settled allowed once · Installed "Jotter" ({JOTTER})')
        assert phone.screen.apps[JOTTER].files == files

        listed = await held.call("phone_apps")
        assert JOTTER in listed
        assert not any(each in listed for each in ("springboard", "xctrunner"))
        assert "Jotter, version 3" in await held.call("phone_launch", app="Jotter")
        assert (await held.call("phone_app", action="stop", app="Jotter")).startswith("settled")
        assert phone.pid(JOTTER) is None

        _, result = await answered(held, "phone_app", action="uninstall", app="Jotter")
        assert "Uninstalled" in result
        assert JOTTER not in phone.screen.apps
        assert (await held.call("phone_launch", app="Jotter")).startswith("not_found")


async def test_a_folder_updates_the_app(shared, phone):
    files = app(CFBundleVersion="4") | {f"Images/{number}.png": b"x" for number in range(50)}
    async with task(shared) as held:
        await install(held, ipa())
        for path, data in files.items():
            await held.upload(f"build/Jotter.app/{path}", data)

        given = {"action": "install", "paths": ["build/Jotter.app/"]}
        card, result = await answered(held, "phone_app", **given)

        assert card["action"] == f"Update {JOTTER}"
        assert "And 3 more files." in card["text"]
        assert '"1.2 (4)"' in result
        assert phone.screen.apps[JOTTER].files == files


async def test_nothing_is_sent_that_is_unsigned_protected_or_denied(shared, phone):
    copies = phone.lockdown.started.count("com.apple.afc")
    async with task(shared) as held:
        for data, status in (
            (b"not an app", "invalid_arguments"),
            (ipa(executable(None)), "invalid_arguments"),
            (ipa(CFBundleIdentifier="com.apple.jotter"), "blocked_by_policy"),
            (ipa(CFBundleIdentifier=phone.runner.bundle_id), "blocked_by_policy"),
        ):
            await held.upload("app.ipa", data)
            result = await held.call("phone_app", action="install", paths=["app.ipa"])
            assert result.startswith(status), result
        for name in ("Settings", phone.runner.bundle_id):
            for action in ("stop", "uninstall"):
                result = await held.call("phone_app", action=action, app=name)
                assert result.startswith("blocked_by_policy"), result
        _, result = await install(held, ipa(), "approvals.deny")
        assert "denied" in result

    assert phone.lockdown.started.count("com.apple.afc") == copies


async def test_a_failed_install_is_named_and_leaves_no_copy(shared, phone):
    installer = phone.installer
    damaged = zipped(app() | {"data": b"whole"}, compression=ZIP_STORED).replace(b"whole", b"w0ole")

    async def fails(data, status, words):
        _, result = await install(held, data)
        assert result.startswith(status), result
        assert words in result
        assert (installer.media.files, JOTTER in phone.screen.apps) == ({}, False)

    async with task(shared) as held:
        await fails(damaged, "invalid_arguments", "damaged")
        await fails(ipa(MinimumOSVersion="99.0"), "unsupported", "newer iOS")
        await fails(ipa(CFBundleIdentifier=DINELY), "invalid_arguments", "installed app's team")
        installer.forgetful = True
        await fails(ipa(), "uncertain", "does not list this build")
        _, result = await answered(held, "phone_app", action="uninstall", app="Dinely")
        assert result.startswith("uncertain"), result
        installer.refusal = "ApplicationVerificationFailed"
        await fails(ipa(), "invalid_arguments", "profile that lists this iPhone")
        installer.media.full = True
        await fails(ipa(), "device_needs_setup", "free some storage")


async def test_a_copy_that_is_cut_off_installs_nothing_and_is_removed_later(
    shared, phone, monkeypatch
):
    answer = Afc._answer

    def until_a_file_is_there(afc, *request):
        if phone.installer.media.files:
            monkeypatch.undo()
            phone.unplug()
        return answer(afc, *request)

    monkeypatch.setattr(Afc, "_answer", until_a_file_is_there)
    async with task(shared) as held:
        _, result = await install(held, ipa())
        assert result.startswith("device_offline"), result
        assert phone.installer.media.files

        phone.plug()

        await until_true(lambda: not phone.installer.media.files)
        await held.gateway.phones_are("ready")
        assert JOTTER not in phone.screen.apps


async def test_an_agent_learns_where_to_put_an_app_though_nothing_syncs(shared):
    async with task(shared) as held:
        await held.upload("app.ipa", ipa())

        result = await held.call("phone_files")

    assert result.startswith("unsupported")
    for words in ('"app.ipa"', "pinky phone upload", "phone_app to install"):
        assert words in result


async def test_a_development_builds_log_and_crashes_are_its_own(shared, phone):
    async def logged(words, **arguments):
        while words not in (result := await held.call("phone_logs", app="Jotter", **arguments)):
            assert result.startswith("settled"), result
        return result

    async with task(shared) as held:
        await install(held, ipa())
        await until_true(lambda: phone.logs.listeners)
        phone.logs.write(DINELY, "Cart", "Another app's")
        phone.logs.write_as("/var/containers/Other/Jotter.app/Jotter", 7, "Sync", "A namesake's")
        phone.logs.write(JOTTER, "Sync", "Began")
        phone.logs.write(JOTTER, "Sync", "Timed out", "error")

        heading, *lines = (await logged("Timed out")).splitlines()
        assert "the phone keeps no log" in heading
        assert [line.partition(" ")[2] for line in lines] == [
            'I "Sync: Began"',
            'E "Sync: Timed out"',
        ]
        assert "Began" not in await logged("Timed out", level="error")

        phone.logs.crash(DINELY, "Another app's")
        phone.logs.crash(JOTTER, "An old one", ago=7200)
        phone.logs.crash(JOTTER, "Index out of range")
        crashes = await logged("Index out of range", kind="crashes")
        assert "crashes: 2" in crashes
        assert "Exception: EXC_CRASH (SIGABRT)" in crashes
        assert "crashes: 1" in await logged("Index out", kind="crashes", since="1h")


async def test_another_apps_log_is_heard_only_once_allowed_and_dropped_with_the_task(shared, phone):
    for _ in range(2):
        async with task(shared) as held:
            assert (await held.call("phone_logs", app="Settings")).startswith("blocked_by_policy")
            assert not phone.logs.listeners

            _, result = await answered(held, "phone_logs", app="Dinely")
            assert "lines: 0" in result
            phone.logs.write(DINELY, "Cart", "No items")
            while "No items" not in (result := await held.call("phone_logs", app="Dinely")):
                assert result.startswith("settled"), result


async def test_the_card_and_the_agent_get_the_phones_facts(shared, phone):
    async with task(shared) as held:
        assert (await held.call("phone_device")).splitlines() == [
            'settled model: "iPhone 14" · system: "iOS 26.6"',
            "battery: 87%, charging · storage: 61.4 GB free of 120.1 GB",
            "rotation: portrait · appearance: light · location: not simulated",
            "backend: webdriveragent · CoreDevice needs iOS 27.",
        ]
        card = await held.gateway.owner.call("phones.details", device=phone.udid)

    assert (card["model"], card["system"], card["connection"]) == ("iPhone 14", "iOS 26.6", "usb")
    assert card["battery"] == {"level": 87, "charging": True}
