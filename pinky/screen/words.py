"""Turns what a tree says of a node into words worth showing."""

import re

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


def identifier_words(identifier: str) -> str:
    """`com.app:id/bottomNav_bar` reads `bottom nav bar`."""
    return " ".join(_WORD.findall(identifier.rpartition("/")[2])).lower()
