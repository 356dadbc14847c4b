import asyncio
import socket

import pytest
from attrs import evolve

from pinky.client.agent.identity import NoGateway, find_agent_access, identity_folder
from pinky.client.person.enrolment import Pending, enrol_agent
from pinky.home import Home
from pinky.identity.authority import Authority
from pinky.keys import new_key
from pinky.model.clients import Link, Role
from pinky.model.errors import PinkyError
from pinky.profile import Profile

YEAR = 365 * 24 * 3600


@pytest.fixture
def home():
    return Home.from_environment()


@pytest.fixture
def save(tmp_path, reactor):
    authority = Authority.open(tmp_path / "authority.pem", reactor.seconds())

    def save(folder, url, age=0):
        key = new_key()
        certificate = authority.client_certificate(key.public_key(), reactor.seconds() - age)
        Profile(key, certificate, authority.certificate, url).save(folder)

    return save


def test_the_persons_identity_is_never_an_agents(home, save):
    save(home.client, "wss://127.0.0.1:1/rpc")

    for name, words in (
        (None, "No agent is enrolled"),
        ("client", "no agent identity called 'client'"),
        ("../client", "cannot name"),
    ):
        with pytest.raises(PinkyError, match=words):
            find_agent_access(name)


def test_a_token_outranks_a_name_which_outranks_the_only_identity(home, save, monkeypatch):
    save(identity_folder(home, "codex"), "https://127.0.0.1:1/mcp")
    assert find_agent_access().url == "https://127.0.0.1:1"

    save(home.agent, "https://[::1]:2/mcp")
    with pytest.raises(PinkyError, match=r"default, codex\. Set PINKY_AGENT"):
        find_agent_access()
    monkeypatch.setenv("PINKY_AGENT", "default")
    assert find_agent_access().mcp_url == "https://[::1]:2/mcp"
    assert find_agent_access("Codex").url == "https://127.0.0.1:1"

    monkeypatch.setenv("PINKY_URL", "http://localhost:3/mcp/")
    monkeypatch.setenv("PINKY_TOKEN", "pinky_secret")
    access = find_agent_access("codex")
    assert access.url == "http://localhost:3"
    assert access.headers == {"Authorization": "Bearer pinky_secret"}
    assert "pinky_secret" not in repr(access)


@pytest.mark.parametrize(
    ("url", "token", "words"),
    [
        ("http://127.0.0.1:1", "", "go together"),
        ("", "pinky_a", "go together"),
        ("127.0.0.1:1", "pinky_a", "must be a URL"),
        ("http://127.0.0.1:port", "pinky_a", "must be a URL"),
        ("http://127.0.0.1:1", "pinky_a\r\nHost: b", "not a token"),
        ("http://nas.invalid", "pinky_a", "unencrypted"),
    ],
)
def test_unusable_variables_are_named(monkeypatch, url, token, words):
    monkeypatch.setenv("PINKY_URL", url)
    monkeypatch.setenv("PINKY_TOKEN", token)

    with pytest.raises(PinkyError, match=words):
        find_agent_access()


def test_an_expired_certificate_is_refused_before_it_is_shown(home, save):
    save(home.agent, "https://127.0.0.1:1/mcp", age=4 * YEAR)

    with pytest.raises(PinkyError, match="has expired"):
        find_agent_access()


@pytest.mark.aio
async def test_a_link_enrols_once_and_only_ever_an_agent(gateway, home, tmp_path):
    link = Link.parse(await gateway.link(role="agent", scope="read-only"))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        early = Pending(home, home.agent, evolve(link, port=closed.getsockname()[1]), None)
        with pytest.raises(NoGateway):
            await asyncio.to_thread(early.finish)

    shims = [Pending(home, home.agent, link, None) for _ in range(3)]
    await asyncio.gather(*(asyncio.to_thread(each.finish) for each in shims))

    assert len(await gateway.owner.call("agents.list")) == 1
    with pytest.raises(PinkyError, match="from another gateway"):
        Pending(home, home.agent, evolve(link, fingerprint="00"), None).finish()
    spent = Pending(home, tmp_path / "second", link, None)
    for _ in range(7):  # Each that reached the gateway would count as a wrong guess.
        with pytest.raises(PinkyError, match="Get a new one"):
            await asyncio.to_thread(spent.finish)
    persons = Link.parse(await gateway.link())
    for given in (persons, evolve(persons, role=Role.AGENT)):
        with pytest.raises(PinkyError, match="for a person"):
            await asyncio.to_thread(enrol_agent, home, tmp_path / "third", given, "Third")
    assert not Profile.exists(tmp_path / "third")
