"""Asks for a flow's parameters and phones, and starts it."""

from pinky.client.person.desk import State, Values
from pinky.model.errors import PinkyError
from pinky_console.console import Console
from pinky_console.home.wording import phone_state
from pinky_console.kit import (
    Button,
    Checkbox,
    Column,
    Dialog,
    Label,
    Live,
    Row,
    TextField,
    View,
    chip,
    foreign,
    labelled,
    spacer,
)

_JUDGED = "Your rules judge every step afresh, so a payment still asks."


def ask_to_run(console: Console, flow: Values) -> None:
    desk, phones = console.desk, console.desk.state.phones
    if not phones:
        raise PinkyError("There is no phone to run it on.")
    fields = {each["name"]: TextField(each["default"] or "") for each in flow["parameters"]}
    boxes = {it["id"]: Checkbox(foreign(it["name"]), it["id"] == console.selected) for it in phones}

    def choose_all() -> None:
        everything = not all(box.value for box in boxes.values())
        for box in boxes.values():
            box.value = everything

    def phone_row(device: str) -> View:
        def select(state: State) -> object:
            phone = state.phone(device)
            return phone_state(state, phone) if phone else ("Gone", "calm")

        return Row(boxes[device], spacer(), Live(desk, select, lambda words: chip(*words)))

    async def start() -> None:
        devices = [device for device, box in boxes.items() if box.value]
        if not devices:
            raise PinkyError("Choose a phone to run it on.")
        values = {name: field.value for name, field in fields.items()}
        await desk.call("flows.run", name=flow["name"], devices=devices, parameters=values)

    everything = len(boxes) > 1 and Button("All or none", choose_all, "link", small=True)
    Dialog(
        f"Run “{foreign(flow['name'])}”",
        [
            labelled(it["name"], fields[it["name"]], it["about"] and foreign(it["about"]))
            for it in flow["parameters"]
        ],
        Column(Row(Label("On", "strong", grow=1), everything), map(phone_row, boxes), gap=2),
        Label(_JUDGED, "small", "muted"),
        submit=start,
        confirm="Run",
    ).open()
