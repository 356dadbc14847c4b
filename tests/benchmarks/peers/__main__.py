"""python -m tests.benchmarks.peers"""

import argparse
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.loop import as_future, reactor, stop, wait_aio  # isort: skip

from pinky.simulator import SimulatedPhone
from tests.benchmarks.peers import servers
from tests.benchmarks.peers.attempts import Person, attempt
from tests.benchmarks.peers.dialects.agent_device import AgentDevice, SettlingAgentDevice
from tests.benchmarks.peers.dialects.mobile_mcp import MobileMcp
from tests.benchmarks.peers.dialects.pinky import Pinky
from tests.benchmarks.peers.install import install
from tests.benchmarks.peers.isolation import is_isolated, run_isolated
from tests.benchmarks.peers.meter import Meter
from tests.benchmarks.peers.report import Run, tables
from tests.benchmarks.peers.tasks import TASKS
from tests.support.adb import AdbServer

CONTESTANTS = {
    "Pinky": (servers.pinky, Pinky),
    "mobile-mcp": (servers.mobile_mcp, MobileMcp),
    "agent-device": (servers.agent_device, AgentDevice),
    "agent-device, settling": (servers.agent_device, SettlingAgentDevice),
}


async def measure(name, rounds, transcript):
    print(f"Running {name}.", file=sys.stderr)
    serve, speak = CONTESTANTS[name]
    phone, person, adb = SimulatedPhone(reactor), Person(), AdbServer()
    attempts = {}
    with TemporaryDirectory() as folder:
        try:
            adb.start()
            await as_future(adb.connect(phone))
            async with serve(phone, adb.port, Path(folder), person) as client:
                meter = Meter(client, transcript)
                dialect = speak(meter)
                with meter.counting_round_trips():
                    for kind in TASKS:
                        once = partial(attempt, kind, phone, dialect, meter, person)
                        await once()  # To warm up.
                        attempts[kind.name] = [await once() for _ in range(rounds)]
                return Run(name, await meter.schema_characters(), attempts)
        finally:
            adb.close()


def main():
    parser = argparse.ArgumentParser(description="Pinky beside its peers. See docs/peers.md.")
    parser.add_argument("--rounds", type=int, choices=range(1, 10), default=3)
    parser.add_argument("--transcript", action="store_true", help="log each call and its result")
    options = parser.parse_args()
    if not is_isolated():
        install()
        sys.exit(run_isolated(sys.executable, "-m", __package__, *sys.argv[1:]))
    transcript = sys.stderr if options.transcript else None
    print(tables([wait_aio(measure(name, options.rounds, transcript)) for name in CONTESTANTS]))
    stop()


if __name__ == "__main__":
    main()
