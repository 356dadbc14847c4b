"""Runs the PaddleOCR models. Only the worker process imports this."""

from typing import Any

import numpy as np
from PIL import Image
from rapidocr import RapidOCR

from pinky.model.geometry import Rect
from pinky.ocr.installed import models
from pinky.screen.recognized import Line


class Engine:
    def __init__(self) -> None:
        files = models()
        self._ocr: Any = RapidOCR(
            params={
                "Global.log_level": "critical",
                "Global.use_cls": False,
                "Global.use_rec": False,
                "Global.return_word_box": True,
                "Global.max_side_len": 1200,
                "Det.model_path": str(files.detection),
                "Det.limit_type": "max",
                "Det.limit_side_len": 1200,
                "Rec.model_path": str(files.recognition),
                "Rec.rec_batch_num": 1,
            }
        )

    def read(self, image: Image.Image) -> list[Line]:
        pixels = np.ascontiguousarray(np.asarray(image)[:, :, ::-1])
        boxes = getattr(self._ocr(pixels), "boxes", None)
        if boxes is None:
            return []
        found = self._ocr.recognize_txt(self._ocr.crop_text_regions(pixels, boxes))
        lines = []
        for box, text, score in zip(boxes, found.txts, found.scores, strict=True):
            bounds = Rect(*map(int, (*box.min(axis=0), *box.max(axis=0))))
            legible = score > 0.95 and len(text) * bounds.height > bounds.width
            lines.append(Line(bounds, text.strip() if legible else "", bool(legible)))
        return lines
