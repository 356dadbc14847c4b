"""Waiting for a text to show or to go. It matches only what the agent could read anyway."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator

from attrs import frozen

from pinky.gateway.looking.views import View
from pinky.gateway.steps.pipeline import OTHER_CALL, TOO_SLOW
from pinky.gateway.tenure.leases import Lease
from pinky.gateway.tools import areas
from pinky.gateway.tools.arguments import invalid
from pinky.gateway.tools.calling import Arguments, Calling
from pinky.gateway.tools.vigil import Vigil
from pinky.model.errors import Status
from pinky.model.geometry import Rect
from pinky.model.results import Result
from pinky.screen import Screen, quote
from pinky.screen.gaps import drawn, unread_areas
from pinky.screen.strips import strip_of
from pinky.screen.words import SEPARATOR, tidy

_DEFAULT_MS = 10_000
_POLL_SECONDS = 0.1
_ID = re.compile(r"wait_([0-9a-f]{1,12})_[0-9a-f]{8}")


@frozen
class _Wish:
    texts: tuple[str, ...]
    gone: bool
    area: Rect | None  # In the agent's pixels.


def check(arguments: Arguments) -> None:
    """Refuse bad arguments, before a batch takes its first step."""
    _wish(arguments)


async def wait_for(calling: Calling) -> Result:
    wish, lease, parts = _wish(calling.arguments), calling.lease, calling.parts
    ends_ms = _end_ms(calling, lease)
    ends, now = ends_ms / 1000, parts.clock.seconds
    vigil, view = Vigil(parts, lease), None
    with parts.leases.in_use(lease):
        while now() < calling.deadline:
            last = now() >= ends
            if view is None or last or _may_have_changed(calling, lease, view):
                if (view := await vigil.read(calling.deadline)) is None:
                    if last and "approval_id" in calling.arguments:
                        raise TOO_SLOW.refusal()
                    break
                if result := _answer(wish, lease, view, give_up=now() >= ends):
                    return result
            await vigil.sleep(min(now() + _POLL_SECONDS, ends, calling.deadline))
    ticket = _ticket(calling, lease, ends_ms)
    return Result(
        Status.APPROVAL_PENDING,
        f"approval_id: {ticket}\nThe wait is not over yet. Repeat this {calling.tool} call with "
        "the same arguments and this approval_id.",
        approval_id=ticket,
    )


def _wish(arguments: Arguments) -> _Wish:
    texts = [*([arguments["text"]] if "text" in arguments else []), *arguments.get("any", ())]
    if not texts or not all(map(_plain, texts)):
        raise invalid("Give text, or a list of texts as any. None may be blank.")
    return _Wish(
        tuple(dict.fromkeys(texts)), arguments.get("gone", False), areas.given(arguments, "area")
    )


def _end_ms(calling: Calling, lease: Lease) -> int:
    """An id holds the time at which its wait ends, so nothing need be kept between calls."""
    latest: int = round(calling.parts.clock.seconds() * 1000)
    latest += calling.arguments.get("timeout_ms", _DEFAULT_MS)
    if (given := calling.arguments.get("approval_id")) is None:
        return latest
    found = _ID.fullmatch(given)
    if not found or given != _ticket(calling, lease, int(found[1], 16)):
        raise OTHER_CALL.refusal()
    return min(int(found[1], 16), latest)


def _ticket(calling: Calling, lease: Lease, ends_ms: int) -> str:
    bound = f"{lease.record.id} {calling.call.binding} {ends_ms}"
    return f"wait_{ends_ms:x}_{hashlib.sha256(bound.encode()).hexdigest()[:8]}"


def _may_have_changed(calling: Calling, lease: Lease, view: View) -> bool:
    """A phone tells neither of what a canvas draws nor of a toast that fades."""
    snapshot = view.snapshot
    if calling.parts.phones.driver(lease.phone.id).changed_since(snapshot) is not False:
        return True
    return any(alert.showing for alert in snapshot.alerts) or (not view.barrier and drawn(snapshot))


def _answer(wish: _Wish, lease: Lease, view: View, *, give_up: bool) -> Result | None:
    met, words = False, "The screen is withheld, so nothing could be matched."
    if screen := view.screen:
        area = wish.area and areas.on_phone(wish.area, view, "area")
        shown = [*_texts(screen, area), *([] if area else _alerts(wish, lease, view, screen))]
        plain = [_plain(each) for each in shown]
        found = [text for text in wish.texts if any(_plain(text) in each for each in plain)]
        if not wish.gone:
            met = bool(found)
            words = f"found: {_listed(found)}" if met else f"never showed: {_listed(wish.texts)}"
        elif found:
            words = f"still shows: {_listed(found)}"
        elif _is_unread(screen, area or Rect.of(view.snapshot.size)):
            words = "The screen cannot be read there, so the text may still show."
        else:
            met, words = True, f"gone: {_listed(wish.texts)}"
    if not (met or give_up):
        return None
    status = Status.SETTLED if met else Status.NOT_FOUND
    return Result(status, f"{words}\n{lease.memory.tell(view, whole=True)}")


def _texts(screen: Screen, area: Rect | None) -> Iterator[str]:
    yield from (line.text for line in screen.ocr if not area or area.contains(line.bounds.center))
    if area is None:
        yield from (text for it in screen.elements for text in (it.label, it.value))
        return
    for cell in strip_of(screen, Rect.of(screen.snapshot.size)).cells:
        inside = [piece.text for piece in cell.pieces if area.contains(piece.box.center)]
        if len(inside) == len(cell.pieces):
            yield from (cell.label, cell.value)
        else:
            yield SEPARATOR.join(inside)


def _alerts(wish: _Wish, lease: Lease, view: View, screen: Screen) -> Iterator[str]:
    """A view leaves out the toasts that the agent was told, so those come from that telling."""
    showing = {alert.at for alert in view.snapshot.alerts if alert.showing}
    told = lease.memory.told and lease.memory.told.screen
    yield from (it.text for it in (told.snapshot.alerts if told else ()) if it.at in showing)
    yield from (it.text for it in screen.snapshot.alerts if it.at in showing or not wish.gone)


def _is_unread(screen: Screen, area: Rect) -> bool:
    snapshot = screen.snapshot
    if any(area.overlaps(box) for box in snapshot.illegible):
        return True
    if screen.ocr:
        return False
    unread = sum(area.shared_area(box) for box in unread_areas(snapshot))
    return not screen.elements or 2 * unread >= area.area


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", tidy(text)).casefold().replace(" ", "")


def _listed(texts: list[str] | tuple[str, ...]) -> str:
    return ", ".join(map(quote, texts))
