"""Parsers for what Android's shell commands print. No I/O."""
