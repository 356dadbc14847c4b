"""Prints the manual's figures: python -m tests.benchmarks [NAME...]

Each benchmark has a process of its own, and one that fails does not stop the rest.
"""

import os
import subprocess
import sys
import time

from tests.benchmarks.tables import table

_PERFORMANCE = "docs/performance.md"
PAGES = {
    "step": _PERFORMANCE,
    "fleet": _PERFORMANCE,
    "soak": _PERFORMANCE,
    "command": _PERFORMANCE,
    "cards": _PERFORMANCE,
    "console": _PERFORMANCE,
    "history": _PERFORMANCE,
    "guard": _PERFORMANCE,
    "ocr": "docs/phones/ocr.md",
    "peers": "docs/peers.md",
}


def run(name):
    print(f"## {name}, for {PAGES[name]}\n", flush=True)
    env = os.environ | {"ADB_MDNS": "0"}
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed Pinky is compiled.
    began = time.monotonic()
    status = subprocess.call([sys.executable, "-m", f"{__package__}.{name}"], env=env)
    print(flush=True)
    return name, f"{time.monotonic() - began:.0f}", f"Failed with {status}" if status else ""


def main(*names):
    if unknown := [name for name in names if name not in PAGES]:
        return f"There is no benchmark called {unknown[0]}. Choose from: {', '.join(PAGES)}."
    rows = [run(name) for name in names or PAGES]
    table(("Benchmark", "Seconds", ""), *rows)
    failed = [name for name, _, failure in rows if failure]
    return f"These failed: {', '.join(failed)}." if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
