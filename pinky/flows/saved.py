"""A flow that is kept under a name."""

import hashlib
import re
import unicodedata

from attrs import field, frozen

from pinky.flows.parsing import parse_flow
from pinky.flows.values import Flow
from pinky.model.encodings import text_of
from pinky.model.errors import PinkyError
from pinky.yamlfile import BadFile

_SUFFIXES = (".yaml", ".yml")
_LONGEST_NAME = 60
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(?:com|lpt)[0-9¹²³]", re.IGNORECASE)


class NoSuchFlow(PinkyError):
    pass


class NameTaken(PinkyError):
    pass


@frozen(kw_only=True)
class SavedFlow:
    """It has either a flow or a problem."""

    name: str
    text: str = field(default="", repr=False)
    revision: str = ""
    flow: Flow | None = None
    problem: str = ""

    @classmethod
    def of(cls, name: str, file: str, data: bytes) -> "SavedFlow":
        text, revision = text_of(data), revision_of(data)
        try:
            return cls(name=name, text=text, revision=revision, flow=parse_flow(file, data))
        except BadFile as error:
            return cls(name=name, text=text, revision=revision, problem=str(error))


def revision_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def is_flow_file(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES) and not name.startswith(".") and name.isprintable()


def without_suffix(name: str) -> str:
    name = unicodedata.normalize("NFC", name.strip())
    return name.rpartition(".")[0] if name.lower().endswith(_SUFFIXES) else name


def safe_name(given: str) -> str:
    """One that makes a file of its own on every system."""
    name = without_suffix(given)
    fits = all(unicodedata.category(char)[0] in "LMN" or char in " -_" for char in name)
    if not (fits and name[:1].isalnum() and len(name) <= _LONGEST_NAME and name == name.strip()):
        raise PinkyError(
            f"A flow's name has up to {_LONGEST_NAME} letters, digits, spaces, - and _, "
            "and starts with a letter or a digit."
        )
    if _WINDOWS_DEVICE.fullmatch(name):
        raise PinkyError(f"Windows allows no file called {name}. Choose another name.")
    return name
