"""Runs the benchmark in namespaces of its own: only a loopback, and no process outlives it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

_UNSHARE = "unshare --map-root-user --net --pid --fork --kill-child --mount-proc"
_WITH_LOOPBACK = ("sh", "-c", 'ip link set lo up && exec "$@"', "sh")


def is_isolated():
    """Being a container's first process is not enough, so the network is checked too."""
    return os.getpid() == 1 and os.environ.get("PEERS_OUTER_NETWORK", _network()) != _network()


def run_isolated(*command):
    """Return its exit status. The peers are never run where they could reach other machines."""
    for program in ("unshare", "ip"):
        if not shutil.which(program):
            sys.exit(f"The peers run in a Linux network namespace, for which {program} is missing.")
    enter = [*_UNSHARE.split(), *_WITH_LOOPBACK]
    if subprocess.run([*enter, "true"]).returncode:
        sys.exit("The peers run in a network namespace, and unshare may not make one here.")
    env = {**os.environ, "PEERS_OUTER_NETWORK": _network()}
    return subprocess.run([*enter, *command], env=env).returncode


def _network():
    return str(Path("/proc/self/ns/net").readlink())
