"""The package manager's answers: what is installed, can be launched or draws the home screen."""

import re

_MAIN = "-a android.intent.action.MAIN"
LAUNCHER_INTENT = f"{_MAIN} -c android.intent.category.LAUNCHER"
LAUNCHABLE_COMMAND = f"cmd package query-activities --brief {LAUNCHER_INTENT}"
HOME_COMMAND = f"cmd package resolve-activity --brief {_MAIN} -c android.intent.category.HOME"

_COMPONENT = re.compile(r"^ *(([\w.]+)/[\w.$]+)$", re.MULTILINE)


def parse_ids(output: str) -> list[str]:
    """From `pm list packages`."""
    return re.findall(r"^package:(\S+)", output, re.MULTILINE)


def parse_launchable(output: str) -> dict[str, str]:
    """The component behind each package's first icon."""
    components: dict[str, str] = {}
    for component, package in _COMPONENT.findall(output):
        components.setdefault(package, component)
    return components


def parse_home(output: str) -> str | None:
    """Reads only the first lines, so another command's output may follow."""
    found = _COMPONENT.search("\n".join(output.split("\n", 2)[:2]))
    # With no default, the system's chooser answers. Before the first unlock, Settings does.
    if not found or found[2] == "android" or found[1].endswith(".FallbackHome"):
        return None
    return found[2]
