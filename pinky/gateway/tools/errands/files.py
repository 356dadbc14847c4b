"""Syncing a phone's `Pinky/` folder with its twin on the gateway."""

from collections.abc import Sequence
from functools import partial

from pinky.gateway.boundaries.files import Folder
from pinky.gateway.phones.syncing import Syncing
from pinky.gateway.steps.sealing import sealed
from pinky.gateway.steps.step import Step
from pinky.gateway.tools.calling import Calling
from pinky.gateway.transfers import FETCHING
from pinky.model.errands import Errand, Purpose
from pinky.model.errors import Refusal, Status
from pinky.model.figures import counted
from pinky.model.files import MAX_FILE_BYTES, Sealed, in_units
from pinky.model.phones import Feature
from pinky.model.results import Result
from pinky.screen import quote

MOST_ON_A_CARD = 50
MOST_LISTED = 200

_HOW = (
    "To add a file: `pinky phone upload FILE`, or PUT /files?path=NAME beside /mcp with the same "
    "credential. Then call {next}. GET reads a file; DELETE removes the local copy."
)
_TO_SEND, _TO_INSTALL = "phone_files again to send it", "phone_app to install it"
_NO_TWIN = "This phone has no shared folder, so nothing is synced. Apps install from these files."


async def files(calling: Calling) -> Result:
    async def script(step: Step) -> None:
        folder = calling.parts.folders.of(step.lease.phone.id)
        syncing = Syncing(folder)
        listed = partial(_listed, folder, syncing, local=calling.agent.local)
        if Feature.FILES in step.lease.phone.lacks:
            step.check_errand(FETCHING)
            raise Refusal(Status.UNSUPPORTED, f"{_NO_TWIN}\n{await listed(next=_TO_INSTALL)}")
        await step.run_errand(FETCHING, lambda driver: syncing.fetch(driver.files))
        try:
            await _send(step, folder, syncing)
        except Refusal as refusal:
            if refusal.status is not Status.APPROVAL_DENIED:
                raise
            raise Refusal(refusal.status, f"{refusal}\n{await listed()}") from None
        step.conclude(await listed())

    return await calling.run_errands(script)


async def _send(step: Step, folder: Folder, syncing: Syncing) -> None:
    sizes = (await folder.listing()).sizes  # The owner can put a file of any size there.
    paths = sorted(path for path in syncing.to_send if sizes.get(path, 0) <= MAX_FILE_BYTES)
    too_large = f"not sent: it is over the limit of {in_units(MAX_FILE_BYTES)}"
    syncing.notes |= dict.fromkeys(syncing.to_send, too_large)
    syncing.notes |= dict.fromkeys(paths, "not sent yet")
    if paths:
        async with sealed(step, folder, paths[:MOST_ON_A_CARD]) as copies:
            errand = _copying(copies, syncing)
            await step.run_errand(errand, lambda driver: syncing.send(driver.files, copies))


def _copying(copies: Sequence[Sealed], syncing: Syncing) -> Errand:
    total = in_units(sum(copy.version.size for copy in copies))
    lines = [
        f"{quote(copy.path)} · {in_units(copy.version.size)}"
        + " · replaces the phone's copy" * bool(syncing.to_send[copy.path])
        for copy in copies
    ]
    return Errand(
        purpose=Purpose.COPY_FILES,
        action=f"Copy {counted(len(copies), 'file')} ({total}) to the phone's Pinky folder",
        details="\n".join(lines),
    )


async def _listed(folder: Folder, syncing: Syncing, *, local: bool, next: str = _TO_SEND) -> str:
    sizes, notes = (await folder.listing()).sizes, syncing.notes
    paths = [*sorted(notes), *sorted(sizes.keys() - notes.keys())]
    lines = []
    for path in paths[:MOST_LISTED]:
        size = in_units(sizes[path]) if path in sizes else None
        lines.append(" · ".join(filter(None, [quote(path), size, notes.get(path)])))
    if len(paths) > MOST_LISTED:
        lines.append(f"{len(paths) - MOST_LISTED} more are not listed.")
    heading = f"files: {len(sizes)}" + f" · folder on the gateway: {quote(folder.location)}" * local
    return "\n".join([heading, *lines, _HOW.format(next=next)])
