"""Pixels: screenshots as agents, people and the history get them."""
