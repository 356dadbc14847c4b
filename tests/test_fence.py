"""Each attempt is only announced, as `socket` does first, so a gap would still reach nothing."""

import subprocess
import sys

import pytest

from pinky.drivers.ios.pipe.supervisor import environment_for

DOWNLOAD = ("socket.getaddrinfo", "downloads.invalid", 443, 0, 0, 0)


@pytest.mark.parametrize(
    "attempt",
    [
        DOWNLOAD,
        ("socket.connect", None, ("192.0.2.1", 443)),
        ("socket.connect", None, ("2001:db8::1", 443, 0, 0)),
        ("socket.connect", None, ("127.0.0.1", 5037)),
        ("socket.connect", None, "/var/run/usbmuxd"),
        ("socket.sendto", None, ("224.0.0.251", 5353)),
    ],
)
def test_a_test_reaches_nothing_of_the_machine_or_beyond_it(attempt):
    with pytest.raises(OSError, match="Tests stay on loopback"):
        sys.audit(*attempt)


def test_nor_does_a_program_that_it_starts_or_a_worker(tmp_path):
    command = sys.executable, "-c", f"import sys; sys.audit(*{DOWNLOAD})"
    for env in (None, environment_for("127.0.0.1:1", tmp_path)):
        ran = subprocess.run(command, env=env, capture_output=True, text=True)
        assert "Tests stay on loopback" in ran.stderr
