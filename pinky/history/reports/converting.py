"""Encodes frames of any size and colour as H.264 of one size. Everything here blocks."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from av.filter import Graph

from pinky.model.recordings import Segment

TICK = Fraction(1, 90_000)

_LONGEST_SIDE = 1600
_TICKS_A_FRAME = 3000  # At most 30 a second.
_BT709, _UNSPECIFIED, _SRGB, _LIMITED_RANGE = 1, 2, 13, 1
# With no frames held back it needs little memory, and they come out in their order.
_ENCODING = {"preset": "veryfast", "tune": "zerolatency", "crf": "25", "g": "60"}


class Converter:
    def __init__(self, output: Any, segments: Sequence[Segment]) -> None:
        self._stream = output.add_stream("h264", rate=30, options=_ENCODING, time_base=TICK)
        encoder = self._stream.codec_context
        encoder.width, encoder.height = self._size = _canvas(segments)
        encoder.pix_fmt, encoder.thread_count, encoder.max_b_frames = "yuv420p", 1, 0
        encoder.colorspace, encoder.color_range = _BT709, _LIMITED_RANGE
        encoder.color_primaries, encoder.color_trc = _BT709, _SRGB  # Else browsers guess.
        self._held: Any = None
        self._fitters: dict[object, Graph] = {}  # One that is dropped waits for the collector.

    def encode(self, frame: Any) -> list[Any]:
        """Of frames that come too fast it keeps the last, which may stay on the screen for long."""
        held, self._held = self._held, frame
        if held is None or held.pts // _TICKS_A_FRAME == frame.pts // _TICKS_A_FRAME:
            return []
        return list(self._stream.encode(self._fitted(held)))

    def finish(self) -> list[Any]:
        if self._held is None:
            return []
        return [*self._stream.encode(self._fitted(self._held)), *self._stream.encode(None)]

    def _fitted(self, frame: Any) -> Any:
        """With black bars, if it has another shape."""
        frame.time_base = TICK
        if frame.colorspace == _UNSPECIFIED:  # As for screenshots.
            frame.colorspace = _BT709
        kind = frame.width, frame.height, frame.format.name, frame.colorspace, frame.color_range
        if kind not in self._fitters:
            self._fitters[kind] = self._graph(frame)
        graph = self._fitters[kind]
        graph.push(frame)
        fitted: Any = graph.pull()
        fitted.pict_type = 0  # Else each JPEG would become a key frame.
        return fitted

    def _graph(self, frame: Any) -> Graph:
        size = "{}:{}".format(*self._size)
        graph = Graph()
        graph.threads = 1
        graph.link_nodes(
            graph.add(
                "buffer",
                f"video_size={frame.width}x{frame.height}:pix_fmt={frame.format.name}:"
                f"time_base={TICK}:colorspace={frame.colorspace}:range={frame.color_range}",
            ),
            graph.add(
                "scale",
                f"{size}:force_original_aspect_ratio=decrease:force_divisible_by=2:"
                "out_color_matrix=bt709:out_range=tv",
            ),
            graph.add("format", "yuv420p"),
            graph.add("pad", f"{size}:-1:-1"),
            graph.add("buffersink"),
        ).configure()
        return graph


def _canvas(segments: Sequence[Segment]) -> tuple[int, int]:
    """The shape that is on show for longest."""
    shown: Counter[tuple[int, int]] = Counter()
    for each in segments:
        shown[each.width, each.height] += round(each.seconds * 1000)
    (((width, height), _),) = shown.most_common(1)
    scale = min(1, _LONGEST_SIDE / max(width, height))
    return max(2, round(width * scale / 2) * 2), max(2, round(height * scale / 2) * 2)
