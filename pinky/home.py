"""The data folder and what is where in it."""

import os
import tempfile
from pathlib import Path

from attrs import frozen
from platformdirs import user_data_path


@frozen
class Home:
    path: Path

    @classmethod
    def from_environment(cls) -> "Home":
        named = os.environ.get("PINKY_HOME")
        path = Path(named).expanduser() if named else user_data_path("pinky", appauthor=False)
        return cls(path.absolute())

    @property
    def settings(self) -> Path:
        return self.path / "settings.yaml"

    @property
    def state(self) -> Path:
        return self.path / "state.sqlite"

    @property
    def history(self) -> Path:
        return self.path / "history.sqlite"

    @property
    def history_keys(self) -> Path:
        """Holds the keys that were imported, each encrypted under the key file."""
        return self.path / "history-keys"

    @property
    def media(self) -> Path:
        return self.path / "media"

    @property
    def files(self) -> Path:
        """Holds the twin of each phone's `Pinky/` folder."""
        return self.path / "files"

    @property
    def flows(self) -> Path:
        return self.path / "flows"

    @property
    def secrets(self) -> Path:
        return self.path / "secrets.json"

    @property
    def scrcpy_server(self) -> Path:
        return self.path / "scrcpy-server-v4.1"

    @property
    def iphones(self) -> Path:
        """Holds a folder for each, with its pair record and its developer disk image."""
        return self.path / "iphones"

    @property
    def authority(self) -> Path:
        return self.path / "authority.pem"

    @property
    def server_identity(self) -> Path:
        return self.path / "server.pem"

    @property
    def browser_trust(self) -> Path:
        """Holds the CA that browsers install, and the certificate that they are shown."""
        return self.path / "browsers"

    @property
    def push_key(self) -> Path:
        return self.path / "push-key.pem"

    @property
    def client(self) -> Path:
        return self.path / "client"

    @property
    def agent(self) -> Path:
        return self.path / "agent"

    @property
    def owner_link(self) -> Path:
        return self.path / "owner-link.txt"

    @property
    def log(self) -> Path:
        return self.path / "logs" / "gateway.log"

    @property
    def restoring(self) -> Path:
        """Is there while `pinky restore` runs, and after one that was cut off."""
        return self.path / "unfinished-restore"

    @property
    def lock(self) -> Path:
        return self.path / "gateway.lock"

    @property
    def address(self) -> Path:
        """Holds the RPC URL of the gateway that runs on this folder."""
        return self.path / "gateway.url"


def write_private(path: Path, data: bytes) -> None:
    """Replace a file in one step, readable by its owner alone."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    except OSError:
        Path(draft).unlink(missing_ok=True)
        raise


def forget_passphrases() -> None:
    """So that no child process inherits one."""
    for name in ("PINKY_PASSPHRASE", "PINKY_NEW_PASSPHRASE"):
        os.environ.pop(name, None)
