"""Listening beyond loopback, in a network namespace that nothing else can reach."""

import json
import os
import shutil
import subprocess

import pytest

from tests.support.gateway import PASSPHRASE, SCRIPTS

ISOLATED = ["unshare", "--net", "--map-root-user"]
SESSION = """
ip link set lo up && ip address add 192.0.2.7/32 dev lo
pinky init >/dev/null
twistd pinky --demo --listen 0.0.0.0 --hostnames nas.example || exit
trap 'kill $(cat twistd.pid); while [ -e twistd.pid ]; do sleep 0.1; done' EXIT
pinky status --json > status.json
code() { curl -s --noproxy '*' -o /dev/null -w '%{http_code} ' --cacert home/client/ca.pem "$@"; }
code --resolve nas.example:7466:192.0.2.7 https://nas.example:7466/
code http://192.0.2.7:7466/
code http://192.0.2.7:7467/mcp
code http://127.0.0.1:7467/mcp
"""


def test_the_page_needs_tls_and_the_plain_port_stays_on_loopback(tmp_path):
    for program in ("unshare", "ip", "curl"):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
    if subprocess.run([*ISOLATED, "true"], capture_output=True).returncode:
        pytest.skip("unshare may not make a network namespace here")
    env = {
        **os.environ,
        "PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}",
        "PINKY_HOME": "home",
        "PINKY_PASSPHRASE": PASSPHRASE,
    }

    done = subprocess.run(
        [*ISOLATED, "sh", "-c", SESSION], cwd=tmp_path, env=env, capture_output=True, text=True
    )

    assert done.stdout.split() == ["200", "000", "000", "401"], done.stderr
    status = json.loads((tmp_path / "status.json").read_text())
    assert [status[key] for key in ("rpc_url", "web_url", "mcp_url")] == [
        "wss://nas.example:7465/rpc",
        "https://nas.example:7466/",
        "http://127.0.0.1:7467/mcp",
    ]
