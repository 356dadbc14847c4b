"""Runs the PaddleOCR models. Only the worker process imports this."""

from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from PIL import Image
from rapidocr import RapidOCR

from pinky.model.geometry import Rect
from pinky.ocr.installed import models
from pinky.ocr.legibility import Glyph, is_read, without_look_alikes
from pinky.recent import Recent
from pinky.screen.recognized import Line

_LONGEST_SIDE = 1200  # For finding lines. They are then read at full size.
_STEP = 8 / 48  # The model scales a line to 48 pixels high, and answers once for every 8 along it.
_CARET_WIDTH = 0.2  # At most, in heights of the line.
_CARET_TINT = 80  # From the letters' colour, in some channel.
_REMEMBERED = 512  # Lines. A new screen has mostly those of the one before.


class Engine:
    def __init__(self) -> None:
        files = models()
        self._ocr: Any = RapidOCR(
            params={
                "Global.log_level": "critical",
                "Global.use_cls": False,
                "Global.use_rec": False,  # It would drop the lines that it cannot read.
                "Global.return_word_box": True,
                "Global.max_side_len": _LONGEST_SIDE,
                "Det.model_path": str(files.detection),
                "Det.limit_type": "max",
                "Det.limit_side_len": _LONGEST_SIDE,
                "Rec.model_path": str(files.recognition),
            }
        )
        # rapidocr takes a session of ours, but only once its settings may hold objects.
        settings = self._ocr.cfg
        settings._set_flag("allow_objects", True)
        settings.Det.session, settings.Rec.session = map(
            _load, (files.detection, files.recognition)
        )
        self._recent: Recent[object, str] = Recent(_REMEMBERED)

    def read(self, image: Image.Image) -> list[Line]:
        """Every line of writing that was found, read or not."""
        pixels = np.ascontiguousarray(np.asarray(image)[:, :, ::-1])
        boxes = getattr(self._ocr(pixels), "boxes", None)
        if boxes is None:
            return []
        crops = self._ocr.crop_text_regions(pixels, boxes)
        texts = map(self._text, crops)
        lines = [
            Line(Rect(*map(int, (*box.min(axis=0), *box.max(axis=0)))), text)
            for box, text in zip(boxes, texts, strict=True)
        ]
        return without_look_alikes(lines)

    def _text(self, crop: NDArray[np.uint8]) -> str:
        key = crop.shape, sha256(crop.tobytes()).digest()
        text = self._recent.get(key)
        if text is None:
            text = self._recognize(crop)
            if not text and (bare := _without_caret(crop)) is not None:
                text = self._recognize(bare)
        self._recent.keep(key, text)
        return text

    def _recognize(self, crop: NDArray[np.uint8]) -> str:
        """Empty if it is illegible. In a batch, a line's reading would depend on the others."""
        found = self._ocr.recognize_txt([crop])
        (text,), (words,) = found.txts, found.word_results
        return " ".join(text.split()) if is_read(_glyphs(text, words), _strokes(crop)) else ""


def _load(model: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    options.enable_cpu_mem_arena = False  # It would keep the memory of the largest screen.
    # Numbers too small to matter otherwise take half of the time.
    options.add_session_config_entry("session.set_denormal_as_zero", "1")
    # A thread that spins takes its core from the gateway.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _glyphs(text: str, words: Any) -> list[Glyph]:
    """rapidocr gives a confidence for each character, and a column for each but the spaces."""
    read = [pair for pair in zip(text, words.confs, strict=False) if not pair[0].isspace()]
    columns = [column for word in words.word_cols for column in word]
    return [
        Glyph(character, confidence, (column + 0.5) * _STEP)
        for (character, confidence), column in zip(read, columns, strict=True)
    ]


def _strokes(crop: NDArray[np.uint8]) -> list[tuple[float, float]]:
    height = len(crop)
    paper = _paper(crop)
    middle = crop[height // 6 : height - height // 6]  # Clear of underlines and other lines.
    contrast = np.abs(middle - paper).max(axis=(0, 2))
    inked = contrast > contrast.max() / 2
    edges = np.flatnonzero(np.diff(inked, prepend=False, append=False)) / height
    return list(zip(edges[::2].tolist(), edges[1::2].tolist(), strict=True))


def _without_caret(crop: NDArray[np.uint8]) -> NDArray[np.uint8] | None:
    """None unless it ends in a caret: a thin bar, taller than the letters, in another colour."""
    height, paper = len(crop), _paper(crop)
    contrast = np.abs(crop - paper).max(axis=2)
    inked = contrast > contrast.max() / 2
    filled = inked.sum(axis=0)
    tall = np.flatnonzero(filled >= 0.9 * inked.any(axis=1).sum())
    bar = tall[tall >= np.flatnonzero(filled).max(initial=0) - height * _CARET_WIDTH]
    if not bar.size or not inked[:, : bar[0]].any():
        return None
    start, middle = bar[0], bar[len(bar) // 2]
    if inked[:, middle].argmax() >= inked[:, : max(start - 1, 1)].any(axis=1).argmax():
        return None
    letters = crop[:, :start].reshape(-1, 3)[contrast[:, :start].argmax()]
    if np.abs(np.median(crop[inked[:, middle], middle], axis=0) - letters).max() < _CARET_TINT:
        return None
    bare = crop.copy()
    bare[:, start - 1 :] = paper  # With its blurred edge.
    return bare


def _paper(crop: NDArray[np.uint8]) -> Any:
    return np.median(np.concatenate((crop[0], crop[-1])), axis=0)
