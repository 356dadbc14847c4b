"""The tools that work on a phone without touching its screen."""
