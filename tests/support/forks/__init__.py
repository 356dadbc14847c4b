"""Starts Pinky's programs by forking a Python that has done their imports, which cost the most.

Each is still a process of its own that runs the real entry point. Off Linux, it starts as usual.
In /proc, a fork has the command line and environment of its parent, so a test that reads those
must not use one.
"""

import asyncio
import atexit
import json
import os
import re
import select
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE
from threading import Lock

# Libraries, and of Pinky only what the program imports first anyway. Left out are those that
# would share what they find as they load: pymobiledevice3 its home, and pmd_pytcp its secrets.
COMMAND = (
    *("pinky.cli.main", "autobahn.twisted.websocket", "twisted.internet.endpoints"),
    *("twisted.internet.epollreactor", "twisted.internet.ssl", "yaml"),
)
GATEWAY = ("twisted.scripts.twistd", "pinky.tap", "mcp.server.streamable_http_manager")
IPHONE_WORKER = (
    *("asyncio", "attrs", "cryptography.x509", "opack2", "pmd_net_proto", "pygnuutils.cli.ls"),
    *("qh3.asyncio", "questionary", "requests", "rich.progress"),
)

_READ_AT_START = re.compile(r"PYTHON[A-Z].*|LANG.*|LC_.*|LD_.*|TZ")
_FORKING = sys.platform == "linux"
_parents = {}


class Fork:
    """As much of `subprocess.Popen` as is used."""

    def __init__(self, orders, command, *, env, stdin, stdout, stderr, cwd=None, new_session=False):
        self._line, far_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._status, self._reading = None, Lock()
        umask = re.search(r"Umask:\s+(\d+)", Path("/proc/self/status").read_text())[1]
        order = {"command": command, "env": dict(env), "cwd": Path(cwd or "").absolute()}
        order |= {"umask": int(umask, 8), "new_session": new_session}
        self._line.send(json.dumps(order, default=os.fspath).encode())
        with far_end, ExitStack() as given_away:
            self.stdin, reads = _connect(stdin, "wb", given_away)
            self.stdout, writes = _connect(stdout, "rb", given_away)
            self.stderr, complains = _connect(stderr, "rb", given_away)
            files = reads, writes, complains, far_end
            socket.send_fds(orders, [b"."], [each.fileno() for each in files])
        self.pid = int(self._line.recv(16))

    def fileno(self):
        """Readable once the process has ended."""
        return self._line.fileno()

    def wait(self):
        with self._reading:
            if self._status is None:
                self._status = int(self._line.recv(16))
        return self._status

    def poll(self):
        return self.wait() if _is_readable(self._line) else self._status

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def __del__(self):
        self._line.close()


class _AsyncFork:
    """As much of `asyncio.subprocess.Process` as is used."""

    def __init__(self, fork):
        self._fork, self.pid = fork, fork.pid
        self.send_signal, self.kill, self.terminate = fork.send_signal, fork.kill, fork.terminate
        self._ended = asyncio.Event()
        asyncio.get_running_loop().add_reader(fork, self._end)

    @property
    def returncode(self):
        return self._fork.wait() if self._ended.is_set() else None

    async def wait(self):
        await self._ended.wait()
        return self.returncode

    async def communicate(self):
        out, err = await asyncio.gather(_drain(self._fork.stdout), _drain(self._fork.stderr))
        await self.wait()
        return out, err

    def _end(self):
        asyncio.get_running_loop().remove_reader(self._fork)
        self._ended.set()


def popen(imports, command, *, start_new_session=False, **options):
    """As `subprocess.Popen`, given `env` and all three streams. It does not wait for the parent."""
    if _FORKING and _has_imported(orders := _parent(imports, options["env"])):
        return Fork(orders, command, new_session=start_new_session, **options)
    return subprocess.Popen(command, start_new_session=start_new_session, **options)


async def start(imports, *command, **options):
    """As `asyncio.create_subprocess_exec`, given `env` and all three streams."""
    if not (_FORKING and imports):
        return await asyncio.create_subprocess_exec(*command, **options)
    orders = _parent(imports, options["env"])
    while not _has_imported(orders):
        await asyncio.sleep(0.02)
    return _AsyncFork(Fork(orders, command, **options))


def _parent(imports, env):
    """The socket of one that started as this program would."""
    kind = imports, frozenset(each for each in env.items() if _READ_AT_START.fullmatch(each[0]))
    if kind not in _parents:
        _parents[kind] = _start_parent(imports, env)
    return _parents[kind]


def _has_imported(orders):
    if not _is_readable(orders):
        return False
    greeting = orders.recv(4096, socket.MSG_PEEK)  # It stays there for the next look.
    assert greeting == b".", f"The parent of forks has ended. {greeting.decode(errors='replace')}"
    return True


def _start_parent(imports, env):
    orders, far_end = socket.socketpair()
    script, number = Path(__file__).with_name("parent.py"), far_end.fileno()
    with far_end:
        # Forks keep its sys.stdout and the rest, which must not count on seeking.
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), PIPE)
        command = sys.executable, "-P", script, str(number), *imports
        parent = subprocess.Popen(command, env=env, pass_fds=[number], **streams)

    @atexit.register
    def end():
        with parent, orders:
            parent.kill()

    return orders


def _connect(stream, our_mode, given_away):
    """Our end, if it is a pipe, and the program's."""
    their_mode = "rb" if our_mode == "wb" else "wb"
    if stream == DEVNULL:
        return None, given_away.enter_context(Path(os.devnull).open(their_mode))
    if stream != PIPE:
        return None, stream
    ends = dict(zip(("rb", "wb"), os.pipe(), strict=True))
    theirs = given_away.enter_context(os.fdopen(ends[their_mode], their_mode))
    return os.fdopen(ends[our_mode], our_mode), theirs


def _is_readable(file):
    poller = select.poll()
    poller.register(file, select.POLLIN)
    return bool(poller.poll(0))


async def _drain(pipe):
    reader, loop = asyncio.StreamReader(), asyncio.get_running_loop()
    await loop.connect_read_pipe(lambda: asyncio.StreamReaderProtocol(reader), pipe)
    return await reader.read()
