"""A program that the tests fork finds what one that is started as usual would."""

import asyncio
import os
import signal
import sys
from subprocess import DEVNULL, PIPE

import pytest

from tests.support import forks
from tests.support.gateway import eventually

pytestmark = [pytest.mark.aio, pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")]

STREAMS = {"stdin": DEVNULL, "stdout": PIPE, "stderr": PIPE}
REPORT = """
import atexit, os, signal, sys
print(sys.argv, sys.path, os.getcwd(), os.umask(0), sorted(os.environ.items()), __name__)
print(sorted(os.listdir("/proc/self/fd")), sys.stdin.read(), sys.stdout.encoding)
print([signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM, signal.SIGCHLD)])
try:
    sys.audit("socket.connect", None, ("192.0.2.1", 443))
except OSError as error:
    atexit.register(print, error, file=sys.stderr)
sys.exit(3)
"""


async def ready(imports, env):
    async def probe():
        return forks.ready_parent(imports, env)

    await eventually(probe, 90)


async def forked(imports, script, *arguments, env, **options):
    await ready(imports, env)
    return await forks.start(imports, script, *arguments, env=env, **STREAMS, **options)


@pytest.mark.parametrize("imports", ["COMMAND", "GATEWAY", "IPHONE_WORKER"])
async def test_it_has_the_same_surroundings_and_end(imports, tmp_path):
    script = tmp_path / "report"
    script.write_text(REPORT)
    env = dict(os.environ)
    await ready(getattr(forks, imports), env)
    options = {"env": env | {"HOME": "/later"}, "cwd": tmp_path}

    fork = await forked(getattr(forks, imports), script, "é", **options)
    usual = await asyncio.create_subprocess_exec(sys.executable, script, "é", **STREAMS, **options)

    out, err = await fork.communicate()
    assert (out, err) == await usual.communicate()
    assert b"Tests stay on loopback" in err
    assert fork.returncode == usual.returncode == 3


async def test_a_signal_ends_it_and_shows_in_its_status(tmp_path):
    script = tmp_path / "wait"
    script.write_text("import signal; signal.pause()")
    fork = await forked(forks.COMMAND, script, env=os.environ)
    assert fork.returncode is None

    fork.kill()

    assert await fork.communicate() == (b"", b"")
    assert fork.returncode == -signal.SIGKILL
