"""Closes the topmost overlay, by moves that accept nothing and need nobody's leave."""

from attrs import evolve

from pinky.flows import traces
from pinky.flows.traces import Trace, in_app
from pinky.gateway.looking.views import View
from pinky.gateway.steps.step import Script, Step
from pinky.gateway.tools.arguments import invalid
from pinky.gateway.tools.calling import Arguments
from pinky.model.errors import Refusal, Status
from pinky.model.phones import Snapshot
from pinky.policy.overlays import (
    Kind,
    Move,
    Overlay,
    kind_named,
    moves_for,
    overlays_on,
    still_shows,
)
from pinky.policy.overlays.banners import outside_areas
from pinky.policy.overlays.kinds import ANY_KIND
from pinky.policy.overlays.recognizing import page_of
from pinky.policy.overlays.stakes import stakes_of
from pinky.screen import quote

WAIT_SECONDS = 8.0  # A long snackbar, or the usual countdown of an advert.
POLL_SECONDS = 0.4


def dismiss(arguments: Arguments) -> Script:
    name = arguments.get("kind", "").strip() or ANY_KIND
    kind = kind_named(name)
    if kind is None and name.casefold() != ANY_KIND:
        raise invalid(f"There is no kind {quote(name)}. Leave it out, or give: {', '.join(Kind)}.")

    async def script(step: Step) -> None:
        view = await step.look()
        found = overlays_on(_seen(view))
        if view.snapshot.pixels_only:
            message = "This phone gives no elements, so an overlay cannot be told from its page."
            raise Refusal(Status.UNSUPPORTED, f"{message} Tap what closes it.")
        overlay = next((each for each in found if kind in (None, each.kind)), None)
        if overlay is None:
            none = f"no {kind.words if kind else 'overlay'} found, so nothing was touched"
            step.report(Status.SETTLED, none + _others(found))
        else:
            await _Dismissal(step, view, overlay).run()

    return script


class _Dismissal:
    def __init__(self, step: Step, view: View, overlay: Overlay) -> None:
        self._step, self._view, self._overlay = step, view, overlay
        self._done: list[Move] = []

    async def run(self) -> None:
        step, first = self._step, self._view
        kind, trace = (
            self._overlay.kind,
            in_app(first.snapshot.app, Trace(move=traces.Move.DISMISS)),
        )
        step.undertake(f"Close the {kind.words}", lambda: trace, kind=kind.value)
        while move := self._next():
            self._done.append(move)
            if move.input:
                await step.perform(move.input, only_if=self._is_still_on_offer)
                there = self._see(await step.look())
            else:
                there = await self._wait()
            if not there:
                step.report(Status.SETTLED, self._outcome(first))
                return
        self._stop()

    def _next(self) -> Move | None:
        tried = {(move.way, move.words) for move in self._done}
        moves = moves_for(self._overlay, self._view.open_screen())
        untried = (move for move in moves if (move.way, move.words) not in tried)
        return next(filter(self._is_free, untried), None)

    def _is_free(self, move: Move) -> bool:
        """A rule that lets a deed pass does not make it a way of declining."""
        if move.input is None:
            return True
        ruling = self._step.rule(self._view, move.input)
        return not (ruling.barrier or ruling.verdict.asks or ruling.question.effect.actions)

    def _is_still_on_offer(self, view: View) -> bool:
        """The guard would not mind if "Not now" had turned into "Allow"."""
        overlay = view.screen and still_shows(self._overlay, _seen(view))
        return bool(overlay and self._done[-1] in moves_for(overlay, view.open_screen()))

    def _see(self, view: View) -> bool:
        """Whether it is still there."""
        self._view, now = view, still_shows(self._overlay, _seen(view))
        self._overlay = now or self._overlay
        return now is not None

    async def _wait(self) -> bool:
        """Until it goes, or offers a way out that it did not."""
        until, known = self._view.read_at + WAIT_SECONDS, self._next()
        while self._view.read_at < until and self._next() == known:
            if not self._see(await self._step.linger(POLL_SECONDS)):
                return False
        return True

    def _outcome(self, first: View) -> str:
        overlay, snapshot = self._overlay, _seen(self._view)
        others = overlays_on(snapshot)
        if overlay.kind is Kind.TOAST and overlay.panel is None:
            end = "its time is up, though this phone does not say when one goes"
        elif overlay.panel and any(each.panel for each in others):
            end = "it no longer shows"  # What is there now may be over it.
        else:
            end = "it is gone"
        if self._view.app_id != first.app_id and overlay.kind is not Kind.SYSTEM_ALERT:
            end += "; another app is in front now"
        return f"{overlay.kind.words}: {self._deeds()}, and {end}{_others(others)}"

    def _stop(self) -> None:
        tried = f"Pinky {self._deeds()}" if self._done else "Nothing was touched"
        self._step.lease.memory.in_step = False  # So that the whole screen follows.
        stakes = stakes_of(self._overlay, page_of(_seen(self._view)))
        why = (
            f"No {'other ' * bool(self._done)}move is known to decline and needs nobody's leave, "
            "so the only way on may be to accept."
        )
        if stakes.holds_entry:
            why = "Closing it could lose the text in its field."
        elif stakes.busy:
            why = "Closing it could end work that is under way."
        self._step.report(
            Status.BLOCKED_BY_POLICY,
            f"{self._overlay.kind.words}: not closed. {tried}, and it is still there. {why} "
            "Choose from the screen, or ask the person.",
        )

    def _deeds(self) -> str:
        return ", then ".join(move.words for move in self._done)


def _seen(view: View) -> Snapshot:
    """Redacted, but with the times of toasts and the places of banners, which say nothing."""
    redacted, whole = view.open_screen().snapshot, view.snapshot
    return evolve(redacted, alerts=whole.alerts, foreign=outside_areas(whole))


def _others(overlays: list[Overlay]) -> str:
    return f" · still open: {', '.join(each.kind.words for each in overlays)}" if overlays else ""
