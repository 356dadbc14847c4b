"""Dialogs that write, change and remove a flow. A dialog keeps its text if the link is lost."""

from collections.abc import Callable

from pinky.client.person.desk import Desk, Values
from pinky.model.errors import PinkyError
from pinky.model.rpc import Code, RpcError
from pinky_console.console import Console
from pinky_console.flows.source import Source, fits
from pinky_console.kit import Dialog, TextField, foreign, labelled
from pinky_console.settings.asking import agreed, confirm

WIDTH = 700
TOO_LONG = "This flow is too long for the console's editor."

_SKELETON = """\
version: 1
task: What it does
steps:
  - launch: Settings
  - expect: Settings
"""


async def save_new(desk: Desk, name: TextField, source: Source) -> str:
    """Asks before it writes over another. Returns the name as the gateway keeps it."""
    flow = {"name": name.value, "text": source.value}
    with source.checked():
        try:
            saved = await desk.call("flows.save", **flow)
        except RpcError as error:
            if error.code != Code.CONFIRM:
                raise
            taken = "A flow has this name already, and its steps would be lost."
            await agreed(f"Replace “{foreign(name.value)}”?", taken, "Replace")
            saved = await desk.call("flows.save", **flow, replace=True)
    return str(saved["name"])


def ask_to_write(console: Console) -> None:
    name, source = TextField(), Source(_SKELETON, spare=340)

    async def save() -> None:
        console.go("flows", name=await save_new(console.desk, name, source))

    fields = labelled("Name", name), labelled("Steps", source)
    Dialog("New flow", fields, submit=save, confirm="Save", width=WIDTH).open()


def ask_to_edit(desk: Desk, flow: Values, done: Callable[[], object]) -> None:
    if not flow["revision"]:  # Its file could not be read.
        raise PinkyError(flow["problem"])
    if not fits(flow["text"]):
        raise PinkyError(f"{TOO_LONG} Edit its file in the gateway's `flows` folder.")
    source = Source(flow["text"], spare=260)

    async def save() -> None:
        try:
            with source.checked():
                await desk.call(
                    "flows.save", name=flow["name"], text=source.value, revision=flow["revision"]
                )
        finally:
            done()

    title = f"Edit “{foreign(flow['name'])}”"
    dialog = Dialog(title, source, submit=save, confirm="Save", width=WIDTH)
    dialog.open()
    if flow["problem"]:
        dialog.form.complain(flow["problem"])
        source.point_at(flow["problem"])


def ask_to_remove(console: Console, flow: Values) -> None:
    async def remove() -> None:
        read = {"revision": flow["revision"]} if flow["revision"] else {}
        await console.desk.call("flows.remove", name=flow["name"], **read)
        console.go("flows")

    goes = "Its file is deleted, which cannot be undone. Its runs stay in Activity."
    confirm(f"Remove “{foreign(flow['name'])}”?", goes, "Remove", remove)
