"""Starts the companion on a phone and talks to it. See docs/internals/companion.md."""
