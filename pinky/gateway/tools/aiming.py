"""Turns an agent's refs and coordinates into places on the screen as it is now."""

from pinky.gateway.looking.views import View
from pinky.gateway.steps.step import Step
from pinky.gateway.tools.arguments import invalid
from pinky.model.errors import Status
from pinky.model.geometry import Point, Rect
from pinky.model.tree import Node, Role
from pinky.screen import Element

ORIGIN = {"x": 0, "y": 0}  # Models give it for a point that they do not need.


def element(step: Step, view: View, ref: int) -> Element:
    found = view.open_screen().find(ref)
    if found is None:
        raise step.with_screen(Status.NOT_FOUND, not_on_screen(ref), view)
    if found.covered:
        message = f"[{ref}] is covered. Close the keyboard or what is over it, or scroll."
        raise step.with_screen(Status.NOT_FOUND, message, view)
    return found


def not_on_screen(ref: int) -> str:
    return f"[{ref}] is not on the screen. Choose a ref from the screen as it is now:"


def focused_input(view: View) -> Node | None:
    view.open_screen()
    inputs = (node for node in view.snapshot.nodes if node.role is Role.INPUT)
    return next((node for node in inputs if node.focused), None)


def point(step: Step, view: View, x: int, y: int) -> Point:
    view.open_screen()
    told = step.lease.memory.told
    if told and (told.snapshot.size, told.app_id) != (view.snapshot.size, view.app_id):
        message = "The screen turned or changed app since you saw it, so nothing was sent."
        raise step.with_screen(Status.STALE, message, view)
    size = view.scale.size(view.snapshot.size)
    if not Rect.of(size).contains(Point(x, y)):
        raise invalid(f"That point is off the screen, which is {size.width}x{size.height}.")
    return view.scale.to_phone(Point(x, y))
