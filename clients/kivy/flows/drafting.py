"""Makes a flow of a finished task, for the person to read over and save."""

import re
import unicodedata

from pinky.client.person.desk import Values
from pinky.model.errors import PinkyError
from pinky_console.console import Console
from pinky_console.flows.editing import TOO_LONG, WIDTH, save_new
from pinky_console.flows.source import Source, fits
from pinky_console.kit import (
    Button,
    Column,
    Dialog,
    Label,
    TextField,
    banner,
    foreign,
    labelled,
    one_line,
)
from pinky_console.settings.asking import about

_NAME_WORDS, _LONGEST_NAME = 5, 40
_MOST_NOTES = 6
_PUBLIC = "Everyone who may watch can read it, with what was typed. A wipe leaves it."
_NAMING = "Wherever the task had this value, the flow gets a parameter that each run can change."


async def ask_to_keep(console: Console, task: str) -> None:
    desk, summary = console.desk, Column()
    named: dict[str, str] = {}
    draft: Values

    async def fetch(parameters: dict[str, str]) -> Values:
        made: Values = await desk.call("flows.draft", task=task, parameters=parameters)
        if not fits(made["text"]):
            raise PinkyError(f"{TOO_LONG} Use `pinky flow make {task} NAME`.")
        return made

    def reflect() -> None:
        add = Button("Add a parameter…", ask_for_parameter, "link", small=True, padding=0)
        values = (f"{it['name']} = {foreign(it['default'])}" for it in draft["parameters"])
        listed = Label(" · ".join(values) or "None. Each run does the same.", "small", lines=6)
        summary.show(_notes(draft), labelled("Parameters", [listed, add]))

    def ask_for_parameter() -> None:
        if source.value != draft["text"]:
            raise PinkyError("That would undo your edits. Write the parameter into the steps.")
        called, value = TextField(placeholder="dish"), TextField(placeholder="Miso ramen")

        async def redraft() -> None:
            nonlocal draft, named
            wanted = named | {called.value.strip(): value.value}
            draft, named = await fetch(wanted), wanted
            source.value = draft["text"]
            reflect()

        fields = labelled("Parameter", called), labelled("Its value in this task", value)
        Dialog("Add a parameter", about(_NAMING), fields, submit=redraft, confirm="Add").open()

    async def save() -> None:
        console.go("flows", name=await save_new(desk, name, source))

    draft = await fetch(named)
    name, source = TextField(_suggested(draft["task"])), Source(draft["text"], spare=480)
    reflect()
    fields = labelled("Name", name), summary, labelled("Steps", source, _PUBLIC)
    Dialog("Save as a flow", fields, submit=save, confirm="Save", width=WIDTH).open()


def _notes(draft: Values) -> Column | None:
    notes = [one_line(note) for note in draft["notes"]]
    if not notes:
        return None
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES - 1 :] = ["The steps have a comment for each of the others."]
    return Column(banner("\n".join(notes), title="Not everything could be carried"))


def _suggested(task: str) -> str:
    whole = re.sub("['\u2019]", "", task)
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in whole)
    words = "".join(kept).split()[:_NAME_WORDS]
    return " ".join(words)[:_LONGEST_NAME].strip()
