"""What every part of one iPhone's driver is given."""

from typing import Any

from attrs import define, field, frozen

from pinky.drivers.ios.attaching.usbmux import Ports
from pinky.drivers.ios.pipe.supervisor import Worker
from pinky.drivers.ios.watching.testimony import Testimony
from pinky.gateway.boundaries.drivers import Undo
from pinky.model.phones import Duty


@frozen(kw_only=True)
class Identity:
    udid: str  # The phone's id, over a cable and over Wi-Fi.
    name: str
    model: str  # Such as iPhone17,1.
    version: str  # Such as 27.0.1.
    mark: str = field(default="", repr=False)

    @property
    def release(self) -> tuple[int, ...]:
        return tuple(int(part) for part in self.version.split(".") if part.isdecimal())


@define(kw_only=True)
class Gear:
    clock: Any
    identity: Identity
    worker: Worker
    ports: Ports
    undo: Undo
    wireless: bool = False  # Its best link is. Discovery keeps it current.
    duty: Duty = Duty.NONE  # The driver keeps it current.
    testimony: Testimony = field(factory=Testimony)
    # By app id, such as for a language. They take hold only when the app starts afresh.
    launch_arguments: dict[str, tuple[str, ...]] = field(factory=dict)
