"""Model values as JSON in a column. A renamed or added field needs a default or a migration."""

from decimal import Decimal
from typing import TypeVar

from cattrs.preconf.json import make_converter

T = TypeVar("T")

_converter = make_converter()
_converter.register_unstructure_hook(Decimal, str)
_converter.register_structure_hook(Decimal, lambda text, _: Decimal(text))


def to_json(value: object) -> str:
    return _converter.dumps(value)


def from_json(text: str, kind: type[T]) -> T:
    return _converter.loads(text, kind)
