"""`phone_app`, from the agent to the simulated phone."""

import hashlib

import pytest

from tests.support.apks import V2, V3, apk, naming, unsigned
from tests.support.folders import answered, holding, local_files, until_true

pytestmark = [pytest.mark.aio, pytest.mark.usefixtures("brief_settling")]
NOTES = "com.example.notes"
INSTALL = {"action": "install", "paths": ["app.apk"]}


def staged(phone):
    return [path for path in phone.files if "pinky-app-" in path]


def changes(phone):
    verbs = {"install", "uninstall", "force-stop"}
    return [command for command in phone.commands if verbs & set(command[1:2])]


async def installing(held, data, method="approvals.allow", **how):
    await held.upload("app.apk", data)
    return await answered(held, "phone_app", method, **how, **INSTALL)


async def unasked(held, data):
    await held.upload("app.apk", data)
    return await held.call("phone_app", **INSTALL)


async def test_an_app_is_installed_as_its_card_said_then_stopped_and_uninstalled(gateway, phone):
    async with holding(gateway) as held:
        base, split = apk(version=3), apk(version=3, split="config.de")
        await held.upload("app.apk", base)
        await held.upload("de.apk", split)

        async def swap():
            await held.upload("app.apk", apk(id="com.example.other"))
            next(gateway.home.files.glob("*/de.apk")).write_bytes(b"changed in place")

        both = {"action": "install", "paths": ["de.apk", "app.apk"]}
        card, result = await answered(held, "phone_app", meanwhile=swap, **both)

        assert (card["rule"], card["action"]) == (
            "Installing from the computer",
            f"Install {NOTES}",
        )
        for fact in ('"Notes"', "3.0 (3)", hashlib.sha256(b"ours").hexdigest(), '"de.apk"'):
            assert fact in card["text"]
        assert result.startswith(f'settled allowed once · Installed "Notes" ({NOTES})')
        assert [each.contents for each in phone.screen.apps[NOTES].apks] == [base, split]
        assert changes(phone)[0][:6] == ("pm", "install", "-r", "-t", "--pkg", NOTES)
        assert (staged(phone), len(local_files(gateway))) == ([], 2)

        assert "Notes, version 3" in await held.call("phone_launch", app="Notes")
        assert (await held.call("phone_app", action="stop", app="Notes")).startswith("settled")
        assert phone.foreground != NOTES

        remove = {"action": "uninstall", "app": NOTES}
        _, result = await answered(held, "phone_app", "approvals.deny", **remove)
        assert (result.split()[0], NOTES in phone.screen.apps) == ("approval_denied", True)
        _, result = await answered(held, "phone_app", **remove)
        assert (result.split()[0], NOTES in phone.screen.apps) == ("settled", False)
        assert (await held.call("phone_app", **remove)).startswith("not_found")


async def test_a_user_closed_to_the_shell_does_not_hide_the_phones_apps(gateway, phone):
    phone.faults.secure_folder = True
    async with holding(gateway) as held:
        _, result = await installing(held, apk())
        assert result.startswith("settled")
        result = await held.call("phone_app", action="stop", app="com.android.shell")
        assert result.startswith("blocked_by_policy")


async def test_android_8_installs_without_the_option_that_it_lacks(unstarted, phone):
    phone.properties["ro.build.version.sdk"] = "27"
    async with holding(await unstarted.start()) as held:
        _, result = await installing(held, apk())
    assert (result.split()[0], NOTES in phone.screen.apps) == ("settled", True)


async def test_always_allow_covers_one_app_from_one_signer(gateway, phone):
    async with holding(gateway) as held:
        await installing(held, apk(), lift="always")

        assert "No approval needed" in await unasked(held, apk(version=2))
        for other in (
            apk(b"theirs", version=3),
            naming(unsigned(version=3), {V2: b"ours", V3: b"theirs"}),
            apk(id="com.example.other", label="Other"),
        ):
            _, result = await installing(held, other, "approvals.deny")
            assert result.startswith("approval_denied")
        assert (len(changes(phone)), phone.screen.apps[NOTES].apks[0].version) == (2, 2)


async def test_androids_refusals_are_named_with_their_fix(gateway, phone):
    async with holding(gateway) as held:
        await installing(held, apk(version=2), lift="task")

        older = await unasked(held, apk(version=1))
        assert older.startswith(
            "invalid_arguments Android refused with INSTALL_FAILED_VERSION_DOWN"
        )
        assert "higher versionCode" in older
        assert (await unasked(held, apk(version=2, min_sdk=99))).startswith("unsupported Android")
        phone.companion.faults.install_restricted.arm(1)
        restricted = await unasked(held, apk(version=2))
        assert (restricted.split()[0], "via USB" in restricted) == ("device_needs_setup", True)
        card, result = await installing(held, apk(b"theirs", version=2))
        assert (card["action"], "UPDATE_INCOMPATIBLE" in result) == (f"Update {NOTES}", True)
        assert staged(phone) == []


async def test_protected_apps_are_never_touched(gateway, phone):
    phone.companion.install_foreign()
    async with holding(gateway) as held:
        for manifest in (
            {"id": "app.pinky.companion"},
            {"label": "Pinky companion"},
            {"id": "com.android.shell"},
            {"id": phone.northbank.package},
            {"id": "com.x8bit.bitwarden"},
            {"label": "Acme Bank"},
        ):
            assert (await unasked(held, apk(**manifest))).startswith("blocked_by_policy"), manifest
        for action in ("uninstall", "stop"):
            for app in ("Settings", "Northbank", "app.pinky.companion", "com.android.shell"):
                result = await held.call("phone_app", action=action, app=app)
                assert result.startswith("blocked_by_policy"), (action, app)
    assert changes(phone) == []


async def test_stopping_an_app_never_turns_off_a_screen_reader_or_a_keyboard(gateway, phone):
    phone.settings["secure"]["enabled_accessibility_services"] = (
        f"org.example.other/.Reader:{phone.dinely.package}/.Reader"
    )
    phone.settings["secure"]["default_input_method"] = f"{phone.chatter.package}/.Keyboard"
    async with holding(gateway) as held:
        for app, role in (("Dinely", "accessibility service"), ("Chatter", "keyboard")):
            result = await held.call("phone_app", action="stop", app=app)
            assert (result.split()[0], role in result) == ("unsupported", True)
    assert changes(phone) == []


async def test_a_label_shuts_an_app_out_but_never_lets_one_in(unstarted, phone):
    unstarted.home.path.mkdir()
    rules = "version: 1\npreset: payments\nblocked_apps: [Encore]\nrules: []\n"
    (unstarted.home.path / "rules.yaml").write_text(rules)
    gateway = await unstarted.start()
    async with holding(gateway, "Dinely,Notes,Encore") as held:
        for manifest, status in (
            ({"label": "Encore"}, "blocked_by_policy"),
            ({"id": phone.encore.package}, "blocked_by_policy"),
            ({"id": "com.example.other", "label": "Other"}, "scope_denied"),
            ({"id": "com.example.other", "label": "Dinely"}, "scope_denied"),
            ({"id": "com.example.other", "label": phone.dinely.package}, "scope_denied"),
            ({"id": phone.chatter.package}, "scope_denied"),
        ):
            assert (await unasked(held, apk(**manifest))).split()[0] == status, manifest
        for app, status in (("Encore", "blocked_by_policy"), ("Chatter", "scope_denied")):
            assert (await held.call("phone_app", action="stop", app=app)).split()[0] == status
    assert changes(phone) == []


async def test_what_cannot_be_installed_is_refused_without_asking(gateway, phone):
    async with holding(gateway) as held:
        await held.upload("app.ipa", b"for an iPhone")
        await held.upload("app.apk", apk())
        await held.upload("short.apk", apk()[:-40])
        for arguments, status in (
            ({"paths": ["app.ipa"]}, "unsupported"),
            ({"paths": ["short.apk"]}, "invalid_arguments"),
            ({"paths": ["missing.apk"]}, "not_found"),
            ({"paths": ["app.apk", "../../rules.yaml"]}, "invalid_arguments"),
            ({"paths": [str(gateway.home.authority)]}, "invalid_arguments"),
            ({"paths": ["app.apk"], "app": "Dinely"}, "invalid_arguments"),
            ({}, "invalid_arguments"),
            ({"action": "stop"}, "invalid_arguments"),
            ({"action": "uninstall", "app": "Dinely", "paths": ["app.apk"]}, "invalid_arguments"),
        ):
            result = await held.call("phone_app", **{"action": "install", **arguments})
            assert result.split()[0] == status, arguments
    assert (changes(phone), len(local_files(gateway))) == ([], 3)


async def test_stop_ends_an_install_and_takes_its_file_off_the_phone(gateway, phone):
    phone.faults.hang.arm("pm install")
    async with holding(gateway) as held:
        await held.upload("app.apk", apk())
        call = held.begin("phone_app", **INSTALL)
        await gateway.owner.call("approvals.allow", id=(await gateway.owner.card())["id"])
        await until_true(lambda: changes(phone))
        assert staged(phone)

        await gateway.owner.call("tasks.stop_all")

        assert (await call).split()[0] in ("stopped", "uncertain")
        await until_true(lambda: not staged(phone) and len(local_files(gateway)) == 1)


async def test_an_install_cut_off_is_uncertain_and_its_file_goes_when_the_phone_is_back(
    gateway, phone
):
    phone.faults.hang.arm("pm install")
    async with holding(gateway) as held:
        await held.upload("app.apk", apk())
        call = held.begin("phone_app", **INSTALL)
        await gateway.owner.call("approvals.allow", id=(await gateway.owner.card())["id"])
        await until_true(lambda: changes(phone))
        phone.unplug()
        assert (await call).startswith("uncertain")
        assert staged(phone)

        phone.plug()

        await until_true(lambda: not staged(phone))
