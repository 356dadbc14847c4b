"""Turns a capture, an image file or a clip of video, into pixels. Everything here blocks."""

from io import BytesIO
from operator import is_
from threading import Lock
from typing import TYPE_CHECKING

from PIL import Image

from pinky.model.errors import Refusal, Status
from pinky.model.geometry import Size
from pinky.model.media import Clip, Codec, Format, Packet

if TYPE_CHECKING:
    from av import VideoFrame

MOST_PIXELS = 8192 * 4320
LONGEST_SIDE = 8192
MOST_PLAYERS = 3

_ALIGNMENT = 16  # Encoders round each side of a video to a multiple of at most this.
_BLACK = 8  # Of 255: what lossy encoding makes of black.
_BAR_SHARE = 0.07  # Of the longer side. System bars still show over a protected window.
_BAND_ROWS = 64
_UNSPECIFIED_MATRIX = 2


class Decoder:
    """For any thread. A clip that extends a recent one costs only its new packets."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._idle: list[_Player] = []  # The least recently used comes first.

    def pixels(self, capture: bytes | Clip) -> Image.Image:
        """In RGB, at the capture's own size. Refuses with `screen_unreadable`."""
        return self._pixels(capture, None)[0]

    def decode(self, capture: bytes | Clip) -> Image.Image:
        """As `pixels`, but a black video is no picture of the screen."""
        return self._decode(capture, None)[0]

    def screen(self, capture: bytes | Clip, size: Size) -> Image.Image:
        """As `decode`, for a capture that must have the shape of a screen of this size."""
        return self.scaled(capture, size, None)[0]

    def scaled(
        self, capture: bytes | Clip, size: Size, wanted: Size | None
    ) -> tuple[Image.Image, Size]:
        """As `screen`, at the wanted size. The capture's own comes with it."""
        image, own = self._decode(capture, wanted)
        if isinstance(capture, Clip):
            fits = has_shape(own, size)
        else:
            fits = abs(own.width / own.height - size.width / size.height) <= 0.02
        if not fits:
            raise _unreadable("The screen turned during the screenshot.")
        return image, own

    def forget(self) -> None:
        """Each decoder that is kept holds several whole frames."""
        with self._lock:
            self._idle = []

    def _decode(self, capture: bytes | Clip, wanted: Size | None) -> tuple[Image.Image, Size]:
        image, own = self._pixels(capture, wanted)
        if isinstance(capture, Clip) and _is_blank(image):
            raise _unreadable(
                "The phone's video is black: the app protects its window from capture, "
                "or the screen is dark."
            )
        return image, own

    def _pixels(self, capture: bytes | Clip, wanted: Size | None) -> tuple[Image.Image, Size]:
        if isinstance(capture, bytes):
            return _open(capture, wanted)
        if capture.format.codec is Codec.MJPEG:
            return _open(capture.packets[-1].data if capture.packets else b"", wanted)
        player = self._take(capture)
        played = player.play(capture.packets, wanted)
        # A screenshot is mostly a lone key frame, whose decoder would never be used again.
        if player.reusable and len(capture.packets) > 1:
            with self._lock:
                self._idle = [*self._idle, player][-MOST_PLAYERS:]
        return played

    def _take(self, clip: Clip) -> "_Player":
        with self._lock:
            if behind := [player for player in self._idle if player.leads_to(clip)]:
                nearest = max(behind, key=lambda player: len(player.played))
                self._idle.remove(nearest)
                return nearest
        return _Player(clip.format)


def skew(image: Size, size: Size) -> float:
    """By how many of its pixels an image's shorter side misses a screen's shape."""
    return abs(image.width * size.height - image.height * size.width) / max(size.width, size.height)


def has_shape(frame: Size, size: Size) -> bool:
    return skew(frame, size) <= _ALIGNMENT


class _Player:
    """One decoder, and how far it has come. After a refusal it is of no use."""

    def __init__(self, format: Format) -> None:
        import av  # It takes a while to load, and plain adb never needs it.

        if format.codec not in (Codec.H264, Codec.HEVC):
            raise _damaged()
        if format.size:
            _check_size(format.size.width, format.size.height)
        self._format = format
        context = av.CodecContext.create(format.codec.value, "r")
        assert isinstance(context, av.VideoCodecContext)
        self._context = context
        # Threads would hold frames back, or turn off the check for missing parts of one.
        self._context.thread_count = 1
        self._context.options = {"err_detect": "explode", "max_pixels": str(MOST_PIXELS)}
        self._frame: VideoFrame | None = None
        self.played: tuple[Packet, ...] = ()
        self.reusable = True

    def leads_to(self, clip: Clip) -> bool:
        return (
            clip.format == self._format
            and len(self.played) <= len(clip.packets)
            and all(map(is_, self.played, clip.packets))
        )

    def play(self, packets: tuple[Packet, ...], wanted: Size | None) -> tuple[Image.Image, Size]:
        import av

        if not packets or not packets[0].key:
            raise _damaged()
        last = len(packets) - 1
        try:
            for place in range(len(self.played), len(packets)):
                if not (data := packets[place].data):
                    raise _damaged()
                packet = av.Packet(data if place else self._format.config + data)
                packet.pts = place
                self._note(self._context.decode(packet))
            if self._frame is None or self._frame.pts != last:
                # The stream's header allows for reordering, so the frame comes only at the end.
                self.reusable = False
                self._note(self._context.decode(None))
            if self._frame is None or self._frame.pts != last:
                raise _damaged()
            self.played = packets
            own = Size(self._frame.width, self._frame.height)
            return _to_rgb(self._frame, wanted or own), own
        except av.FFmpegError:
            raise _damaged() from None

    def _note(self, frames: "list[VideoFrame]") -> None:
        for frame in frames:
            # What the decoder patched up shows an earlier screen, and so may every later frame.
            if frame.is_corrupt:
                raise _damaged()
            _check_size(frame.width, frame.height)
            self._frame = frame


def _to_rgb(frame: "VideoFrame", size: Size) -> Image.Image:
    """Scaling on the way takes a third of the time that scaling afterwards does."""
    # For a stream that does not say, FFmpeg assumes BT.601 and scrcpy's own client BT.709.
    matrix = "ITU709" if frame.colorspace == _UNSPECIFIED_MATRIX else None
    rgb = frame.reformat(
        size.width,
        size.height,
        "rgb24",
        src_colorspace=matrix,
        src_color_range=frame.color_range,
        interpolation="BILINEAR",
        threads=1,
    )
    plane = rgb.planes[0]
    return Image.frombytes(
        "RGB", (rgb.width, rgb.height), memoryview(plane), "raw", "RGB", plane.line_size
    )


def _open(data: bytes, wanted: Size | None) -> tuple[Image.Image, Size]:
    try:
        image = Image.open(BytesIO(data))
        _check_size(*image.size)
        rgb = image.convert("RGB")
    except (OSError, Image.DecompressionBombError):
        raise _unreadable("The phone's screenshot is damaged.") from None
    if wanted:
        rgb = rgb.resize((wanted.width, wanted.height), Image.Resampling.BILINEAR)
    return rgb, Size(*image.size)


def _is_blank(image: Image.Image) -> bool:
    width, height = image.size
    bar = round(max(width, height) * _BAR_SHARE)
    # Turned sideways, the navigation bar is at either end and the status bar is thinner.
    across, down = (bar, min(bar, height // 10)) if width > height else (0, bar)
    bands = (  # On most screens the first settles it.
        image.crop((across, top, width - across, min(top + _BAND_ROWS, height - down)))
        for top in range(down, height - down, _BAND_ROWS)
    )
    return all(band.point(lambda level: level > _BLACK).getbbox() is None for band in bands)


def _check_size(width: int, height: int) -> None:
    if min(width, height) < 1 or max(width, height) > LONGEST_SIDE or width * height > MOST_PIXELS:
        raise _unreadable(
            f"The phone's picture claims to be {width} by {height} pixels. "
            f"The limit is {LONGEST_SIDE} by {MOST_PIXELS // LONGEST_SIDE}."
        )


def _damaged() -> Refusal:
    return _unreadable("The phone's video is damaged. Try again.")


def _unreadable(message: str) -> Refusal:
    return Refusal(Status.SCREEN_UNREADABLE, message)
