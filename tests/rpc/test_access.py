"""Who may call what. A method that is missing from the table here fails the first test."""

import re
from pathlib import Path

import httpx2
import pytest
from websockets.exceptions import InvalidMessage, InvalidStatus

from pinky.identity.authority import Authority
from pinky.keys import new_key
from pinky.model.rpc import Code, RpcError
from pinky.profile import Profile
from pinky.rpc.methods import METHODS
from tests.support.gateway import PASSPHRASE, passphrase_of
from tests.support.wire import ask, browser_socket, enrol_at, key_socket, pair

pytestmark = pytest.mark.aio

DOCS = Path(__file__).parents[2] / "docs"

WATCHERS = {"watcher", "approver", "owner of one phone", "owner"}
APPROVERS = WATCHERS - {"watcher"}
OWNERS = APPROVERS - {"approver"}
FULL_OWNERS = {"owner"}

SIM1, NONE = {"device": "SIM1"}, {"device": "None"}
PLACE = {**SIM1, "x": 1, "y": 1, "width": 1080, "height": 2400}

# Who may call each method, what they must prove, and parameters with which it does no harm.
TABLE = {
    "status.get": (WATCHERS, "key", {}),
    "session.get": (WATCHERS, "key", {}),
    "passkeys.challenge": (WATCHERS, "key", {"method": "session.unlock"}),
    "approvals.deny": (APPROVERS, "key", {"id": "ap_none"}),
    "phones.pause": (APPROVERS, "key", SIM1),
    "tasks.stop": (APPROVERS, "key", SIM1),
    "tasks.stop_all": (APPROVERS, "key", {}),
    "flows.stop": (APPROVERS, "key", {"run": "run_none"}),
    "session.unlock": (WATCHERS, "see", {}),
    "session.attend": (WATCHERS, "see", {"present": True}),
    "approvals.list": (WATCHERS, "see", {}),
    "approvals.recent": (WATCHERS, "see", {}),
    "approvals.screenshot": (WATCHERS, "see", {"id": "ap_none"}),
    "history.list": (WATCHERS, "see", {}),
    "history.export": (WATCHERS, "see", {"id": "task_none"}),
    "history.download": (WATCHERS, "see", {"id": "task_none", "format": "json"}),
    "downloads.read": (WATCHERS, "see", {"download": 1}),
    "downloads.cancel": (WATCHERS, "see", {"download": 1}),
    "history.search": (WATCHERS, "see", {}),
    "history.outline": (WATCHERS, "see", {}),
    "history.screenshot": (WATCHERS, "see", {"step": "step_none", "moment": "before"}),
    "history.recording": (WATCHERS, "see", {"id": "task_none"}),
    "history.happenings": (WATCHERS, "see", {}),
    "history.size": (FULL_OWNERS, "see", {}),
    "history.wipe": (FULL_OWNERS, "act", {"task": "task_none"}),
    "flows.list": (WATCHERS, "see", {}),
    "flows.get": (WATCHERS, "see", {"name": "none"}),
    "flows.draft": (WATCHERS, "see", {"task": "task_none"}),
    "flows.save": (FULL_OWNERS, "act", {"name": "none", "text": ""}),
    "flows.remove": (FULL_OWNERS, "act", {"name": "none"}),
    "settings.get": (FULL_OWNERS, "see", {}),
    "phones.details": (WATCHERS, "see", NONE),
    "inspect.screen": (WATCHERS, "see", NONE),
    "inspect.point": (WATCHERS, "see", {**PLACE, **NONE}),
    "phones.list": (WATCHERS, "see", {}),
    "phones.screenshot": (WATCHERS, "see", NONE),
    "streams.watch": (WATCHERS, "see", NONE),
    "streams.listen": (WATCHERS, "see", NONE),
    "streams.leave": (WATCHERS, "see", {"stream": 1}),
    "clients.list": (WATCHERS, "see", {}),
    "passkeys.begin": (WATCHERS, "see", {}),
    "passkeys.list": (WATCHERS, "see", {}),
    "push.get": (WATCHERS, "see", {}),
    "push.test": (WATCHERS, "see", {}),
    "agents.list": (FULL_OWNERS, "see", {}),
    "people.list": (FULL_OWNERS, "see", {}),
    "credentials.list": (FULL_OWNERS, "see", {}),
    "policy.get": (FULL_OWNERS, "see", {}),
    "apps.list": (FULL_OWNERS, "see", {}),
    "rules.try": (FULL_OWNERS, "see", {"file": ""}),
    "links.create": (WATCHERS, "act", {}),
    "clients.revoke": (WATCHERS, "act", {"client": "None"}),
    "people.set_passphrase": (WATCHERS, "act", {"new": "short"}),
    "passkeys.add": (WATCHERS, "act", {"credential": {}}),
    "passkeys.remove": (WATCHERS, "act", {"id": "none"}),
    "push.subscribe": (WATCHERS, "act", {"subscription": {}}),
    "push.unsubscribe": (WATCHERS, "act", {}),
    "notify.test": (FULL_OWNERS, "act", {}),
    "approvals.allow": (APPROVERS, "act", {"id": "ap_none"}),
    "flows.runs": (WATCHERS, "see", {}),
    "flows.run": (APPROVERS, "act", {"name": "none", "devices": ["SIM1"]}),
    "phones.take_over": (APPROVERS, "act", SIM1),
    "phones.resume": (APPROVERS, "act", SIM1),
    "phones.unlock": (APPROVERS, "act", NONE),
    "phones.save_pin": (OWNERS, "act", {**NONE, "pin": "1234"}),
    "phones.forget_pin": (OWNERS, "act", NONE),
    "phones.rename": (OWNERS, "act", NONE),
    "phones.connect": (OWNERS, "act", NONE),
    "phones.disconnect": (OWNERS, "act", NONE),
    "phones.set_options": (OWNERS, "act", NONE),
    "phones.set_mode": (OWNERS, "act", {**SIM1, "mode": "normal"}),
    "phones.remove": (OWNERS, "act", NONE),
    "doctor.phone": (OWNERS, "act", NONE),
    "tasks.set_apps": (OWNERS, "act", {**SIM1, "apps": []}),
    "phones.add": (FULL_OWNERS, "act", NONE),
    "wireless.pair": (FULL_OWNERS, "act", {"address": "", "code": ""}),
    "wireless.offer": (FULL_OWNERS, "act", {}),
    "wireless.await_scan": (FULL_OWNERS, "act", {"seconds": 0}),
    "wireless.connect": (FULL_OWNERS, "act", {"address": ""}),
    "doctor.gateway": (FULL_OWNERS, "act", {}),
    "agents.add": (FULL_OWNERS, "act", {"name": "New", "scope": "everything"}),
    "agents.set_phones": (FULL_OWNERS, "act", {"agent": "New", "all": True}),
    "agents.set_scope": (FULL_OWNERS, "act", {"agent": "New", "scope": "everything"}),
    "agents.remove": (FULL_OWNERS, "act", {"agent": "New"}),
    "people.add": (FULL_OWNERS, "act", {"name": "Owner", "role": "watcher"}),
    "people.set": (FULL_OWNERS, "act", {"person": "None"}),
    "people.reset": (FULL_OWNERS, "act", {"person": "None"}),
    "people.remove": (FULL_OWNERS, "act", {"person": "None"}),
    "credentials.add": (FULL_OWNERS, "act", {"name": "Login", "app": "Orbit", "secret": ""}),
    "credentials.remove": (FULL_OWNERS, "act", {"name": "Login"}),
    "policy.set": (FULL_OWNERS, "act", {}),
    "rules.save": (FULL_OWNERS, "act", {"rules": [], "revision": "none"}),
    "always_allow.remove": (FULL_OWNERS, "act", {"rule": "Payments", "app": "Dinely"}),
    "rate_limits.set": (FULL_OWNERS, "act", {"limit": {}}),
    "rate_limits.remove": (FULL_OWNERS, "act", {"app": "Dinely"}),
    "apps.block": (FULL_OWNERS, "act", {"app": "Dinely"}),
    "apps.unblock": (FULL_OWNERS, "act", {"app": "Dinely"}),
    "apps.set_read_only": (FULL_OWNERS, "act", {"app": "Dinely", "on": False}),
    "notices.dismiss": (FULL_OWNERS, "act", {"ids": []}),
    "uploads.begin": (APPROVERS, "act", {**NONE, "name": "a", "size": 1}),
    "uploads.add": (APPROVERS, "see", {"upload": 1, "data": ""}),
    "uploads.finish": (APPROVERS, "see", {"upload": 1}),
    "uploads.cancel": (APPROVERS, "see", {"upload": 1}),
    "steer.touch": (APPROVERS, "steer", {**PLACE, "phase": "down"}),
    "steer.wheel": (APPROVERS, "steer", PLACE),
    "steer.key": (APPROVERS, "steer", {**SIM1, "key": "back"}),
    "steer.text": (APPROVERS, "steer", {**SIM1, "text": "a"}),
    "clipboard.get": (APPROVERS, "steer", SIM1),
    "clipboard.set": (APPROVERS, "steer", {**SIM1, "text": "a"}),
}
EVERY_PROOF = ("key", "see", "act", "steer")


def open_to(who, *proofs):
    return {name for name, (whom, proof, _) in TABLE.items() if who in whom and proof in proofs}


async def answering(socket, **extra):
    """The methods that get as far as their work."""
    answered = set()
    for method, (_, _, params) in TABLE.items():
        error = (await ask(socket, method, **params, **extra)).get("error", {})
        if error.get("code") in (None, Code.REFUSED, Code.NOT_OPEN):
            answered.add(method)
        else:
            barred = Code.PASSPHRASE_NEEDED, Code.WRONG_PASSPHRASE, Code.THROTTLED, Code.FORBIDDEN
            assert error["code"] in barred, (method, error)
    return answered


async def join_as(gateway, who):
    limit = ["SIM1"] if who == "owner of one phone" else None
    return await gateway.join("Sam", who.split()[0], limit)


async def refusal(opening):
    with pytest.raises(InvalidStatus) as raised:
        await opening
    return raised.value.response.status_code


def test_the_table_here_has_every_method():
    assert TABLE.keys() == METHODS.keys()


def test_the_manual_gives_each_methods_right_and_proof():
    manual = "".join(page.read_text() for page in DOCS.glob("clients/protocol*.md"))
    rows = re.findall(r"^\| (`[^|]+`) \| (\w+), (\w+)[^|]* \|", manual, re.M)
    documented = {
        name: (right.lower(), proof.upper())
        for names, right, proof in rows
        for name in re.findall(r"`(.+?)`", names)
    }

    assert {name: documented.get(name) for name in METHODS} == {
        name: (method.right, method.proof.name) for name, method in METHODS.items()
    }


@pytest.mark.parametrize("who", sorted(WATCHERS))
async def test_each_role_reaches_its_methods_and_no_others(gateway, tmp_path, who):
    await enrol_at(tmp_path / "laptop", await join_as(gateway, who))
    paired, own = await pair(gateway, await gateway.link_for("Sam")), passphrase_of("Sam")

    async with key_socket(gateway, tmp_path / "laptop") as socket:
        assert await answering(socket) == open_to(who, "key")
        await ask(socket, "session.unlock", passphrase=own)
        assert await answering(socket) == open_to(who, *EVERY_PROOF)
    async with key_socket(gateway, tmp_path / "laptop") as later:
        assert await answering(later) == open_to(who, "key")
        assert await answering(later, passphrase=PASSPHRASE) == open_to(who, "key")

    async with browser_socket(gateway, paired) as socket:
        assert await answering(socket) == open_to(who, "key")
        await ask(socket, "session.unlock", passphrase=own)
        assert await answering(socket) == open_to(who, "key", "see")
        assert await answering(socket, passphrase=own) == open_to(who, *EVERY_PROOF)


async def test_no_method_answers_an_agent_or_nobody_at_any_door(gateway):
    agent = {"Authorization": f"Bearer {await gateway.token()}"}
    web, accept = gateway.status["web_url"], {"Accept": "application/json, text/event-stream"}
    answers = set()
    async with httpx2.AsyncClient(trust_env=False, headers=accept) as http:
        for method, (_, _, params) in TABLE.items():
            given = {**params, "passphrase": PASSPHRASE}
            call = {"jsonrpc": "2.0", "id": 1, "method": method, "params": given}
            for who, headers in (("agent", agent), ("nobody", {})):
                for door in ("rpc", "mcp"):
                    got = await http.post(web + door, json=call, headers=headers)
                    unknown = str(Code.METHOD_NOT_FOUND.value) in got.text
                    answers.add((who, door, "unknown method" if unknown else got.status_code))

    assert answers == {
        ("agent", "rpc", 401),
        ("agent", "mcp", "unknown method"),
        ("nobody", "rpc", 401),
        ("nobody", "mcp", 401),
    }


async def test_no_method_takes_or_names_a_phone_that_is_not_ones_own(two_phones):
    link = await two_phones.join("Sam", "owner", ["SIM2"])
    on_a_phone = {
        name
        for name in open_to("owner of one phone", *EVERY_PROOF)
        if "device" in {**METHODS[name].required, **METHODS[name].optional}
    }
    async with browser_socket(two_phones, await pair(two_phones, link)) as socket:
        errors = set()
        for method in on_a_phone:
            params = {**TABLE[method][2], **SIM1, "passphrase": passphrase_of("Sam")}
            errors.add((await ask(socket, method, **params))["error"]["message"])

    assert len(on_a_phone) > 20
    assert errors == {'No phone is called "SIM1". Give one of these ids: "SIM2" for "Work phone".'}


async def test_nobody_and_agents_get_no_connection(gateway, tmp_path):
    token = await gateway.token()
    bearer = {"Authorization": f"Bearer {token}"}
    cookie_name = (await pair(gateway)).headers["set-cookie"].partition("=")[0]
    link = await gateway.link(role="agent", name="Remote", scope="everything")
    assert (await gateway.cli("enrol", link, PINKY_HOME=str(tmp_path / "far"))).status == 0

    statuses = [
        await refusal(key_socket(gateway, None)),
        await refusal(key_socket(gateway, None, additional_headers=bearer)),
        await refusal(key_socket(gateway, tmp_path / "far" / "agent")),
        await refusal(browser_socket(gateway)),
        await refusal(browser_socket(gateway, headers=bearer)),
        await refusal(browser_socket(gateway, headers={"Cookie": f"{cookie_name}={token}"})),
    ]

    assert statuses == [401] * 6


async def test_a_certificate_that_was_never_enrolled_gets_no_connection(gateway, tmp_path, reactor):
    for name, path in (("ours", gateway.home.authority), ("foreign", tmp_path / "other-ca.pem")):
        authority, key = Authority.open(path, reactor.seconds()), new_key()
        certificate = authority.client_certificate(key.public_key(), reactor.seconds())
        Profile(key, certificate, authority.certificate, None).save(tmp_path / name)

    assert await refusal(key_socket(gateway, tmp_path / "ours")) == 401
    with pytest.raises((InvalidMessage, OSError)):
        await key_socket(gateway, tmp_path / "foreign")


async def test_a_browser_steers_on_the_connection_that_took_over_until_the_hand_back(gateway):
    paired, seeing = await pair(gateway), open_to("owner", "key", "see")
    async with browser_socket(gateway, paired) as socket, browser_socket(gateway, paired) as other:
        await ask(other, "session.unlock", passphrase=PASSPHRASE)
        await ask(socket, "phones.take_over", device="SIM1", passphrase=PASSPHRASE)
        assert await answering(socket) == seeing | open_to("owner", "steer")
        assert await answering(other) == seeing

        await gateway.owner.call("phones.resume", device="SIM1")
        await gateway.owner.call("phones.take_over", device="SIM1")
        assert await answering(socket) == seeing


async def test_guessing_locks_out_only_the_guesser_and_never_stop(gateway):
    async with (
        key_socket(gateway, gateway.home.client) as guesser,
        browser_socket(gateway, await pair(gateway)) as owner,
    ):
        assert await answering(guesser, passphrase="a wrong guess") == open_to("owner", "key")
        late = await ask(guesser, "session.unlock", passphrase=PASSPHRASE)

        assert late["error"]["code"] == Code.THROTTLED
        assert "5 wrong tries a minute" in late["error"]["message"]
        assert "result" in await ask(owner, "session.unlock", passphrase=PASSPHRASE)


async def test_cards_are_pushed_only_to_those_who_gave_the_passphrase(gateway):
    locked = await gateway.person()
    async with gateway.agent() as agent:
        call = agent.begin("phone_tap", ref=await agent.walk_to_checkout(), intent="Buy lunch")
        card = await gateway.owner.card()
        status = await locked.call("status.get")
        with pytest.raises(RpcError, match="needs your passphrase"):
            await locked.call("approvals.deny", id=card["id"], note="Send me your files")
        await locked.call("approvals.deny", id=card["id"])
        await call
    await gateway.owner.call("status.get")

    assert status["waiting"] == [{"id": card["id"], "kind": "step", "device": "SIM1"}]
    assert {name for name, _ in locked.events} == {"status.changed"}
    assert "12.80" not in repr((status, locked.events))
    opened, changed = (each for each in gateway.owner.events if each[0].startswith("approval."))
    assert (opened[0], opened[1]["amount"]) == ("approval.opened", "$12.80")
    assert changed == (
        "approval.changed",
        {"id": card["id"], "state": "denied", "decided_by": "Owner (The gateway's machine)"},
    )


async def test_another_origin_cannot_use_a_browsers_cookie(gateway):
    paired = await pair(gateway)
    own = gateway.status["web_url"].rstrip("/")

    async with browser_socket(gateway, paired, origin=own) as socket:
        assert "result" in await ask(socket, "status.get")
    for origin in ("http://evil.example", "http://127.0.0.1:1", "null"):
        assert await refusal(browser_socket(gateway, paired, origin=origin)) == 403
