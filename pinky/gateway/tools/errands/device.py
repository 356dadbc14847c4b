"""Reading a phone's facts, and setting its switches for the task."""

import re

from pinky.gateway.boundaries.drivers import Driver
from pinky.gateway.steps.step import Step
from pinky.gateway.tools.arguments import invalid
from pinky.gateway.tools.calling import Arguments, Calling
from pinky.model.device import Appearance, Facts, Flips, Place, Positions, Rotation
from pinky.model.errands import Errand, Purpose
from pinky.model.figures import free_space
from pinky.model.results import Result
from pinky.screen import quote

UNTIL_THE_END = "Pinky puts it back when the task ends."

_DEGREES = r"\s*([-+]?[0-9]{1,3}(?:\.[0-9]+)?)\s*"
_PLACE = re.compile(rf"\s*[(\[]?{_DEGREES}[, ]{_DEGREES}[)\]]?\s*")
_RESET = Errand(purpose=Purpose.SETTINGS, action="Put the phone's switches back", harmless=True)
_WHOLE_PHONE = "This holds for the whole phone, and so for the apps that you use too."
_KEEPS_ITS_WAY = "note: The app in front keeps its own orientation."


async def device(calling: Calling) -> Result:
    flips, reset = _flips(calling.arguments), calling.arguments.get("reset", False)

    async def read(step: Step) -> None:
        switches = step.phone.switches
        lines = [*_facts(await switches.facts()), _stand(await switches.read())]
        phone = calling.parts.phones.get(step.lease.phone.id)
        if phone.backend_reason:
            lines.append(f"backend: {phone.backend} · {phone.backend_reason}")
        step.conclude("\n".join(lines))

    async def flip(driver: Driver) -> None:
        if reset:
            await driver.switches.reset()
        await driver.switches.set(flips)

    async def change(step: Step) -> None:
        await step.phone.switches.check(flips)
        await step.run_errand(_RESET if flips == Flips() else _errand(flips), flip)
        lines = [_stand(await step.phone.switches.read())]
        if reset or flips.rotation or flips.appearance:
            view = await step.look()
            calling.parts.takeovers.check(step.lease)
            size = view.snapshot.size
            shown = Rotation.LANDSCAPE if size.width > size.height else Rotation.PORTRAIT
            lines += [_KEEPS_ITS_WAY] * (flips.rotation not in (None, Rotation.AUTO, shown))
            lines.append(step.lease.memory.tell(view, whole=True))
        step.conclude("\n".join(lines))

    return await calling.run_errands(change if reset or flips != Flips() else read)


def _flips(arguments: Arguments) -> Flips:
    return Flips(
        rotation=Rotation(arguments["rotation"]) if "rotation" in arguments else None,
        appearance=Appearance(arguments["appearance"]) if "appearance" in arguments else None,
        location=place_of(arguments["location"]) if "location" in arguments else None,
    )


def place_of(text: str) -> Place:
    if found := _PLACE.fullmatch(text.replace("\N{MINUS SIGN}", "-")):
        latitude, longitude = (round(float(each), 6) + 0.0 for each in found.groups())  # No -0.
        if abs(latitude) <= 90 and abs(longitude) <= 180:
            return Place(latitude, longitude)
    raise invalid(
        'location must be latitude,longitude in degrees, such as "48.8584,2.2945": the first '
        "from -90 to 90, the second from -180 to 180."
    )


def _errand(flips: Flips) -> Errand:
    chosen = {
        "rotation": flips.rotation,
        "appearance": flips.appearance,
        "location": flips.location,
    }
    changes = ", ".join(f"{name} to {value}" for name, value in chosen.items() if value)
    details = f"{_WHOLE_PHONE} {UNTIL_THE_END}"
    return Errand(purpose=Purpose.SETTINGS, action=f"Set {changes}", details=details)


def _facts(facts: Facts) -> list[str]:
    battery = storage = "unknown"
    if facts.battery:
        battery = f"{facts.battery.percent}%" + ", charging" * facts.battery.charging
    if facts.storage:
        storage = free_space(facts.storage.free_bytes, facts.storage.total_bytes)
    return [
        f"model: {quote(facts.model)} · system: {quote(facts.system)}",
        f"battery: {battery} · storage: {storage}",
    ]


def _stand(positions: Positions) -> str:
    parts = [
        f"rotation: {positions.rotation or 'unsupported'}",
        f"appearance: {positions.appearance or 'unsupported'}",
        f"location: {positions.location or 'not simulated'}",
        *(f"language of {quote(app)}: {quote(tag)}" for app, tag in positions.locales.items()),
    ]
    return " · ".join(parts)
