"""Reads and photographs a phone's screen by the fastest means that works just now."""

from contextlib import suppress
from functools import partial
from typing import Any

from attrs import evolve
from twisted.internet.task import deferLater

from pinky.drivers.android.companion import snapshots
from pinky.drivers.android.companion.client import Companion, Declined, Lost
from pinky.drivers.android.gear import MAIN_DISPLAY, Gear
from pinky.drivers.android.plain.phone import PlainDriver
from pinky.drivers.android.scrcpy.cast import Cast, Frozen
from pinky.model.characters import whole_characters
from pinky.model.errors import Refusal
from pinky.model.media import Clip
from pinky.model.phones import Alert, Picture, Snapshot
from pinky.model.tree import Tree

_UNSTAMPED = -1  # Of a read by plain adb, after which no change is heard of.
_MOST_NODES_ON_THE_REACTOR = 1000
_WAITS_FOR_A_WINDOW = (0.1, 0.4, 1.0)
_SILENT = "The companion runs, but sees no window. Restart the phone."
_UNDESCRIBED = "The phone stopped saying what that display shows."
_MALFORMED = "The companion's answer made no sense."
_TOO_LARGE = "This screen is larger than Pinky accepts. Move to another screen."
_FROZEN = "The phone stopped sending its picture."


class Lookout:
    def __init__(self, gear: Gear, plain: PlainDriver) -> None:
        self._gear = gear
        self._plain = plain
        self.labels = gear.testimony.labels
        # What the next input is aimed at. It is never given out as a read.
        self.last: Snapshot | None = None
        self.phone_locked = False  # At the last read, even if the display that was read is not.
        self._parsed: tuple[dict[str, Any], bool, Snapshot] | None = None
        self._heard_since = 0  # The stamp from which the companion has told of every change.
        self._labelled_until = 0.0

    async def read(self) -> Snapshot:
        return await self.read_fast() or self.seen(await self._plain.read())

    async def read_fast(self, *, regardless: bool = False) -> Snapshot | None:
        """None when there is no companion to ask."""
        gear = self._gear
        await gear.restored()
        with gear.attendant.kept():
            await gear.stage.prepare()
            for _ in range(2):
                fresh = not gear.attendant.running
                if not (
                    companion := await gear.attendant.get(regardless=regardless or self._staged)
                ):
                    break
                if fresh:
                    gear.activity.stamp += 1
                    self._heard_since = gear.activity.stamp
                began = gear.clock.seconds()
                if snapshot := await self._ask(companion):
                    gear.testimony.read(snapshot, began)
                    return snapshot
        if gear.stage.cast:
            gear.stage.abandon("That takes the companion, which stopped.")
        return None

    async def glimpse(self) -> None:
        """For the testimony alone. No input is aimed at it, and its failure changes nothing."""
        gear = self._gear
        display, began = gear.display, gear.clock.seconds()
        if companion := gear.attendant.running:
            with suppress(Declined, Lost, snapshots.Malformed):
                if gear.testimony.unchanged:
                    await companion.ping()
                if unchanged := gear.testimony.unchanged:
                    gear.testimony.read(unchanged, began)
                    return
                result = await companion.tree(display)
                snapshot = await self._parse(result, virtual=display != MAIN_DISPLAY)
                locked = self._is_locked(snapshot, display)
                gear.testimony.read(evolve(snapshot, locked=locked, display=display), began)

    async def own_tree(self) -> Tree | None:
        """Of the phone's own screen, whichever display a task uses. None if it cannot be read."""
        attendant = self._gear.attendant
        with attendant.kept(), suppress(Refusal, Declined, Lost, snapshots.Malformed):
            if companion := await attendant.get(regardless=True):
                return (await self._parse(await companion.tree(MAIN_DISPLAY), virtual=False)).tree
            return (await self._plain.read()).tree
        return None

    def seen(self, snapshot: Snapshot) -> Snapshot:
        """Take plain adb's read as the latest."""
        self.last = evolve(self.labels.labelled(snapshot), stamp=_UNSTAMPED)
        return self.last

    def changed_since(self, snapshot: Snapshot) -> bool | None:
        gear = self._gear
        if snapshot.stamp == _UNSTAMPED:
            return None
        if snapshot.stamp != gear.activity.stamp:
            return True
        heard = gear.attendant.running and snapshot.stamp >= self._heard_since
        return False if heard and gear.cast and gear.cast.live else None

    async def screenshot(self) -> Picture:
        gear, cast = self._gear, self._gear.cast
        if cast is None or not cast.live:
            return await self._plain.screenshot()
        # Never the latest frame: video can lag, and show an app that has since been left.
        with gear.attendant.kept():  # For the read that follows, though the task may end meanwhile.
            return await self._plain.screenshot(gear.display, partial(self.fresh_frame, cast))

    async def fresh_frame(self, cast: Cast) -> Clip | None:
        """None from a frozen session, which is then replaced."""
        generation = cast.generation
        try:
            return await cast.fresh_frame()
        except Frozen:
            if cast is self._gear.stage.cast:
                self._gear.stage.abandon(
                    "That display froze, as some do while the phone is locked."
                )
            elif cast.generation == generation:
                cast.restart(_FROZEN)
            return None

    async def learn_labels(self) -> None:
        if companion := self._gear.attendant.running:
            with suppress(Declined, Lost):
                asked_at = self._gear.clock.seconds()
                self.labels.learn(await companion.apps())
                self._labelled_until = asked_at

    @property
    def _staged(self) -> bool:
        """Nothing but the companion can read a display of the task's own."""
        return self._gear.stage.cast is not None

    async def _ask(self, companion: Companion) -> Snapshot | None:
        gear = self._gear
        try:
            for pause in (*_WAITS_FOR_A_WINDOW, None):
                display, stamp = gear.display, gear.activity.stamp
                result = await companion.tree(display)
                snapshot = await self._parse(result, virtual=display != MAIN_DISPLAY)
                if result["windows"] and snapshot.tree is None and not snapshot.locked:
                    return await self._without_tree(snapshot.problem, display, stamp)
                if result["windows"] or await self._is_empty(snapshot, display):
                    return await self._complete(snapshot, display, stamp)
                if pause:
                    await deferLater(gear.clock, pause)
            if self._staged:
                gear.stage.abandon(_UNDESCRIBED)
            else:
                await gear.attendant.failed(_SILENT, for_good=True)
        except Declined as declined:
            if declined.code == "too_large":
                return await self._without_tree(_TOO_LARGE, display, stamp)
            if self._staged:
                gear.stage.abandon(_UNDESCRIBED)
            else:
                await gear.attendant.failed(str(declined))
        except Lost as lost:
            await gear.attendant.failed(str(lost))
        except snapshots.Malformed:
            await gear.attendant.failed(_MALFORMED)
        return None

    async def _is_empty(self, snapshot: Snapshot, display: int) -> bool:
        """Whether a display that has no windows by the companion's account really has none."""
        if display == MAIN_DISPLAY:
            return snapshot.locked
        return (await self._plain.without_tree("", display)).app is None

    async def _without_tree(self, problem: str, display: int, stamp: int) -> Snapshot:
        """Back is allowed on such a screen only if the rules know which app is in front."""
        snapshot = self.labels.labelled(await self._plain.without_tree(problem, display))
        return await self._complete(snapshot, display, stamp)

    async def _parse(self, result: dict[str, Any], *, virtual: bool) -> Snapshot:
        """Most reads find the screen as the last one left it."""
        if self._parsed and self._parsed[:2] == (result, virtual):
            return self._parsed[2]
        parse = partial(snapshots.snapshot_of, result, self.labels.app, virtual=virtual)
        if snapshots.node_count(result) <= _MOST_NODES_ON_THE_REACTOR:
            snapshot = parse()
        else:
            snapshot = await self._gear.jobs.run(lambda _: parse(), self._gear.shell.deadline)
        self._parsed = result, virtual, snapshot
        self._gear.testimony.home = result["home"]
        return snapshot

    def _is_locked(self, snapshot: Snapshot, display: int) -> bool:
        unaffected = display != MAIN_DISPLAY and self._gear.stage.works_while_locked
        return snapshot.locked and not unaffected

    async def _complete(self, snapshot: Snapshot, display: int, stamp: int) -> Snapshot:
        gear = self._gear
        heard = list(gear.activity.alerts)
        # A rule may know an app by its label alone.
        if any(at > self._labelled_until and not self.labels.knows(of) for at, of, *_ in heard):
            await self.learn_labels()
        alerts = tuple(
            Alert(at=at, app=self.labels.app(of), text=whole_characters(text), toast=toast)
            for at, of, text, toast in heard
            if at <= self._labelled_until or self.labels.knows(of)
        )
        self.phone_locked = snapshot.locked
        locked = self._is_locked(snapshot, display)
        if snapshot.locked:  # Its owner keeps notifications off the lock screen for a reason.
            alerts = tuple(alert for alert in alerts if alert.toast)
        if display != MAIN_DISPLAY:  # Android shows every toast on the owner's screen.
            alerts = tuple(it for it in alerts if not it.toast or it.app == snapshot.app)
        self.last = evolve(snapshot, alerts=alerts, locked=locked, display=display, stamp=stamp)
        return self.last
