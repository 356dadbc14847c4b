import threading

from attrs import evolve


def runs(phone, program):
    return [command for command in phone.commands if command[0] == program]


def adb_threads():
    return [thread for thread in threading.enumerate() if thread.name == "pinky-adb"]


def says(words, status=0):
    """A quirk: the program only prints `words`."""

    async def change(process, usual):
        process.print(words)
        return status

    return change


def rewrites(old, new):
    """A quirk: the program's output has `new` in place of `old`."""

    async def change(process, usual):
        output = bytearray()
        status = await usual(evolve(process, stdout=output.extend))
        process.stdout(bytes(output).replace(old, new))
        return status

    return change
