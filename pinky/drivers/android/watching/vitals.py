"""What a phone's card says of it. It takes no tree, so a task does not notice."""

from contextlib import suppress

from attrs import evolve

from pinky.drivers.android.adb.client import CommandFailed
from pinky.drivers.android.apps.names import Labels
from pinky.drivers.android.attaching.identity import Identity
from pinky.drivers.android.gear import Gear
from pinky.drivers.android.output.facts import parse_battery, parse_storage
from pinky.drivers.android.plain.phone import PlainDriver
from pinky.model.device import Details, Link
from pinky.model.errors import Refusal


async def read_details(gear: Gear, plain: PlainDriver, labels: Labels) -> Details:
    battery = storage = locked = app = None
    with suppress(CommandFailed):
        battery = parse_battery((await gear.shell.query("dumpsys battery")).text)
    with suppress(CommandFailed):
        storage = parse_storage((await gear.shell.query("df -k /data")).text)
    with suppress(Refusal):
        snapshot = await plain.without_tree("", gear.display)
        locked = snapshot.locked
        if snapshot.app and not locked:
            app = evolve(labels.app(snapshot.app.id), home=snapshot.app.home)
    return Details(
        connection=_link(gear.identity, wireless=gear.wireless),
        model=gear.identity.model,
        system=f"Android {gear.identity.release}".strip(),
        battery=battery,
        storage=storage,
        locked=locked,
        app=app,
    )


def _link(identity: Identity, *, wireless: bool) -> Link:
    return Link.VIRTUAL if identity.virtual else Link.WIFI if wireless else Link.USB
