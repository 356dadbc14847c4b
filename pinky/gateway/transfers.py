"""Lets an agent at the local folder of a phone that it holds. Nothing here reaches the phone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from attrs import frozen

from pinky.gateway.boundaries.files import Folder
from pinky.gateway.parts import Parts
from pinky.gateway.tenure.leases import Lease
from pinky.model.agents import Agent
from pinky.model.errands import Errand, Purpose

FETCHING = Errand(purpose=Purpose.FETCH_FILES, action="Fetch files from the phone's Pinky folder")


@frozen
class Access:
    folder: Folder
    check: Callable[[], None]  # Refuses once the agent may no longer use the folder.


class Transfers:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    @contextmanager
    def access(self, agent: Agent, device: str | None) -> Iterator[Access]:
        lease = self._parts.leases.find(agent, device)
        self._check(lease)
        with self._parts.leases.in_use(lease):
            yield Access(self._parts.folders.of(lease.phone.id), partial(self._check, lease))

    def _check(self, lease: Lease) -> None:
        """Whatever turns `phone_files` off turns this off too."""
        self._parts.leases.check(lease)
        if barrier := self._parts.judge.rule_on_errand(lease, FETCHING).barrier:
            raise barrier.refusal()
