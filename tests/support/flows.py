"""Flows as a person writes them into the data folder."""

LUNCH = """\
task: Order ${dish}
parameters:
  dish: Chicken rice bowl
steps:
  - launch: Dinely
  - tap: Add ${dish}
  - tap: Cart
  - tap: Place order
  - expect: Order placed
"""


def write_flow(gateway, name, text):
    folder = gateway.home.path / "flows"
    folder.mkdir(exist_ok=True)
    (folder / f"{name}.yaml").write_text(text, encoding="utf-8")


def tapped(phone):
    return [each.target for each in phone.touches if each.kind == "tap"]
