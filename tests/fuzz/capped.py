"""A `twistd pinky` that the kernel ends, or refuses memory, once a test has cost it too much."""

import resource

import psutil
import pytest

from pinky.simulator import SimulatedPhone, adb_host_factory
from tests.support.gateway import GatewayProcess
from tests.support.loop import reactor, wait_aio

MIB = 1024 * 1024
MEMORY, CPU_SECONDS = 512 * MIB, 30


def _cap(gateway, what, most):
    resource.prlimit(gateway.process.pid, what, (most, resource.RLIM_INFINITY))


@pytest.fixture(scope="module")
def phone():
    return SimulatedPhone(reactor)


@pytest.fixture(scope="module")
def running(tmp_path_factory, phone):
    if not hasattr(resource, "prlimit"):
        pytest.skip("this system has no prlimit")
    adb = reactor.listenTCP(0, adb_host_factory([phone]), interface="127.0.0.1")
    gateway = GatewayProcess(tmp_path_factory.mktemp("capped"), adb.getHost().port)
    try:
        wait_aio(gateway.start())
        started_with = psutil.Process(gateway.process.pid).memory_info().data
        _cap(gateway, resource.RLIMIT_DATA, started_with + MEMORY)
        yield gateway
    finally:
        wait_aio(gateway.stop())
        adb.stopListening()


async def _serves_the_next_call(gateway):
    await gateway.owner.call("tasks.stop_all")
    async with gateway.agent() as agent:
        assert "Pixel 9" in await agent.call("phone_connect", task="The next")
        await agent.call("phone_release")


@pytest.fixture
def gateway(running, phone, thorough):
    spent = sum(psutil.Process(running.process.pid).cpu_times()[:2])
    _cap(running, resource.RLIMIT_CPU, round(spent) + CPU_SECONDS * (10 if thorough else 1))
    logged = len(running.log)
    yield running
    phone.faults.clear()
    wait_aio(_serves_the_next_call(running))
    assert "Traceback" not in running.log[logged:], running.log[logged:]
