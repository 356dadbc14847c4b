"""Choices that can be ranked by how strict they are."""

from enum import StrEnum


class Graded(StrEnum):
    """Its members stand from the mildest to the strictest."""

    @property
    def strictness(self) -> int:
        return list(type(self)).index(self)
