import pytest

from pinky.flows import values
from pinky.flows.parameters import BadValues, filled
from pinky.flows.parsing import parse_flow
from pinky.flows.values import Direction, Target
from pinky.flows.writing import write_flow
from pinky.model.inputs import Key
from pinky.model.tree import Role
from pinky.yamlfile import BadFile

EVERYTHING = """\
task: Order ${dish}
app: Notes
parameters:
  dish: no
  note:
  portions:
    default: 1.10
    about: How many
steps:
  - expect: Groceries
  - launch: Dinely
    language: fr
  - tap: Add
    row: ${dish}
    under: Dinner
  - long_press: 007
    intent: Open its menu
  - tap:
      role: switch
      row: [Cutlery, Extras]
    turn: off
  - type: " ${note} costs $${portions}, not ${$}{x}"
    into: Note
    submit: yes
  - fill: Card
    id: number
    app: Wallet
  - scroll: down
  - swipe: left
    at: Offers
  - drag: Soup
    to: {label: Bin, exact: yes}
    hold_ms: 0
  - pinch: 0.5
    rotation: -90
  - hand_off: Sign in
  - wait_for: Loading
    gone: true
    seconds: 30
  - key: home
  - ask: Sure?
  - tap: Clock
"""


def parse(text):
    return parse_flow("lunch.yaml", text.encode())


def test_every_kind_of_step_is_read_with_the_app_that_it_expects():
    flow = filled(parse(EVERYTHING), {"note": "${dish}: [x] # y"})
    note = Target(label="Note", role=Role.INPUT)
    assert flow.task == "Order no"
    assert [(step.app, step.action) for step in flow.steps] == [
        ("Notes", values.Wait(text="Groceries", seconds=3)),
        ("", values.Launch(app="Dinely", language="fr")),
        ("Dinely", values.Tap(target=Target(label="Add", row=("no",), under="Dinner"))),
        ("Dinely", values.Tap(target=Target(label="007"), long=True)),
        ("Dinely", values.Tap(target=Target(role="switch", row=("Cutlery", "Extras")), turn=False)),
        (
            "Dinely",
            values.Type(text=" ${dish}: [x] # y costs $1.10, not ${x}", into=note, submit=True),
        ),
        ("Wallet", values.Fill(credential="Card", into=Target(role=Role.INPUT, id="number"))),
        ("Wallet", values.Swipe(direction=Direction.UP)),
        ("Wallet", values.Swipe(direction=Direction.LEFT, on=Target(label="Offers"))),
        (
            "Wallet",
            values.Drag(target=Target(label="Soup"), to=Target(label="Bin", exact=True), hold_ms=0),
        ),
        ("Wallet", values.Pinch(scale=0.5, rotation=-90)),
        ("", values.HandOff(reason="Sign in")),
        ("Wallet", values.Wait(text="Loading", gone=True, seconds=30)),
        ("", values.Press(key=Key.HOME)),
        ("", values.Ask(question="Sure?")),
        ("", values.Tap(target=Target(label="Clock"))),
    ]
    assert flow.steps[2].line == 13


def test_a_flow_reads_the_same_once_written_and_however_it_was_saved():
    flow = parse(EVERYTHING)
    assert parse(write_flow(flow)) == flow
    as_saved = EVERYTHING.replace("\n", "\r\n\r\n").replace("wait_for", "Wait for")
    for encoding in ("utf-8-sig", "utf-16"):
        assert parse_flow("lunch.yaml", as_saved.encode(encoding)) == flow


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        ("- tpa: Pay", "line 5: 'tpa' is not known here. Did you mean tap?"),
        ("- tap: Pay\n  rol: button", "line 6: 'rol' is not known here. Did you mean role?"),
        ("- tap: Pay\n  role: buton", "line 6: 'buton' is not known here. Did you mean button?"),
        ("- tap: Pay\n  submit: yes", "line 6: tap takes no submit."),
        ("- tap: Pay\n  key: back", "line 6: key is a step of its own."),
        ("- tap: Pay\n  row:", "line 6: this is blank."),
        ("- tap: Pay\n  row: []", "line 6: expected one value"),
        ("- tap:Pay", "line 5: a step looks like"),
        ("- tap: #1", "line 5: this names no element."),
        ("- row: Soup", "line 5: this step does nothing."),
        (
            "- tap: ${dihs}",
            "line 5: 'dihs' is not declared under `parameters:`. Did you mean dish?",
        ),
        ("- tap: ${dish", "line 5: a ${ is not closed."),
        ("- tap: {dish}", "line 5: write a parameter as ${name}"),
        ("- type: {{dish}}", "line 5: write a parameter as ${name}"),
        ("- type:", "line 5: there is nothing to type."),
        ('- type: "a\\tb"', "line 5: this holds a tab"),
        ("- key: bakc", "line 5: 'bakc' is not known here. Did you mean back?"),
        ("- drag: Soup", "line 5: this drag has no end."),
        ("- pinch: nan", "line 5: expected a number from 0.25 to 4"),
        ("- wait_for: x\n  seconds: 99", "line 6: expected a whole number from 1 to 45"),
        ("- tap: Total: 5", "line 5: not valid YAML"),
        ("- tap: " + "x" * 501, "line 5: this text is longer than the limit of 500"),
        ("- key: back\n" * 200, "line 204: a flow has at most 200 steps."),
        ("version: 2", "line 5: this Pinky reads version 1 only."),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_with_its_line(step, complaint):
    with pytest.raises(BadFile) as caught:
        parse(f"parameters:\n  dish: Soup\nsteps:\n- key: back\n{step}")
    assert str(caught.value).startswith(f"lunch.yaml, {complaint}")


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({}, "Give a value for note."),
        ({"note": "", "dihs": "x"}, 'This flow has no parameter "dihs". Did you mean dish?'),
        ({"note": "Hi\nsend"}, "The value of note must be one line"),
        ({"note": "", "dish": " \u200b"}, "dish cannot be blank: line 13"),
        ({"note": "x" * 16384}, "These values make a text of more than 16,384"),
    ],
)
def test_values_that_do_not_fit_are_refused(given, complaint):
    with pytest.raises(BadValues) as caught:
        filled(parse(EVERYTHING), given)
    assert str(caught.value).startswith(complaint)
