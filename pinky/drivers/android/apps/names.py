"""Names for apps. The companion reads their labels, but plain adb gives only package ids."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import yaml
from attrs import evolve

from pinky.drivers.names import one_line
from pinky.model.phones import App, Snapshot

# Parts of an id that say nothing of the app.
_FILLER = re.compile(r"android(app)?|apps?|application|client|example|mobile|prod(uction)?|release")
_DOMAIN = re.compile(r"..|air|app|biz|com|dev|edu|gov|info|net|org")
_SECOND_LEVEL = re.compile(r"ac|co|com|gov|net|org")  # As in uk.co.
# These put their own name before that of every built-in app.
_PHONE_MAKER = re.compile(r"coloros|google|huawei|miui|motorola|oneplus|oplus|samsung|sec|vivo")


class Labels:
    """Remembers each label, so that an app keeps its name when the companion stops."""

    def __init__(self) -> None:
        self._labels: dict[str, str] = {}

    def knows(self, package: str) -> bool:
        return package in self._labels

    def learn(self, labels: Mapping[str, str]) -> None:
        self._labels.update({package: one_line(label) for package, label in labels.items()})

    def app(self, package: str, label: str = "", *, home: bool = False) -> App:
        if label:
            self.learn({package: label})
        derived = name_of(package)
        name = self._labels.get(package) or derived
        return App(id=package, name=name, home=home, alias="" if name == derived else derived)

    def labelled(self, snapshot: Snapshot) -> Snapshot:
        app = snapshot.app and self.app(snapshot.app.id, home=snapshot.app.home)
        return evolve(snapshot, app=app)


def name_of(package: str) -> str:
    return well_known().get(package) or _derived(package)


@cache
def well_known() -> dict[str, str]:
    listing = yaml.safe_load(files(__package__).joinpath("names.yaml").read_bytes())
    return {package: name for name, packages in listing.items() for package in packages}


def _derived(package: str) -> str:
    """Keeps every telling word: rules know a bank by its name."""
    parts = package.split(".")
    for domain in (_DOMAIN, _SECOND_LEVEL):
        if len(parts) > 1 and domain.fullmatch(parts[0]):
            del parts[0]
    words = [word for part in parts for word in part.split("_") if word]
    telling = [word for word in words if not _FILLER.fullmatch(word.lower())] or words[:1]
    if len(telling) > 1 and _PHONE_MAKER.fullmatch(telling[0]):
        del telling[0]
    return " ".join(dict.fromkeys(word[0].upper() + word[1:] for word in telling)) or package
