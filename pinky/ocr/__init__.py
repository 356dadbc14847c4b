"""Reads from a screen's pixels what its tree leaves out. Only the worker loads the models."""

from pinky.ocr.installed import available
from pinky.ocr.service import Ocr

__all__ = ["Ocr", "available"]
