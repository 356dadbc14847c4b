"""A phone's screen as the text that an agent gets."""

from pinky.client.person.desk import Values
from pinky_console.developer.listing import code
from pinky_console.kit import Column, Label, Row, View, copy_button, foreign


def screen_text(seen: Values) -> View:
    """`seen` is from `inspect.screen`."""
    whose = "As an agent that may use every app would get it."
    if seen["agent"]:
        whose = f"As {foreign(seen['agent'])} gets it."
        whose += "" if seen["task_refs"] else " The numbers are not the task's own."
    return Column(
        Row(Label(whose, "small", "muted", lines=4, grow=1), copy_button(seen["text"])),
        Column(code(seen["text"]), fill="sunken", radius=8, padding=10),
    )
