"""Typing: focus, clear, type and Enter are separate inputs, and each is judged."""

import re

from pinky.gateway.sight import View
from pinky.gateway.step import Script, Step
from pinky.gateway.tools import aiming
from pinky.gateway.tools.actions import Arguments
from pinky.gateway.tools.arguments import invalid
from pinky.model.errors import Status
from pinky.model.inputs import Clear, CursorToEnd, Key, Press, Tap, Type
from pinky.model.tree import Node, Role


def type_text(arguments: Arguments) -> Script:
    lines = re.split(r"\r\n|\r|\n", arguments["text"])
    if re.search(r"[\x00-\x1f\x7f]", "".join(lines)):
        raise invalid("text holds a tab or another control character. Use phone_key for keys.")

    async def script(step: Step) -> None:
        step.check(*(Type(line) for line in lines if line))
        if "ref" in arguments:
            await _focus(step, arguments["ref"])
        field = await _focused_field(step)
        if field.text:
            await step.perform(CursorToEnd() if arguments.get("append") else Clear(len(field.text)))
        for number, line in enumerate(lines):
            if number:
                await step.perform(Press(Key.ENTER))
            if line:
                await _type_line(step, line)
        if arguments.get("submit"):
            await step.perform(Press(Key.ENTER))

    return script


async def _focus(step: Step, ref: int) -> None:
    view = await step.look()
    target = aiming.element(step, view, ref)
    focused = _field_with_focus(view)
    if not (focused and focused.bounds.contains(target.point)):
        await step.perform(Tap(target.point))
        view = await step.look()
        if focused and _field_with_focus(view) == focused:
            message = f"[{ref}] did not take the focus, so nothing was typed."
            raise step.with_screen(Status.NOT_FOUND, message, view)


async def _focused_field(step: Step) -> Node:
    """Without one, a typed space would press whichever button has the focus."""
    view = await step.look()
    field = _field_with_focus(view)
    if field is None:
        message = "No input has the focus, so nothing was typed. Give the ref of an input."
        raise step.with_screen(Status.NOT_FOUND, message, view)
    return field


async def _type_line(step: Step, line: str) -> None:
    await _focused_field(step)
    await step.perform(Type(line))
    view = await step.look()
    field = _field_with_focus(view)
    if field is None or _gist(line) not in _gist(field.text):
        message = "The text was typed, but the field does not show it whole. Nothing was submitted."
        raise step.with_screen(Status.UNCERTAIN, message, view)


def _field_with_focus(view: View) -> Node | None:
    view.open_screen()
    nodes = view.shown.tree.nodes if view.shown and view.shown.tree else ()
    return next((node for node in nodes if node.focused and node.role is Role.INPUT), None)


def _gist(text: str) -> str:
    """Fields add their own spaces, punctuation and capitals."""
    return "".join(filter(str.isalnum, text.casefold()))
