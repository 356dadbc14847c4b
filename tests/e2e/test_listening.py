"""`twistd pinky` as other machines meet it."""

import asyncio
import os
import shutil
import ssl
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import httpx2
import pytest
from cryptography.x509.oid import ExtendedKeyUsageOID

from pinky.keys import load_identity
from tests.support.certificates import PUBLIC_CA, Issued, connection
from tests.support.gateway import PASSPHRASE, SCRIPTS, GatewayProcess, eventually
from tests.support.loop import wait_aio
from tests.support.networks import network
from tests.support.shim import shim_process
from tests.support.wire import https_url, tls_context

__all__ = ["network"]

pytestmark = pytest.mark.aio

SAMS = "a passphrase of Sam's own"
CLIENT = ExtendedKeyUsageOID.CLIENT_AUTH


@asynccontextmanager
async def serving(machine, *flags):
    log = machine.folder / "twistd.out"
    with log.open("wb") as out:
        process = await asyncio.create_subprocess_exec(
            *(*machine.enter, SCRIPTS / "twistd", "-n", "pinky", "--demo", "--iphones=off", *flags),
            env={**os.environ, **machine.variables},
            cwd=machine.folder,
            stdout=out,
            stderr=out,
        )

    async def ready():
        assert process.returncode is None, log.read_text()
        return "Pinky is ready" in log.read_text()

    try:
        await eventually(ready, 60)
        yield log
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()


@pytest.mark.timeout(300)
async def test_lunch_is_ordered_with_gateway_agent_and_approver_on_three_machines(network):
    if not shutil.which("curl"):
        pytest.skip("curl is not installed")
    nas, laptop, pocket = network.hub, network.join("laptop"), network.join("pocket")
    flags = "--listen=0.0.0.0", f"--hostnames={network.HUB},nas.example"

    async def curl(url, *options):
        resolve = f"nas.example:7466:{network.HUB}"
        ran = await pocket.run("curl", "-sf", "--noproxy", "*", "--resolve", resolve, *options, url)
        return ran.status

    async def has_phone():
        return [each["state"] for each in (await pocket.pinky("status"))["devices"]] == ["ready"]

    await nas.pinky("init", passphrase=PASSPHRASE)
    async with serving(nas, *flags, "--ocr=off") as log:
        invite = "invite", "--agent", "Luncher", "--scope", "everything"
        for_agent = await nas.pinky(*invite, passphrase=PASSPHRASE)
        sam = await nas.pinky("people", "add", "Sam", "--role", "approver", passphrase=PASSPHRASE)
        enrolled = await pocket.pinky("enrol", sam["link"], "--name", "Pocket", passphrase=SAMS)
        assert (enrolled["role"], enrolled["url"]) == ("approver", f"wss://{network.HUB}:7465/rpc")
        await eventually(has_phone, 60)

        command = *laptop.enter[1:], str(SCRIPTS / "pinky"), "mcp", "--link", for_agent["link"]
        async with shim_process(*command, command="nsenter", **laptop.variables) as agent:
            pay = await agent.walk_to_checkout()
            call = agent.begin("phone_tap", ref=pay, intent="Pay for lunch")
            (card,) = await eventually(
                lambda: pocket.pinky("approvals", "list", passphrase=SAMS), 60
            )
            await pocket.pinky("approvals", "allow", card["id"], passphrase=SAMS)
            if (paid := await call).startswith("approval_pending"):
                paid = await agent.call("phone_tap", ref=pay, approval_id=card["id"])
            assert paid.startswith("settled allowed once")
            assert '"Order placed"' in paid
            await agent.call("phone_release", outcome="done")

        (task,) = await pocket.pinky("history", "list", passphrase=SAMS)
        steps = (await pocket.pinky("history", "export", task["id"], passphrase=SAMS))["steps"]
        assert task["outcome"] == "done"
        assert [(each["amount"], each["decided_by"]) for each in steps[-1]["approvals"]] == [
            ("$12.80", "Sam (Pocket)")
        ]

        # The page needs TLS, from a CA of its own, and the plain port stays on loopback.
        assert await curl(f"https://{network.HUB}:7466/pinky-ca.crt", "-k", "-o", "ca.der") == 0
        pem = ssl.DER_cert_to_PEM_cert((pocket.folder / "ca.der").read_bytes())
        (pocket.folder / "ca.pem").write_text(pem)
        for host in (network.HUB, "nas.example"):
            assert await curl(f"https://{host}:7466/", "--cacert", "ca.pem") == 0
        assert await curl("https://nas.example:7466/", "--cacert", "home/client/ca.pem") == 60
        assert await curl(f"http://{network.HUB}:7466/") not in (0, 22)  # 22 is an HTTP error.
        assert await curl(f"http://{network.HUB}:7467/mcp") == 7
    assert "Traceback" not in log.read_text()


@pytest.fixture
def cramped(tmp_path):
    """A gateway that may open 200 descriptors."""
    if not shutil.which("prlimit"):
        pytest.skip("prlimit is not installed")
    gateway = GatewayProcess(tmp_path, 0)
    gateway.wrapper = "prlimit", "--nofile=200"
    yield gateway
    wait_aio(gateway.stop())


async def test_bad_certificates_and_floods_leave_stop_and_the_log_alone(cramped, tmp_path):
    gateway = await cramped.start("--demo")
    key, certificate = load_identity(gateway.home.authority.read_bytes())
    own, main, web = Issued(key, [certificate]), https_url(gateway, "/"), gateway.status["web_url"]

    async def get(issued):
        context = tls_context(gateway)
        context.load_cert_chain(issued.save(tmp_path / "client.pem"))
        async with httpx2.AsyncClient(verify=context, trust_env=False, timeout=60) as http:
            return await http.get(main + "ca.pem")

    async with gateway.agent() as agent, AsyncExitStack() as flood:
        await agent.call("phone_connect", task="Be stopped")
        before = gateway.log
        assert (await get(own.sign(use=CLIENT))).status_code == 200
        for issued in (
            own.sign(use=CLIENT, days=(-400, -1)),
            own.sign(use=CLIENT, days=(1, 400)),
            own.sign(use=ExtendedKeyUsageOID.SERVER_AUTH),
            PUBLIC_CA.sign(use=CLIENT),
        ):
            with pytest.raises((httpx2.TransportError, ssl.SSLError)):
                await get(issued)

        stalls = [(main, b""), (main, b"\x16\x03\x01\x02\x00"), (main, b"GET /\r\n"), (web, b"GE")]
        stalled = 0
        while stalled < 320:
            url, data = stalls[stalled % len(stalls)]
            with suppress(ConnectionResetError):  # It may be pushed out before it knows it is in.
                _, writer = await flood.enter_async_context(
                    connection(url, local_addr=("127.0.0.2", 0))
                )
                writer.write(data)
                stalled += 1
        stopper = await gateway.person()
        logged = gateway.log.removeprefix(before).splitlines()
        assert [line for line in logged if "[pinky.drivers." not in line] == []
        assert (await stopper.call("tasks.stop_all"))["stopped"] == 1
        assert (await agent.call("phone_observe")).startswith("stopped")
