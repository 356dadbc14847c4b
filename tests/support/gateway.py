"""A whole gateway for `aio` tests: in this process for speed, or as `twistd pinky`."""

import asyncio
import json
import os
import sysconfig
from contextlib import asynccontextmanager, contextmanager
from itertools import count
from pathlib import Path

import httpx2
import pytest
from attrs import frozen
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id

from pinky import tap
from pinky.client.person.rpc import RpcClient, locate
from pinky.home import Home
from pinky.identity.folder import Identities
from pinky.model.clients import FIRST_OWNER
from pinky.simulator import SimulatedPhone, adb_host_factory
from tests.support import forks
from tests.support.agent import mcp_client
from tests.support.iphone import UsbmuxdServer, forked_workers
from tests.support.loop import as_future, reactor, wait, wait_aio
from tests.support.wire import enrol_at

PASSPHRASE = "correct horse battery"
FREE_PORTS = ("--port=0", "--web-port=0", "--mcp-port=0")
SCRIPTS = Path(sysconfig.get_path("scripts"))
_IMPORTS = {SCRIPTS / "pinky": forks.COMMAND, SCRIPTS / "twistd": forks.GATEWAY}


def passphrase_of(name):
    return f"{name} has a passphrase"


async def eventually(probe, seconds=30):
    """Poll an async function until it gives something true, and return that."""
    async with asyncio.timeout(seconds):
        while not (value := await probe()):
            await asyncio.sleep(0.02)
    return value


@frozen
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


async def _start_program(*command, **options):
    imports = _IMPORTS.get(command[0])
    return await forks.start(imports, *command, stdin=asyncio.subprocess.DEVNULL, **options)


async def run_program(*command, env, cwd=None):
    pipe = asyncio.subprocess.PIPE
    process = await _start_program(*command, env=env, cwd=cwd, stdout=pipe, stderr=pipe)
    try:
        out, err = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
    return Ran(process.returncode, out.decode(), err.decode())


class Person:
    """An RPC client that `aio` tests can await."""

    def __init__(self, client):
        self.client = client
        self.events = []
        client.listen(lambda name, params: self.events.append((name, params)))

    async def call(self, method, /, **params):
        return await as_future(self.client.call(method, **params))

    async def card(self):
        """Wait for the one open approval."""
        (card,) = await eventually(lambda: self.call("approvals.list"))
        return card

    async def answer_during(self, task, verdict, **params):
        """Give every card that answer until the task ends, and return the rules that they named."""
        rules = []
        try:
            async with asyncio.timeout(90):
                while not (await asyncio.wait([task], timeout=0.05))[0]:
                    for card in await self.call("approvals.list"):
                        rules.append(card["rule"])
                        await self.call(f"approvals.{verdict}", id=card["id"], **params)
            await task
        finally:
            task.cancel()
        return rules

    async def steps(self):
        """Those of the latest task."""
        latest = (await self.call("history.list"))[0]
        return (await self.call("history.export", id=latest["id"]))["steps"]


class Gateway:
    """After `start`, `owner` is an unlocked `Person` and `status` what the gateway says."""

    flags = ("--iphones=off",)

    def __init__(self, folder, adb_port):
        self.home = Home(folder / "home")
        self.folder = folder
        self.variables = {
            "PINKY_HOME": str(self.home.path),
            "ANDROID_ADB_SERVER_PORT": str(adb_port),
            "ADB_MDNS": "0",
            "HOME": str(folder),
            "PYTHON_KEYRING_BACKEND": "keyring.backends.null.Keyring",
        }
        self._numbers = count(1)
        self._service = None

    async def start(self, *flags, owned=True, phones=1):
        if owned:
            await self.make_owner()
        await self.launch([*FREE_PORTS, "--ocr=off", "--companion=off", *self.flags, *flags])
        self.owner = await self.person(unlocked=owned)
        self.status = await self.owner.call("status.get")
        if owned and phones:
            await self.phones_are(*["ready"] * phones)
        return self

    async def restart(self, *flags, phones=1):
        """On the same ports, as a service does."""
        urls = {"--port": "rpc_url", "--web-port": "web_url", "--mcp-port": "mcp_url"}
        ports = [f"{flag}={httpx2.URL(self.status[key]).port}" for flag, key in urls.items()]
        await self.stop()
        await self.start(*ports, *flags, phones=phones)

    async def make_owner(self):
        await self._set_passphrase(FIRST_OWNER, PASSPHRASE)

    async def _set_passphrase(self, person_id, passphrase):
        """With a cheap hash. A hash states its own cost, so the gateway checks it as any other."""
        argon = Argon2id(salt=os.urandom(16), length=32, iterations=1, lanes=1, memory_cost=8)
        database = Identities.open(reactor, self.home).database
        sql = "UPDATE people SET passphrase_hash = :hash WHERE id = :id AND passphrase_hash IS NULL"
        hashed = argon.derive_phc_encoded(passphrase.encode())
        await as_future(database.execute(sql, id=person_id, hash=hashed))
        await as_future(database.close())

    async def launch(self, flags):
        options = tap.Options()
        with pytest.MonkeyPatch.context() as patch:
            for name, value in self.variables.items():
                patch.setenv(name, value)
            options.parseOptions(flags)
            self._service = tap.makeService(options)
        self._service.startService()
        await eventually(self._is_listening)

    async def stop(self):
        if self._service:
            await as_future(self._service.stopService())
            self._service = None

    async def person(self, home=None, *, unlocked=False, passphrase=None):
        """A new connection, by default with this machine's key."""
        person = Person(await as_future(RpcClient.connect(reactor, *locate(home or self.home))))
        if unlocked or passphrase:
            await person.call("session.unlock", passphrase=passphrase or PASSPHRASE)
        return person

    async def phones_are(self, *states):
        async def match():
            status = await self.owner.call("status.get")
            return tuple(each["state"] for each in status["devices"]) == states and status

        return await eventually(match)

    async def token(self, scope="everything", name=None):
        name = name or f"Agent {next(self._numbers)}"
        return (await self.owner.call("agents.add", name=name, scope=scope))["token"]

    @asynccontextmanager
    async def agent(self, scope="everything", *, name=None, token=None, mode="auto"):
        token = token or await self.token(scope, name)
        async with mcp_client(self.status["mcp_url"], token, mode) as agent:
            yield agent

    async def link(self, **params):
        """A one-time link, by default for a browser or CLI of the owner's."""
        return (await self.owner.call("links.create", **{"role": "owner", **params}))["link"]

    async def join(self, name, role, phones=None):
        """Add a person whose passphrase is `passphrase_of(name)`, and return a link of theirs."""
        limit = {"phones": phones} if phones else {}
        added = await self.owner.call("people.add", name=name, role=role, **limit)
        await self._set_passphrase(added["id"], passphrase_of(name))
        return added["link"]

    async def link_for(self, name):
        return (await self.owner.call("links.create", person=name))["link"]

    async def visitor(self, name, role, phones=None):
        """Add a person, and return an unlocked `Person` on a computer of theirs called Laptop."""
        home = Home(self.folder / name)
        await enrol_at(home.client, await self.join(name, role, phones))
        return await self.person(home, passphrase=passphrase_of(name))

    async def cli(self, *arguments, passphrase=PASSPHRASE, **variables):
        env = {**os.environ, **self.variables, **variables}
        if passphrase:
            env["PINKY_PASSPHRASE"] = passphrase
        return await run_program(SCRIPTS / "pinky", *arguments, env=env)

    async def _is_listening(self):
        return self.home.address.exists() and (self.home.client / "profile.json").exists()


class GatewayProcess(Gateway):
    """`twistd -n pinky`, with its output in `log`."""

    process = None
    wrapper = ()  # A command that runs twistd, such as prlimit.

    @property
    def log(self):
        return (self.folder / "twistd.out").read_text()

    async def twistd(self, *arguments):
        """Run twistd to its end: a start that fails, or one that daemonizes."""
        env = {**os.environ, **self.variables}
        return await run_program(SCRIPTS / "twistd", *arguments, env=env, cwd=self.folder)

    async def launch(self, flags):
        self.home.address.unlink(missing_ok=True)
        with (self.folder / "twistd.out").open("ab") as out:
            self.process = await _start_program(
                *(*self.wrapper, SCRIPTS / "twistd", "-n", "pinky", *flags),
                env={**os.environ, **self.variables},
                cwd=self.folder,
                stdout=out,
                stderr=out,
            )
        await eventually(self._is_listening)

    async def stop(self):
        if self.process and self.process.returncode is None:
            self.process.terminate()
            await self.process.wait()

    async def crash(self):
        self.process.kill()
        await self.process.wait()

    async def _is_listening(self):
        assert self.process.returncode is None, self.log
        return await super()._is_listening()


@pytest.fixture
def phones():
    """Override this for a test with several."""
    return [SimulatedPhone(reactor)]


@pytest.fixture
def phone(phones):
    return phones[0]


@contextmanager
def _unstarted(folder, phones):
    adb = reactor.listenTCP(0, adb_host_factory(phones), interface="127.0.0.1")
    gateway = Gateway(folder, adb.getHost().port)
    try:
        yield gateway
    finally:
        wait_aio(gateway.stop())
        adb.stopListening()


@pytest.fixture
def unstarted(tmp_path, phones):
    """A gateway in this process, whose phones answer adb's host protocol themselves."""
    with _unstarted(tmp_path, phones) as gateway:
        yield gateway


@pytest.fixture
def gateway(unstarted, phones):
    return wait_aio(unstarted.start(phones=len(phones)))


@pytest.fixture
def two_phones(tmp_path):
    """A gateway with SIM1 and SIM2."""
    both = [SimulatedPhone(reactor), SimulatedPhone(reactor, "SIM2", "Work phone")]
    with _unstarted(tmp_path, both) as gateway:
        yield wait_aio(gateway.start(phones=2))


@contextmanager
def with_iphones(folder, iphones, androids=()):
    """An unstarted gateway that has them behind a usbmuxd. Each iPhone costs a real worker."""
    usbmuxd = UsbmuxdServer(iphones)
    try:
        with forked_workers(), _unstarted(folder, androids) as gateway:
            gateway.variables["USBMUXD_SOCKET_ADDRESS"] = usbmuxd.address
            gateway.flags = ("--iphones=on",)
            gateway.usbmuxd = usbmuxd
            yield gateway
    finally:
        wait(usbmuxd.stop())
