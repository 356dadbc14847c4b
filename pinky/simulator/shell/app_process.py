"""app_process, which runs a Java class as the shell user (app_main.cpp)."""

from itertools import dropwhile

from attrs import evolve

from pinky.simulator.companion import entry as companion
from pinky.simulator.scrcpy import entry as scrcpy
from pinky.simulator.shell.process import ABORTED, Exit, Process, resolve

_ENTRIES = {"com.genymobile.scrcpy.Server": scrcpy, "app.pinky.companion.ShellEntry": companion}


async def app_process(process: Process) -> int:
    """`app_process [VM OPTIONS] DIRECTORY [--nice-name=NAME] CLASS ARGS…`"""
    after_directory = list(dropwhile(lambda arg: arg.startswith("-"), process.args))[1:]
    words = list(dropwhile(lambda arg: arg.startswith("--"), after_directory))
    if not words:
        raise Exit(ABORTED, "Error: no class name or --zygote supplied.\nAborted ")
    paths = process.env.get("CLASSPATH", "").split(":")
    if words[0] not in _ENTRIES or not any(resolve(path) in process.phone.files for path in paths):
        raise Exit(ABORTED, "Aborted ")  # Only logcat gets the ClassNotFoundException.
    status: int = await _ENTRIES[words[0]].main(evolve(process, args=tuple(words[1:])))
    return status
