"""Finds tasks and steps by their words. See docs/history/history.md."""
