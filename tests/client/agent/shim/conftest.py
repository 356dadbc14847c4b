import pytest

from tests.support.gateway import gateway, phone, phones, unstarted

__all__ = ["gateway", "phone", "phones", "unstarted"]


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """The home folder of a laptop's user. No real client's settings are in reach."""
    folder = tmp_path / "user"
    folder.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "PINKY_AGENT", "PINKY_TOKEN", "PINKY_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PINKY_HOME", str(tmp_path / "laptop"))
    monkeypatch.chdir(folder)
    return folder
