"""Installs the peers, and a Node that is new enough for them, into a folder that git ignores."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parents[3] / ".venv/peers"
MODULES = FOLDER / "node_modules"
VERSIONS = {"@mobilenext/mobile-mcp": "1.0.4", "mobilecli": "1.0.9", "agent-device": "0.21.36"}
_LEAST_NODE = (22, 12)
_OWN_NODE = FOLDER / "node/bin/node"


def node():
    """The path of a Node that will do, or None."""
    for path in filter(None, (shutil.which("node"), shutil.which(_OWN_NODE))):
        version = subprocess.check_output([path, "--version"], text=True)
        if tuple(map(int, version.lstrip("v").split(".")[:2])) >= _LEAST_NODE:
            return Path(path)
    return None


def install():
    if not node():
        if not shutil.which("micromamba"):
            sys.exit("agent-device needs Node 22.12 or later. Install that, or micromamba.")
        prefix, channel = _OWN_NODE.parents[1], ("--override-channels", "-c", "conda-forge")
        _run("micromamba", "create", "--yes", "--quiet", "-p", prefix, *channel, "nodejs=22")
    if all(_installed(name) == version for name, version in VERSIONS.items()):
        return
    npm = shutil.which("npm", path=_search_path())
    if not npm:
        sys.exit("The peers are installed with npm, which is missing.")
    quietly = "--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"
    pinned = (f"{name}@{version}" for name, version in VERSIONS.items())
    _run(npm, "install", "--prefix", FOLDER, "--ignore-scripts", *quietly, *pinned)


def _installed(name):
    manifest = MODULES / name / "package.json"
    return manifest.exists() and json.loads(manifest.read_text())["version"]


def _run(*command):
    FOLDER.mkdir(parents=True, exist_ok=True)
    if subprocess.run(
        command, stdout=sys.stderr, env={**os.environ, "PATH": _search_path()}
    ).returncode:
        sys.exit(f"This failed: {' '.join(map(str, command))}")


def _search_path():
    return os.pathsep.join((str(_OWN_NODE.parent), os.environ["PATH"]))
