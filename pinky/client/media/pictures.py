"""Takes a phone's latest picture from its video."""

from pinky.client.media.streams import Interrupted, Item, Live
from pinky.client.person.rpc import RpcClient
from pinky.model.errors import PinkyError
from pinky.model.media import Clip, Format, Packet

_WAIT_SECONDS = 8


class _Collector:
    def __init__(self) -> None:
        self.format: Format | None = None
        self.packets: list[Packet] = []
        self.live = False
        self.trouble = "Wake the phone, or run `pinky doctor`."

    def add(self, item: Item) -> Clip | None:
        match item:
            case Format():
                self.format, self.packets = item, []
            case Packet(key=True):
                self.packets = [item]
            case Packet():
                self.packets.append(item)
            case Live():
                self.live = True
            case Interrupted(why):
                self.trouble, self.packets = why, []
        # What was kept for late joiners may be of a stream that has frozen since.
        if self.live and isinstance(item, Packet) and self.format and self.packets:
            return Clip(self.format, tuple(self.packets))
        return None


async def latest_clip(client: RpcClient, device: str) -> Clip:
    collector = _Collector()
    clips: list[Clip] = []

    def show(item: Item) -> None:
        if clip := collector.add(item):
            clips.append(clip)
            stream.leave()

    stream = await client.stream("streams.watch", device, show)
    deadline = client.reactor.callLater(_WAIT_SECONDS, stream.leave)
    try:
        await stream.finished()
    finally:
        if deadline.active():
            deadline.cancel()
    if not clips:
        raise PinkyError(f"No picture came within {_WAIT_SECONDS} s. {collector.trouble}")
    return clips[0]
