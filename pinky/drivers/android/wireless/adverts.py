"""What phones announce by mDNS. Anyone on the network can announce anything."""

import re
from enum import StrEnum

from attrs import frozen

from pinky.drivers.addresses import Address, is_nearby
from pinky.drivers.android.adb.tracker import Transport
from pinky.drivers.android.attaching.identity import presumed_id

_LONGEST_NAME = 63  # A DNS label.
# With Bonjour's daemon behind it, adb ends a type with a dot.
_LINE = re.compile(r"([^\t]+)\t([^\t]+?)\.?\t([0-9.]+):([0-9]{1,5})")


class Kind(StrEnum):
    PAIRING = "_adb-tls-pairing._tcp"
    CONNECT = "_adb-tls-connect._tcp"


@frozen
class Advert:
    name: str
    kind: Kind
    address: Address


def advert(name: str, kind: str, host: str, port: int) -> Advert | None:
    """None unless it could be a phone nearby. An advert must not aim adb at anything else."""
    try:
        known = Kind(kind)
    except ValueError:
        return None
    if not is_nearby(host, port) or len(name) > _LONGEST_NAME or not name.isprintable():
        return None
    return Advert(name, known, Address(host, port))


def parse_adverts(listing: str) -> list[Advert]:
    """adb's answer to `mdns:services`."""
    lines = filter(None, map(_LINE.fullmatch, listing.split("\n")))
    return list(filter(None, (advert(it[1], it[2], it[3], int(it[4])) for it in lines)))


def id_in(guid: str) -> str:
    """A phone announces its connect service under the guid that it gave on pairing."""
    return presumed_id(Transport(id=0, serial=f"{guid}.{Kind.CONNECT}", state="device"))
