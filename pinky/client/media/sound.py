"""Plays a phone's sound on this computer."""

from collections.abc import Callable, Generator, Sequence
from threading import Lock
from typing import Any

import av
import miniaudio
from twisted.internet.defer import Deferred
from twisted.internet.threads import deferToThreadPool

from pinky.client.media.live import Connection
from pinky.client.media.streams import Interrupted, Item, Stream
from pinky.model.errors import PinkyError
from pinky.model.media import Format, Packet

RATE, CHANNELS = 48000, 2
SAMPLE_BYTES = 2 * CHANNELS
CUSHION_BYTES = SAMPLE_BYTES * RATE * 60 // 1000
MOST_BYTES = SAMPLE_BYTES * RATE * 250 // 1000
NO_OUTPUT = "This computer has no sound output. Connect a speaker, and turn the sound on again."

# Left to itself, miniaudio falls back to an output that discards the sound.
_REAL_OUTPUTS = [each for each in miniaudio.Backend if each.name not in ("NULL", "CUSTOM")]


class JitterBuffer:
    """Starts once it has a cushion, and skips ahead rather than fall behind. For any thread."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._samples = bytearray()
        self._playing = False

    def add(self, samples: bytes) -> None:
        with self._lock:
            self._samples += samples
            if len(self._samples) > MOST_BYTES:
                del self._samples[:-CUSHION_BYTES]

    def take(self, size: int) -> bytes:
        """Exactly that many bytes, with silence for what is missing."""
        with self._lock:
            if not self._playing and len(self._samples) < CUSHION_BYTES:
                return bytes(size)
            taken = bytes(self._samples[:size])
            del self._samples[:size]
            self._playing = len(taken) == size
            return taken.ljust(size, b"\0")


class SoundDecoder:
    """A packet takes about a tenth of a millisecond, so it needs no thread."""

    def __init__(self, format: Format) -> None:
        context = av.CodecContext.create(format.codec.value, "r")
        assert isinstance(context, av.AudioCodecContext)
        context.extradata = format.config
        self._context = context
        self._resampler = av.AudioResampler("s16", "stereo", RATE)

    def decode(self, packet: Packet) -> bytes:
        """A damaged packet gives nothing, and the next one does not depend on it."""
        try:
            frames = self._context.decode(av.Packet(packet.data)) if packet.data else []
            frames = [each for frame in frames for each in self._resampler.resample(frame)]
        except (av.FFmpegError, ValueError):
            return b""
        return b"".join(bytes(each.planes[0])[: each.samples * SAMPLE_BYTES] for each in frames)


class Sound:
    """`say` hears why the phone is silent for now."""

    def __init__(
        self,
        reactor: Any,
        connection: Connection,
        device: str,
        say: Callable[[str], object],
        outputs: Sequence[miniaudio.Backend] = _REAL_OUTPUTS,
    ) -> None:
        self._reactor = reactor
        self._connection = connection
        self._device = device
        self._say = say
        self._outputs = list(outputs)
        self._decoder: SoundDecoder | None = None
        self._stream: Stream | None = None
        self._stopped = False
        self.buffer = JitterBuffer()

    async def play(self) -> None:
        """Until `stop`. Raise whatever else ends it."""
        speaker = await self._on_thread(self._open)
        try:
            if not self._stopped:
                self._stream = await self._connection.stream(
                    "streams.listen", self._device, self._receive
                )
                if self._stopped:
                    self._stream.leave()
                await self._stream.finished()
        finally:
            await self._on_thread(speaker.close)

    def stop(self) -> None:
        self._stopped = True
        if self._stream:
            self._stream.leave()

    def _open(self) -> Any:
        samples = self._samples()
        next(samples)
        try:
            speaker = miniaudio.PlaybackDevice(
                nchannels=CHANNELS,
                sample_rate=RATE,
                buffersize_msec=20,
                backends=self._outputs,
                app_name="Pinky",
            )
            speaker.start(samples)
        except miniaudio.MiniaudioError:
            raise PinkyError(NO_OUTPUT) from None
        return speaker

    def _samples(self) -> Generator[bytes, int, None]:
        wanted = yield b""
        while True:
            wanted = yield self.buffer.take(wanted * SAMPLE_BYTES)

    def _receive(self, item: Item) -> None:
        match item:
            case Format():
                self._decoder = SoundDecoder(item)
            case Packet() if self._decoder:
                self.buffer.add(self._decoder.decode(item))
            case Interrupted(why):
                self._say(why)

    def _on_thread(self, work: Callable[[], Any]) -> Deferred[Any]:
        return deferToThreadPool(self._reactor, self._reactor.getThreadPool(), work)
