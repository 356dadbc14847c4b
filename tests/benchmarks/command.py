"""Times the start of the `pinky` command: python -m tests.benchmarks.command

docs/performance.md has the method and the figures.
"""

import subprocess
import sysconfig
import time
from pathlib import Path

from tests.benchmarks.tables import spread, table

RUNS = 21


def seconds_for_help():
    began = time.perf_counter()
    printed = subprocess.check_output([Path(sysconfig.get_path("scripts"), "pinky"), "--help"])
    assert b"stop-all" in printed
    return time.perf_counter() - began


def main():
    _, *times = (seconds_for_help() for _ in range(1 + RUNS))
    table(("", "From its start to its end"), ("`pinky --help`", spread(times)))


if __name__ == "__main__":
    main()
