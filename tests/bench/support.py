"""The harness's simulated phones, on a gateway in the test's own process."""

from contextlib import closing, contextmanager
from textwrap import dedent

import pytest

from pinky.bench.parsing import parse_task
from pinky.bench.simulated import SimulatedPhones
from pinky.bench.stage import Stage
from pinky.client.person.rpc import locate
from tests.support.gateway import Gateway
from tests.support.loop import reactor, wait_aio


class _SmallVideo(SimulatedPhones):
    """No scripted agent looks at the pictures, and encoding them is most of a step's cost."""

    def _plug_in(self, number):
        phone = super()._plug_in(number)
        if self.platform == "android":
            phone.scrcpy.encoder_limit = 400
        return phone


@contextmanager
def simulated_stage(folder, platform="android", *flags):
    with closing(_SmallVideo(reactor, platform)) as phones:
        gateway = Gateway(folder, 0)
        gateway.variables |= phones.variables
        gateway.flags = (f"--iphones={platform == 'ios'}", "--record=off", "--companion=shell")
        (server := folder / "scrcpy-server").write_bytes(b"Any file will do.")
        try:
            wait_aio(gateway.start(f"--scrcpy-server={server}", *flags, phones=0))
            yield Stage(gateway.owner.client, *locate(gateway.home), phones)
        finally:
            wait_aio(gateway.stop())


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    with simulated_stage(tmp_path_factory.mktemp("bench")) as stage:
        yield stage


def task_of(text, head="id: t\nkind: probe\ninstruction: Do it.\n"):
    return parse_task("t.yaml", (head + dedent(text).lstrip("\n")).encode())
