"""Times OCR on a whole screen: python -m tests.benchmarks.ocr

docs/phones/ocr.md has the method and the figures.
"""

import time
from random import Random
from statistics import median

from PIL import Image, ImageDraw, ImageFont

from tests.support.loop import reactor, stop, wait  # isort: skip

from pinky.model.geometry import Rect, Size
from pinky.model.phones import Snapshot
from pinky.model.tree import Tree
from pinky.ocr import Ocr
from tests.benchmarks.meters import peak_memory
from tests.benchmarks.shop import price
from tests.benchmarks.tables import megabytes, table
from tests.ocr.drawn import GAME, picture, texts

SIZE = Size(1080, 2400)
LINES, SCREENS = 18, 5
EMPTY = Snapshot(size=SIZE, app=GAME, tree=Tree(nodes=(), size=SIZE))


def new_screen(random):
    image, font = Image.new("RGB", (SIZE.width, SIZE.height), "white"), ImageFont.load_default(48)
    for row in range(LINES):
        words = f"Order number {random.randint(1000, 9999)} for {price(random)}"
        ImageDraw.Draw(image).text((60, 200 + 115 * row), words, "black", font)
    return picture(image)


async def seconds_to_read(ocr, screen):
    began = time.perf_counter()
    lines = texts(await ocr.read(screen, EMPTY, [Rect.of(SIZE)]))
    seconds = time.perf_counter() - began
    assert sum(line.startswith("Order number") for line in lines) > 0.8 * LINES, lines
    return seconds


async def measure():
    ocr, random = Ocr(reactor), Random(0)
    screens = [new_screen(random) for _ in range(1 + SCREENS)]
    try:
        first, *later, again = [await seconds_to_read(ocr, it) for it in (*screens, screens[-1])]
        table(
            ("", ""),
            ("First screen, with the worker's start", f"{first:.1f} s"),
            ("Later screens with new lines, median of five", f"{median(later):.1f} s"),
            ("The same pixels again", f"{again:.2f} s"),
            ("The worker's peak memory (`VmHWM`)", megabytes(peak_memory(ocr.pid))),
        )
    finally:
        await ocr.close()


if __name__ == "__main__":
    try:
        wait(measure())
    finally:
        stop()
