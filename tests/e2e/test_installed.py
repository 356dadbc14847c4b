"""Pinky as users install it: outside the checkout, from a wheel or from git."""

import asyncio
import os
import re
import shutil
import signal
import subprocess
import sys
import zipfile
from contextlib import asynccontextmanager
from importlib.metadata import distributions
from pathlib import Path

import pytest

from tests.support.agent import mcp_client
from tests.support.gateway import FREE_PORTS, PASSPHRASE, SCRIPTS, run_program

pytestmark = [pytest.mark.aio, pytest.mark.timeout(300)]

ROOT = Path(__file__).parents[2]
WHEELS = Path(sys.prefix) / "wheels"
SHIPPED = {
    "pinky/": "pinky/",
    "clients/kivy/": "pinky_console/",
    "clients/web/": "pinky_web/",
    "twisted/": "twisted/",
}


def run(*command, cwd):
    offline = {**os.environ, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(WHEELS)}
    done = subprocess.run(command, cwd=cwd, env=offline, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The work tree as it is now, committed to a repository of its own."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    if not WHEELS.exists():
        pytest.skip("the dependencies' wheels are missing: `make test` fetches them")
    copy = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    run("git", "init", "-q", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run(
        "git", "-c", "user.name=Test", "-c", "user.email=test@localhost", "commit", "-qm.", cwd=copy
    )
    return copy


@pytest.fixture(scope="module")
def wheel(repository):
    run(sys.executable, "-m", "build", cwd=repository)  # By way of a source archive.
    (built,) = (repository / "dist").glob("*.whl")
    return built


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", "--without-pip", folder, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def declared():
    """What the first install required. The second finds that in place, and compiled."""
    return {}


@pytest.fixture(scope="module", params=["wheel", "git"])
def scripts(request, repository, environment, declared):
    """The bin folder of an environment with Pinky, its declared dependencies and no more."""
    source = (
        request.getfixturevalue("wheel")
        if request.param == "wheel"
        else f"git+{repository.as_uri()}"
    )
    pip = sys.executable, "-m", "pip", "--quiet", "--python", environment / "bin/python"
    run(*pip, "install", "--no-compile", source, cwd=environment)  # Most is never imported.
    (libraries,) = environment.glob("lib/*/site-packages")
    (pinky,) = distributions(name="pinky", path=[str(libraries)])
    assert declared.setdefault("requirements", pinky.requires) == pinky.requires
    yield environment / "bin"
    run(*pip, "uninstall", "--yes", "pinky", cwd=environment)
    (libraries / "twisted/plugins/dropin.cache").unlink(missing_ok=True)
    assert [*libraries.glob("pinky*"), *libraries.glob("twisted/plugins/pinky*")] == []


@asynccontextmanager
async def running(*command, cwd, **variables):
    process = await asyncio.create_subprocess_exec(
        *command,
        cwd=cwd,
        env={**os.environ, "TMPDIR": str(cwd), **variables},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        process_group=0,
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.terminate()
            await process.wait()


async def output_until(process, words):
    async with asyncio.timeout(90):
        return (await process.stdout.readuntil(words.encode())).decode()


def test_the_wheel_holds_every_file_of_the_product(repository, wheel):
    expected = {
        packaged + name.removeprefix(source)
        for name in run("git", "ls-files", cwd=repository).splitlines()
        for source, packaged in SHIPPED.items()
        if name.startswith(source)
    }

    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == expected


async def test_twistd_finds_the_plugin(scripts, tmp_path):
    home = {"PINKY_HOME": str(tmp_path / "home")}
    env = {**os.environ, **home, "PINKY_PASSPHRASE": PASSPHRASE}
    assert (await run_program(scripts / "pinky", "init", env=env, cwd=tmp_path)).status == 0

    command = (scripts / "twistd", "-n", "pinky", "--demo", *FREE_PORTS)
    async with running(*command, cwd=tmp_path, **home) as gateway:
        await output_until(gateway, "('SIM1') is ready")
        status = await run_program(scripts / "pinky", "status", "--json", env=env, cwd=tmp_path)

    assert [(each["name"], each["state"]) for each in status.json["devices"]] == [
        ("Pixel 9", "ready")
    ]
    assert gateway.returncode == 0


async def test_the_demo_waits_for_allow_and_then_takes_your_agent(scripts, tmp_path, page):
    async with running(scripts / "pinky", "demo", cwd=tmp_path) as demo:
        said = await output_until(demo, "waits for you")
        link, passphrase = re.search(r"Link: (\S+)\s+Passphrase: (\S+)", said).groups()
        await page.open(link, passphrase)
        assert "$12.80" in await (await page.card()).inner_text()
        await page.allow(passphrase)

        said = await output_until(demo, "Press Ctrl+C")
        assert "Order placed." in said
        url, token = re.search(r"URL +(\S+)\s+Header +Authorization: Bearer (\S+)", said).groups()
        async with mcp_client(url, token) as agent:
            assert '"Order placed"' in await agent.call("phone_connect", task="Check the order")

        await page.leave()
        demo.send_signal(signal.SIGINT)
        assert b"Traceback" not in await demo.stdout.read()
        assert await demo.wait() == 0

    assert list(tmp_path.glob("pinky-demo-*")) == []


async def test_interrupting_the_demo_while_it_waits_is_quiet(tmp_path):
    async with running(SCRIPTS / "pinky", "demo", "--iphones=off", cwd=tmp_path) as demo:
        await output_until(demo, "for 1 chicken rice bowl'}\n")
        os.killpg(demo.pid, signal.SIGINT)  # As a terminal does: to its gateway too.

        said = (await demo.stdout.read()).decode()
        assert [line for line in said.splitlines() if not line.startswith(("→", "←"))] == []
        assert await demo.wait() == 0

    assert list(tmp_path.glob("pinky-demo-*")) == []
