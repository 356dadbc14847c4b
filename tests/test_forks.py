"""A program that the tests fork finds what one that is started as usual would."""

import asyncio
import os
import signal
import sys
from subprocess import DEVNULL, PIPE

import pytest

from tests.support import forks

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


async def test_it_has_the_same_surroundings_and_end(tmp_path):
    script = tmp_path / "report"
    script.write_text(REPORT)
    first = await forks.start(forks.COMMAND, script, env=os.environ, **STREAMS)
    await first.communicate()
    options = {"env": os.environ | {"HOME": "/later"}, "cwd": tmp_path}

    fork = await forks.start(forks.COMMAND, script, "é", **STREAMS, **options)
    usual = await asyncio.create_subprocess_exec(sys.executable, script, "é", **STREAMS, **options)

    out, err = await fork.communicate()
    assert (out, err) == await usual.communicate()
    assert b"Tests stay on loopback" in err
    assert fork.returncode == usual.returncode == 3


async def test_a_signal_ends_it_and_shows_in_its_status(tmp_path):
    script = tmp_path / "wait"
    script.write_text("import signal; signal.pause()")
    fork = await forks.start(forks.COMMAND, script, env=os.environ, **STREAMS)
    assert fork.returncode is None

    fork.kill()

    assert await fork.communicate() == (b"", b"")
    assert fork.returncode == -signal.SIGKILL


async def test_an_import_that_fails_is_named():
    with pytest.raises(AssertionError, match="No module named 'absent'"):
        await forks.start(("absent",), "script", env=os.environ, **STREAMS)
