"""Typing: focus, clear, each piece of text and Enter are separate inputs, and each is judged."""

import re

from pinky.gateway.looking.views import View
from pinky.gateway.steps.step import Script, Step
from pinky.gateway.tools import aiming
from pinky.gateway.tools.aiming import focused_input
from pinky.gateway.tools.arguments import invalid
from pinky.gateway.tools.calling import Arguments
from pinky.model.errors import Status
from pinky.model.inputs import Clear, CursorToEnd, Key, Press, Tap, Type
from pinky.model.tree import Node, Role
from pinky.policy.detect import credential_fields

_PIECE = 1000  # Characters typed between two looks at where the focus is.
_TAIL = 12  # Letters that still show in a field that has scrolled.


def type_text(arguments: Arguments) -> Script:
    lines = re.split(r"\r\n|\r|\n", arguments["text"])
    if re.search(r"[\x00-\x1f\x7f]", "".join(lines)):
        raise invalid("text holds a tab or another control character. Use phone_key for keys.")

    async def script(step: Step) -> None:
        step.check(*(Type(line) for line in lines if line))
        if "ref" in arguments:
            await _focus(step, arguments["ref"])
        # With no field known, nothing is cleared: Select All and Delete could empty a list.
        unseen, replacing = (await step.look()).snapshot.pixels_only, not arguments.get("append")
        if not unseen:
            await _make_room(step, replacing)
        for number, line in enumerate(lines):
            if number:
                await step.perform(Press(Key.ENTER))
            for start in range(0, len(line), _PIECE):
                piece, first = line[start : start + _PIECE], not (number or start)
                if unseen:
                    await _type_unseen(step, piece)
                else:
                    await _type(step, piece, replacing and first)
        if arguments.get("submit"):
            await step.perform(Press(Key.ENTER))

    return script


async def _make_room(step: Step, replacing: bool) -> None:
    field = await _focused_field(step)
    if field.text:
        await step.perform(Clear(len(field.text)) if replacing else CursorToEnd())
    # Without a hint of its own, an empty field may report its hint as its text.
    if replacing and field.text and field.hint:
        await _read_back(step, "")


async def _type_unseen(step: Step, piece: str) -> None:
    before = _letters_on(await step.look())
    await step.perform(Type(piece))
    view, tail = await step.look(), _letters(piece)[-_TAIL:]
    if tail and _letters_on(view).count(tail) <= before.count(tail):
        message = "What was typed cannot be read on the screen, so nothing was submitted."
        raise step.with_screen(Status.UNCERTAIN, message, view)


def _letters_on(view: View) -> str:
    """Only those that the agent may see, or the outcome would tell it about the rest."""
    return _letters("".join(line.text for line in view.open_screen().ocr))


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


async def _focus(step: Step, ref: int) -> None:
    view = await step.look()
    target = aiming.element(step, view, ref)
    if target.role is not Role.INPUT:
        raise invalid(f"[{ref}] is not an input. If a tap on it opens one, use phone_tap first.")
    focused = focused_input(view)
    if not (focused and focused.bounds.contains(target.point)):
        await step.perform(Tap(target.point))
        view = await step.look()
        if focused and focused_input(view) == focused:
            message = f"[{ref}] did not take the focus, so nothing was typed."
            raise step.with_screen(Status.NOT_FOUND, message, view)


async def _focused_field(step: Step) -> Node:
    """Without one, a typed space would press whichever button has the focus."""
    view = await step.look()
    field = focused_input(view)
    if field is None:
        message = "No input has the focus, so nothing was typed. Give the ref of an input."
        raise step.with_screen(Status.NOT_FOUND, message, view)
    return field


async def _type(step: Step, piece: str, replacing: bool) -> None:
    field = await _focused_field(step)
    await step.perform(Type(piece))
    if replacing:
        await _read_back(step, piece)
    elif field.hint or field.text == piece:
        await _read_back(step, field.text + piece)
    else:
        await _read_back(step, field.text + piece, piece)


async def _read_back(step: Step, *accepted: str) -> None:
    view = await step.look()
    field, tree = focused_input(view), view.snapshot.tree
    if field and tree and field.index in credential_fields(tree, view.snapshot.size):
        return  # Comparing would tell the agent about what it holds.
    if field is None or not any(shows(field.text, text) for text in accepted):
        message = "The field does not hold what was typed, so nothing was submitted."
        raise step.with_screen(Status.UNCERTAIN, message, view)


def shows(held: str, typed: str) -> bool:
    """Fields add spaces, punctuation and capitals, but must lose nothing and add no more."""
    held, typed = held.casefold(), typed.casefold()
    rest = iter(held)
    return _letters(held) == _letters(typed) and all(
        char in rest for char in typed if not char.isspace()
    )
