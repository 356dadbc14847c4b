import pytest

from pinky.simulator.shell.programs import PROGRAMS


@pytest.fixture
def quirk(monkeypatch):
    """Change one of the phone's programs. `change` gets the process and the usual program."""

    def install(name, change):
        usual = PROGRAMS[name]
        monkeypatch.setitem(PROGRAMS, name, lambda process: change(process, usual))

    return install
