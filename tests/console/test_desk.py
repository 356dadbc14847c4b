"""The console's link to a real gateway, with no window."""

import shutil

import pytest
from twisted.internet.task import Clock

from pinky.client.person import desk as desk_module
from pinky.client.person.desk import Connection, Desk, Home, Outcome, State
from pinky.client.person.desk_state import greeted
from pinky.client.person.rpc import Unreachable
from pinky.model.rpc import RpcError
from tests.support.console import with_phones
from tests.support.gateway import PASSPHRASE, Gateway, passphrase_of
from tests.support.loop import as_future, reactor, until
from tests.support.wire import enrol_at

pytestmark = pytest.mark.aio


@pytest.fixture
def sit(monkeypatch):
    """Starts a desk on a data folder."""
    monkeypatch.setattr(desk_module, "_FIRST_RETRY_SECONDS", 0.02)
    desks = []

    def start(home, passphrase=None):
        desks.append(Desk(reactor, home))
        desks[-1].start(passphrase)
        return desks[-1]

    yield start
    for desk in desks:
        desk.stop()


async def reaches(desk, connection):
    await as_future(until(lambda: desk.state.connection is connection))


async def test_it_unlocks_once_and_again_by_itself_after_a_restart(gateway, sit):
    desk = sit(gateway.home, "not the passphrase")
    await reaches(desk, Connection.LOCKED)
    assert "passphrase" in desk.state.why
    assert [each["name"] for each in desk.state.phones] == ["Pixel 9"]
    with pytest.raises(RpcError):
        await as_future(desk.unlock("nor this"))
    await as_future(desk.unlock(PASSPHRASE))
    await as_future(desk.call("people.set_passphrase", new="a newer passphrase"))
    seen = []
    desk.watch(lambda state: seen.append((state.connection, state.why)))

    await gateway.stop()
    await reaches(desk, Connection.LOST)
    with pytest.raises(Unreachable):
        await as_future(desk.call("status.get"))
    await gateway.launch(["--port=0", "--web-port=0", "--mcp-port=0", "--ocr=off"])

    await reaches(desk, Connection.OPEN)
    first = next(each for each in seen if each != (Connection.OPEN, ""))
    assert first == (Connection.LOST, "The gateway has shut down.")
    assert Connection.LOCKED not in dict(seen)
    desk.lock()
    await reaches(desk, Connection.LOCKED)


@with_phones(0)
async def test_the_passphrase_never_goes_by_itself_to_another_gateway(gateway, sit, tmp_path):
    desk = sit(Home(tmp_path / "laptop"), PASSPHRASE)
    await enrol_at(desk.home.client, await gateway.link())
    desk.start()
    await reaches(desk, Connection.OPEN)
    (tmp_path / "other").mkdir()
    adb_port = gateway.variables["ANDROID_ADB_SERVER_PORT"]
    other = await Gateway(tmp_path / "other", adb_port).start(phones=0)
    try:
        shutil.rmtree(desk.home.client)
        await enrol_at(desk.home.client, await other.link())

        desk.start()

        await reaches(desk, Connection.LOCKED)  # Although the same passphrase would open it.
        assert "another gateway" in desk.state.why
        await as_future(desk.unlock(PASSPHRASE))
        desk.start()
        await reaches(desk, Connection.OPEN)
    finally:
        await other.stop()


def test_outcomes_go_when_the_persons_phones_change():
    def me(phones):
        return {"client": {"id": "c"}, "person": {"phones": phones}}

    state = State(me=me(None), outcomes=(Outcome(values={"device": "SIM1"}, state="sent"),))

    assert greeted(state, {}, me(None)).outcomes == state.outcomes
    assert greeted(state, {}, me(["SIM2"])).outcomes == ()


async def test_it_follows_a_card_and_a_latecomer_learns_what_became_of_it(gateway, sit):
    desk = sit(gateway.home, PASSPHRASE)
    await reaches(desk, Connection.OPEN)
    desk.watch(lambda state: state.cards and 1 / 0)  # A failing view stops nothing.
    async with gateway.agent() as agent:
        paying = agent.begin("phone_tap", ref=await agent.walk_to_checkout())
        await as_future(until(lambda: desk.state.cards and desk.state.cards[0].screenshot))
        (card,) = desk.state.cards
        assert card["amount"] == "$12.80"
        await as_future(desk.allow(card.id, lift="once"))
        assert (await paying).startswith("settled")

    await as_future(until(lambda: desk.state.outcomes[0].state == "sent"))
    assert (desk.state.cards, desk.state.outcomes[0].answered_here) == ((), True)
    with pytest.raises(RpcError, match="no longer waits"):
        await as_future(desk.deny(card.id))
    late = sit(gateway.home, PASSPHRASE)
    (outcome,) = await as_future(until(lambda: late.state.outcomes))
    assert (outcome.id, outcome.state, outcome.missed) == (card.id, "sent", True)

    await as_future(late.call("history.wipe", before=1))
    assert late.state.outcomes == (outcome,)
    await gateway.owner.call("tasks.stop_all")
    late.lock()
    await reaches(late, Connection.LOCKED)
    assert late.state.outcomes == (outcome,)
    await gateway.owner.call("history.wipe")
    await as_future(until(lambda: not late.state.outcomes))


async def test_from_no_identity_through_new_rights_to_revoked(gateway, sit):
    home = Home(gateway.folder / "laptop")
    desk = sit(home)
    assert desk.state.connection is Connection.NO_IDENTITY

    await enrol_at(home.client, await gateway.join("Sam", "approver"))
    desk.start(passphrase_of("Sam"))
    await reaches(desk, Connection.OPEN)
    assert desk.state.may("answer")
    await gateway.owner.call("people.set", person="Sam", role="watcher")
    await as_future(until(lambda: desk.state.is_open and not desk.state.may("answer")))

    await gateway.owner.call("clients.revoke", client=desk.state.me["client"]["id"])
    await reaches(desk, Connection.REVOKED)
    assert desk.state.status is None
    await reaches(sit(home), Connection.REVOKED)

    shutil.rmtree(home.client)
    await enrol_at(home.client, await gateway.link())
    desk.start()
    await reaches(desk, Connection.LOCKED)
    assert desk.state.why == ""  # Sam's passphrase was not kept, and so not tried.


async def test_a_quiet_gateway_answers_pings_and_a_stall_here_is_not_its_silence(gateway, sit):
    desk = sit(gateway.home, PASSPHRASE)
    await reaches(desk, Connection.OPEN)
    client, heard = desk._client, desk._client.bytes_heard
    client.ping()
    await as_future(until(lambda: client.bytes_heard > heard))
    desk._timer.cancel()
    desk.reactor = clock = Clock()
    desk._expect(client, -1, 0)

    clock.advance(60)
    assert not desk.state.silent
    clock.pump([0.5] * 4)
    assert desk.state.silent and desk.state.is_open


async def test_it_notices_a_link_that_has_gone_silent(gateway, sit, monkeypatch):
    desk = sit(gateway.home, PASSPHRASE)
    await reaches(desk, Connection.OPEN)
    reasons = []
    desk.watch(lambda state: reasons.append(state.why))
    monkeypatch.setattr(desk_module, "_BEAT_SECONDS", 0.005)
    monkeypatch.setattr("pinky.client.person.rpc._Wire.dataReceived", lambda wire, data: None)

    await as_future(until(lambda: "The gateway has stopped answering." in reasons))


async def test_it_refuses_another_version_of_the_protocol(gateway, sit, monkeypatch):
    monkeypatch.setattr(desk_module, "PROTOCOL_VERSION", 2)
    desk = sit(gateway.home, PASSPHRASE)

    await reaches(desk, Connection.OUTDATED)
    assert "Upgrade Pinky on the gateway" in desk.state.why
