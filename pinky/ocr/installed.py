"""Finds the `ocr` extra without importing it."""

from importlib.util import find_spec
from pathlib import Path

from attrs import frozen

from pinky.model.errors import PinkyError


@frozen
class Models:
    detection: Path
    recognition: Path


def available() -> bool:
    try:
        models()
    except PinkyError:
        return False
    return True


def models() -> Models:
    """The files in rapidocr's wheel. Unless it is given their paths, it may download others."""
    package = find_spec("rapidocr")
    if package and package.origin and find_spec("onnxruntime"):
        folder = Path(package.origin).with_name("models")
        found = Models(folder / "PP-OCRv6_det_small.onnx", folder / "PP-OCRv6_rec_small.onnx")
        if found.detection.is_file() and found.recognition.is_file():
            return found
    raise PinkyError("OCR is not installed. Install Pinky with its `ocr` extra.")
