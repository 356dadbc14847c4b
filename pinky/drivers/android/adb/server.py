"""Finds the adb program and starts its server."""

import os
import shutil
import subprocess
import tempfile
from importlib.resources import files

from pinky.drivers.android.adb.jobs import Job
from pinky.model.errors import PinkyError

_INSTALL = (
    "Install Android's platform tools (`apt install adb`, or "
    "`brew install android-platform-tools`), or set ADBUTILS_ADB_PATH to the program."
)


class CannotStart(PinkyError):
    pass


def find_adb() -> str:
    """Look where adbutils does. Its own search runs each candidate with our environment."""
    if chosen := os.environ.get("ADBUTILS_ADB_PATH"):
        if found := shutil.which(chosen):
            return found
        raise CannotStart(f"ADBUTILS_ADB_PATH names {chosen}, which is not a program. {_INSTALL}")
    bundled = str(files("adbutils.binaries"))
    if found := shutil.which("adb") or shutil.which("adb", path=bundled):
        return found
    raise CannotStart(f"There is no adb program on this machine. {_INSTALL}")


def start_server(job: Job, port: int) -> None:
    """Blocks until the server listens. It is shared with other tools, so it outlives Pinky."""
    program = find_adb()
    try:
        status, said = _run(job, [program, "-L", f"tcp:{port}", "start-server"])
    except OSError as error:
        raise CannotStart(f"{program} does not run: {error.strerror}. {_INSTALL}") from None
    if status != 0:
        reason = "it did not finish" if job.overdue else said or f"exit status {status}"
        raise CannotStart(
            f"{program} could not start a server on port {port} ({reason}). "
            f"Run `adb -P {port} server nodaemon` to see why."
        )


def _run(job: Job, command: list[str]) -> tuple[int, str]:
    """The exit status, and the end of what the program said."""
    environment = {name: value for name, value in os.environ.items() if name != "PINKY_PASSPHRASE"}
    # Not a pipe, which the server could inherit and hold open.
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        try:
            with job.unblocked_by(process.kill):
                process.wait()
        finally:
            process.kill()
            status = process.wait()
        log.seek(0)
        return status, " ".join(log.read().decode(errors="replace").split())[-200:]
