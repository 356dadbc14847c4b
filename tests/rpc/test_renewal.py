"""Certificates renew themselves."""

import asyncio
import sqlite3
import time
from contextlib import closing

import httpx2
import pytest
from attrs import evolve
from cryptography import x509

from pinky.client.agent.identity import access_of
from pinky.client.person.rpc import locate
from pinky.home import Home
from pinky.identity.authority import Authority
from pinky.keys import fingerprint, is_due
from pinky.model.errors import PinkyError
from pinky.profile import Profile
from tests.support.agent import mcp_client
from tests.support.gateway import FREE_PORTS, eventually
from tests.support.wire import ask, enrol_at, https_url, key_socket, tls_context

pytestmark = pytest.mark.aio


def age(gateway, folder, days):
    """Make it as if the identity in that folder had been enrolled so long ago."""
    profile, then = Profile.load(folder), time.time() - days * 86400
    authority = Authority.open(gateway.home.authority, then)
    old = authority.client_certificate(profile.key.public_key(), then)
    with closing(sqlite3.connect(gateway.home.state)) as database, database:
        digests = fingerprint(old), fingerprint(profile.certificate)
        database.execute("UPDATE clients SET digest = ? WHERE digest = ?", digests)
    evolve(profile, certificate=old).save(folder)
    return Profile.load(folder)


def is_fresh(folder):
    return not is_due(Profile.load(folder).certificate, time.time())


async def renew(gateway, folder):
    async with httpx2.AsyncClient(verify=tls_context(gateway, folder), trust_env=False) as http:
        return await http.post(https_url(gateway, "/renew"))


async def test_any_command_renews_a_certificate_and_revoking_voids_old_and_new(gateway, tmp_path):
    home, copy = Home(tmp_path / "far"), tmp_path / "copy"
    await enrol_at(home.client, await gateway.link())
    age(gateway, home.client, 300).save(copy)

    assert (await gateway.cli("status", PINKY_HOME=str(home.path))).status == 0

    assert is_fresh(home.client)
    twice, profile = tmp_path / "twice", Profile.load(home.client)
    pem = (await renew(gateway, home.client)).json()["certificate"].encode()
    evolve(profile, certificate=x509.load_pem_x509_certificate(pem)).save(twice)
    for folder in (home.client, copy, twice):
        async with key_socket(gateway, folder) as socket:
            assert (await ask(socket, "session.get"))["result"]["client"]["name"] == "Laptop"
    await gateway.owner.call("clients.revoke", client="Laptop")
    assert [(await renew(gateway, each)).status_code for each in (home.client, copy, None)] == [
        401
    ] * 3


async def test_an_agents_certificate_renews_too(gateway, tmp_path):
    home = Home(tmp_path / "far")
    await enrol_at(home.agent, await gateway.link(role="agent", scope="everything"))
    age(gateway, home.agent, 40)

    access_of(home, "default")

    await eventually(lambda: asyncio.to_thread(is_fresh, home.agent))
    access = access_of(home, "default")
    async with mcp_client(access.mcp_url, verify=access.verify) as agent:
        assert (await agent.call("phone_connect", task="A test")).startswith("settled")


async def test_the_gateways_own_machine_gets_a_new_one_even_after_expiry(gateway):
    age(gateway, gateway.home.client, 5 * 365)
    with pytest.raises(PinkyError, match=r"has expired\. Run `pinky init`"):
        locate(gateway.home)
    await gateway.stop()

    await gateway.launch([*FREE_PORTS, "--ocr=off"])

    await eventually(lambda: asyncio.to_thread(is_fresh, gateway.home.client))
    assert await (await gateway.person()).call("tasks.stop_all") == {"stopped": 0}


async def test_renewing_stores_nothing_that_an_earlier_backup_would_lack(gateway, tmp_path):
    def stored():
        with closing(sqlite3.connect(gateway.home.state)) as database:
            return list(database.iterdump())

    await enrol_at(tmp_path / "far", await gateway.link())
    before = stored()

    assert (await renew(gateway, tmp_path / "far")).is_success
    assert stored() == before
