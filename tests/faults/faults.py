"""What can go wrong at a point, and how the world is put right afterwards."""

import asyncio

from tests.faults.rigs import PATIENCE
from tests.support.gateway import eventually


class Fault:
    """One instance strikes at most once."""

    def can_strike(self, trial, writes, calls):
        return True

    async def strike(self, trial):
        """Return whether the write at this point fails."""

    def fails_later_writes(self):
        return False

    async def heal(self, rig):
        pass


class Kill(Fault):
    """SIGKILL, and a new start on the same folder."""

    async def strike(self, trial):
        await trial.rig.crash()

    async def heal(self, rig):
        await rig.restart(phones=0)
        await rig.until_ready()


class Cancel(Fault):
    """The gateway goes on from the point only once it has heard."""

    def can_strike(self, trial, writes, calls):
        return calls and not (trial.out_of_time or trial.call.done())

    async def strike(self, trial):
        trial.call.cancel()
        await asyncio.wait([trial.call])
        await trial.rig.until_no("calls")


class Drop(Fault):
    """The cable is pulled, and plugged in again once the call is over."""

    async def strike(self, trial):
        trial.rig.phone.unplug()

    async def heal(self, rig):
        async def missed():
            return not await rig.is_ready()

        await eventually(missed, PATIENCE)
        rig.phone.plug()
        await rig.until_ready()


class FailedWrite(Fault):
    def can_strike(self, trial, writes, calls):
        return writes

    async def strike(self, trial):
        return True


class Outage(FailedWrite):
    """That write fails, and every other until the call is over."""

    def fails_later_writes(self):
        return True


FAULTS = {"kill": Kill, "cancel": Cancel, "drop": Drop, "write": FailedWrite, "outage": Outage}
