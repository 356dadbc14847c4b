"""What `app_process` runs (Server.main)."""

from pinky.simulator.scrcpy import listings
from pinky.simulator.scrcpy.log import Log, Thrown
from pinky.simulator.scrcpy.options import parse
from pinky.simulator.scrcpy.server import Server
from pinky.simulator.shell.process import ABORTED, Exit, Process, resolve


async def main(process: Process) -> int:
    phone, log = process.phone, Log(process)
    jar = resolve(process.env.get("CLASSPATH", "").partition(":")[0])
    phone.scrcpy.jars.append(phone.files.get(jar, b""))
    if phone.scrcpy.faults.fails_to_start.strikes():
        raise Exit(ABORTED, "Aborted ")
    try:
        options = parse(process.args, log.warn)
        log.threshold = options.log_level
        log.info(listings.device(phone))
        if not (options.list_displays or options.list_apps):
            return await Server(phone, options, log).run(jar)
    except Thrown as thrown:
        log.error(str(thrown), thrown)
        return 1
    if options.cleanup:
        phone.files.pop(jar, None)
    if options.list_displays:
        log.info(listings.displays(phone))
    if options.list_apps:
        log.info(listings.PROCESSING_APPS)
        log.info(listings.apps("List of apps:", phone.screen.apps.values()))
    return 0
