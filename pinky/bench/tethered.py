"""Twisted's runner, which stops once its standard input closes, however its parent ended."""

import os
import runpy
import signal
from threading import Thread


def _stop_with_parent() -> None:
    os.read(0, 1)
    signal.raise_signal(signal.SIGTERM)


if __name__ == "__main__":
    Thread(target=_stop_with_parent, daemon=True).start()
    runpy.run_module("twisted", run_name="__main__")
