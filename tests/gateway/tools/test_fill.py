"""Saved credentials, from the person's command to the phone's field and every later screen."""

import asyncio
import base64
import os
from io import BytesIO

import pytest
from PIL import Image
from twisted.logger import formatEvent, globalLogPublisher

from pinky.model.rpc import RpcError
from pinky.simulator.apps.orbit import Orbit
from pinky.simulator.ui.state import TextField
from tests.support.gateway import PASSPHRASE, SCRIPTS
from tests.support.loop import wait_aio

pytestmark = pytest.mark.aio

SECRET = Orbit.PASSWORD


@pytest.fixture
def gateway(unstarted, tmp_path):
    (key := tmp_path / "key").write_text("a key file that is long enough to be one: 0123456789")
    gateway = wait_aio(unstarted.start(f"--secrets-key-file={key}"))
    wait_aio(save(gateway, "Login", "Orbit"))
    return gateway


@pytest.fixture
def logged():
    lines = []
    observer = lambda event: lines.append(formatEvent(event))  # noqa: E731
    globalLogPublisher.addObserver(observer)
    yield lines
    globalLogPublisher.removeObserver(observer)


async def save(gateway, name, app, secret=SECRET, **more):
    return await gateway.owner.call("credentials.add", name=name, app=app, secret=secret, **more)


async def fill(gateway, agent, answer="allow", meanwhile=None, **arguments):
    """Return the result and the card."""
    call = agent.begin("phone_fill", **{"name": "login", **arguments})
    card = await gateway.owner.card()
    if meanwhile:
        await meanwhile()
    await gateway.owner.call(f"approvals.{answer}", id=card["id"])
    return await call, card


async def test_one_card_fills_the_field_and_the_secret_is_nowhere_else(gateway, phone, logged):
    phone.orbit.password.insert("left over")
    async with gateway.agent() as agent:
        await agent.open("Orbit")
        result, card = await fill(gateway, agent, ref=agent.ref("Password"))
        assert phone.orbit.password.text == SECRET
        again, _ = await fill(gateway, agent)
        steps = await gateway.owner.steps()

    assert phone.orbit.password.text == SECRET
    assert phone.activations("Sign in") == 0
    for each in (result, again):
        assert each.startswith("settled allowed once")
        assert 'filled: "login", and not submitted' in each
    assert (card["rule"], card["action"]) == ("Saved credentials", "Fill in “Login”")
    assert (card["choices"], bool(card["target"])) == (["once"], True)
    assert "••" not in agent.transcript
    assert SECRET not in repr((agent.transcript, steps, gateway.owner.events, logged))
    for path in gateway.home.path.rglob("*"):
        assert not path.is_file() or SECRET.encode() not in path.read_bytes(), path


async def test_only_the_app_in_front_has_names_and_only_its_secret_fields_take_them(gateway, phone):
    await save(gateway, "Dinely card", "com.dinely.app")
    async with gateway.agent() as agent:
        await agent.open("Orbit")
        assert await agent.call("phone_fill") == 'settled Saved for "Orbit": "Login"'
        password = agent.ref("Password")
        other = await agent.call("phone_fill", name="Dinely card", ref=password)
        unknown = await agent.call("phone_fill", name="Nonsense", ref=password)
        assert other.replace("Dinely card", "Nonsense") == unknown
        assert unknown.startswith("not_found")
        assert "No input has the focus" in await agent.call("phone_fill", name="Login")
        for label in ("Email", 'Sign in"'):
            refused = await agent.call("phone_fill", name="Login", ref=agent.ref(label))
            assert refused.startswith("blocked_by_policy rule: Saved credentials")

        await gateway.owner.call("policy.set", mode="read-only")
        assert "Read-only" in await agent.call("phone_fill", name="Login", ref=password)
        phone.open("com.northbank.mobile")
        assert (await agent.call("phone_fill")).startswith("blocked_by_policy")

    assert phone.touches == []


async def test_nothing_is_typed_after_a_no_a_change_of_screen_or_a_removal(gateway, phone):
    async def leave():
        phone.open("com.chatter.app")

    async def remove():
        await gateway.owner.call("credentials.remove", name="Login")

    async with gateway.agent() as agent:
        await agent.open("Orbit")
        ref = agent.ref("Password")
        denied, _ = await fill(gateway, agent, "deny", ref=ref)
        stale, _ = await fill(gateway, agent, meanwhile=leave, ref=ref)
        phone.open("com.orbit.app")
        removed, _ = await fill(gateway, agent, meanwhile=remove, ref=ref)

    assert [denied.split()[0], stale.split()[0]] == ["approval_denied", "stale"]
    assert "no longer saved" in removed
    assert [each.kind for each in phone.touches] == ["tap"]


async def test_a_fill_that_is_cut_off_says_only_that(gateway, phone):
    class Dropping(TextField):
        def insert(self, typed):
            super().insert(typed)
            phone.faults.drop_during_input.arm(times=1)

    phone.orbit.password = Dropping("Password", password=True)
    async with gateway.agent() as agent:
        await agent.open("Orbit")
        result, _ = await fill(gateway, agent, ref=agent.ref("Password"))

    assert result.startswith("uncertain The credential may not have been filled in.")


async def test_a_web_page_gets_only_a_credential_saved_for_that_and_the_card_warns(gateway, phone):
    field = TextField("Password", password=True)
    phone.browser.show("orbit.example", "Orbit", "Sign in", field)
    await save(gateway, "Login", "Chrome")
    async with gateway.agent() as agent:
        await agent.call("phone_connect", task="Sign in")
        ref = agent.ref("Password")
        assert "in a web page" in await agent.call("phone_fill", name="Login", ref=ref)

        await save(gateway, "Login", "Chrome", web=True)
        _, card = await fill(gateway, agent, ref=ref)

    assert card["action"] == "Fill in “Login” on a web page"
    assert "cannot tell which site's" in card["text"]
    assert field.text == SECRET


async def test_a_later_task_sees_neither_a_revealed_nor_an_echoed_value(gateway, phone):
    async with gateway.agent() as agent:
        await agent.open("Orbit")
        await fill(gateway, agent, ref=agent.ref("Password"))
        await agent.call("phone_release")
    phone.orbit.password.password, phone.orbit.password.hint = False, "Notes"

    async def picture(words):
        phone.browser.show("a.example", "A", "Hello", f"Yours is {words}")
        result = await later.client.call_tool("phone_observe", {"screenshot": True})
        later.transcript += result.content[0].text
        return Image.open(BytesIO(base64.b64decode(result.content[1].data))).tobytes()

    async with gateway.agent() as later:
        await later.call("phone_connect", task="Look")
        assert (await later.call("phone_key", key="delete")).startswith("blocked_by_policy")
        assert await picture(SECRET) == await picture(SECRET.upper()) != await picture("not set")

    assert "Yours is •" in later.transcript
    assert "horse" not in later.transcript.lower()


async def test_typing_the_right_value_looks_like_typing_a_wrong_one(gateway, phone):
    async with gateway.agent() as agent:
        await agent.open("Orbit")
        email = agent.ref("Email")
        await fill(gateway, agent, ref=agent.ref("Password"))
        phone.orbit.password.password = False

        for guess in ("correct-house", SECRET):
            result = await agent.call("phone_type", ref=email, text=guess)
            assert result.startswith("settled")
            assert (await agent.call("phone_observe")).count(guess) == 1


async def test_the_commands_save_list_and_erase_and_never_show_a_secret(gateway):
    process = await asyncio.create_subprocess_exec(
        *(SCRIPTS / "pinky", "credentials", "add", "login", "--app", "dinely"),
        env={**os.environ, **gateway.variables, "PINKY_PASSPHRASE": PASSPHRASE},
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )
    said, _ = await process.communicate(f"{SECRET}\n".encode())
    listed, as_argument = await asyncio.gather(
        gateway.cli("credentials", "list"),
        gateway.cli("credentials", "add", "Other", SECRET, "--app", "Orbit"),
    )
    with pytest.raises(RpcError, match=r"Name one: com\.dinely\.app, com\.orbit\.app"):
        await gateway.owner.call("credentials.remove", name="Login")
    await gateway.cli("credentials", "remove", "Login", "--app", "Orbit")

    assert said.startswith(b"Saved login for Dinely (com.dinely.app).")
    assert listed.out == "login  Dinely  com.dinely.app\nLogin  Orbit   com.orbit.app\n"
    assert "never an argument" in as_argument.err
    assert SECRET not in as_argument.err
    assert await gateway.owner.call("credentials.list") == [
        {"name": "login", "app_id": "com.dinely.app", "app_name": "Dinely", "web": False}
    ]
    for name, app, secret, words in (
        ("Login", "Nothing", SECRET, "No attached phone has an app"),
        ("Login", "Orbit", "two\nlines", "one line of ASCII"),
        ("Login", "Orbit", "pässword", "one line of ASCII"),
        ("Login", "Orbit", "1-2-3", "at least 4"),
        ("Login", "Orbit", "x" * 257, "at most 256"),
        (SECRET, "Orbit", SECRET, "must not hold the secret"),
    ):
        with pytest.raises(RpcError, match=words):
            await save(gateway, name, app, secret)
