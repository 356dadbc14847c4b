"""Talks to the adb server. Knows nothing of screens or apps."""
