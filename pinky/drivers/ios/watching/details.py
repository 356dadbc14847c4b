"""What a phone's card says of it. It starts no backend, so a task does not notice."""

from pinky.drivers.ios.gear import Gear
from pinky.drivers.names import one_line
from pinky.model.device import Battery, Details, Facts, Link, Storage
from pinky.model.errors import Refusal
from pinky.model.phones import App

_CARD_SECONDS = 10


async def read_facts(gear: Gear) -> Facts:
    told = await gear.worker.call("details.read", deadline=_CARD_SECONDS)
    battery = storage = None
    if isinstance(told["percent"], int):
        battery = Battery(told["percent"], told["charging"])
    if isinstance(told["free"], int) and isinstance(told["total"], int):
        storage = Storage(free_bytes=told["free"], total_bytes=told["total"])
    model = one_line(told["model"] or gear.identity.model)
    return Facts(model=model, system=_system(gear), battery=battery, storage=storage)


async def read_details(gear: Gear, locked: bool | None, app: App | None) -> Details:
    try:
        facts = await read_facts(gear)
    except Refusal:
        facts = Facts(model=gear.identity.model, system=_system(gear), battery=None, storage=None)
    return Details(
        connection=Link.WIFI if gear.wireless else Link.USB,
        model=facts.model,
        system=facts.system,
        battery=facts.battery,
        storage=facts.storage,
        locked=locked,
        app=None if locked else app,
    )


def _system(gear: Gear) -> str:
    return f"iOS {gear.identity.version}".strip()
