"""Copies files before a person is asked about them, so that what they allow is what is sent."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from pinky.gateway.boundaries.files import Folder
from pinky.gateway.steps.step import Step
from pinky.model.files import Sealed


@asynccontextmanager
async def sealed(step: Step, folder: Folder, paths: Iterable[str]) -> AsyncIterator[list[Sealed]]:
    files: list[Sealed] = []
    try:
        for path in paths:
            files.append(await folder.seal(path))
            if step.halted:
                raise step.halted.refusal()
        yield files
    finally:
        await folder.discard(files)
