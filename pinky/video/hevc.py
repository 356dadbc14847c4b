"""What Pinky reads of HEVC's own syntax (ITU-T H.265, section 7.3). It decodes no picture."""

from collections.abc import Iterable
from contextlib import suppress

from attrs import frozen

from pinky.model.geometry import Size

SPS = 33
PARAMETER_SETS = 32, SPS, 34  # With the VPS and the PPS.
PICTURES = range(32)
KEY_PICTURES = range(16, 22)

_START = b"\0\0\1"
_SUBSAMPLING = {1: (2, 2), 2: (2, 1)}  # By chroma format: the unit of cropping.


@frozen
class Description:
    size: Size
    web_codec: str  # As ISO/IEC 14496-15, annex E, names it.


def kind(unit: bytes) -> int:
    return unit[0] >> 1 & 0x3F


def starts_picture(unit: bytes) -> bool:
    return len(unit) > 2 and bool(unit[2] & 0x80)


def annex_b(units: Iterable[bytes]) -> bytes:
    return b"".join(b"\0" + _START + unit for unit in units)


def describe(config: bytes) -> Description | None:
    """From the SPS among these parameter sets. None if there is none, or it is damaged."""
    for unit in config.split(_START)[1:]:
        if unit and kind(unit) == SPS:
            with suppress(ValueError):
                return _describe(_Bits(unit[2:256].replace(b"\0\0\3", b"\0\0")))
    return None


class _Bits:
    def __init__(self, data: bytes) -> None:
        self._left = "".join(f"{byte:08b}" for byte in data)

    def take(self, count: int) -> int:
        if count > len(self._left):
            raise ValueError("It ends too soon.")
        taken, self._left = self._left[:count], self._left[count:]
        return int(taken or "0", 2)

    def golomb(self) -> int:
        return self.take(2 * self._left.index("1") + 1) - 1


def _describe(bits: _Bits) -> Description:
    _, sub_layers, _ = map(bits.take, (4, 3, 1))
    space, tier, profile, compatible, constraints, level = map(bits.take, (2, 1, 5, 32, 48, 8))
    present = [(bits.take(1), bits.take(1)) for _ in range(sub_layers)]
    bits.take(2 * (8 - sub_layers) if sub_layers else 0)
    bits.take(sum(88 * own_profile + 8 * own_level for own_profile, own_level in present))
    bits.golomb()
    chroma = bits.golomb()
    bits.take(chroma == 3)
    width, height = bits.golomb(), bits.golomb()
    if bits.take(1):
        across, down = _SUBSAMPLING.get(chroma, (1, 1))
        width -= across * (bits.golomb() + bits.golomb())
        height -= down * (bits.golomb() + bits.golomb())
    if min(width, height) < 1:
        raise ValueError("It has no picture.")
    parts = (
        f"{['', 'A', 'B', 'C'][space]}{profile}",
        f"{int(f'{compatible:032b}'[::-1], 2):X}",
        f"{'LH'[tier]}{level}",
        *(f"{byte:X}" for byte in constraints.to_bytes(6).rstrip(b"\0")),
    )
    return Description(Size(width, height), ".".join(("hev1", *parts)))
