"""Finds the `ios` extra without importing it."""

from importlib.util import find_spec


def installed() -> bool:
    return find_spec("pymobiledevice3") is not None
