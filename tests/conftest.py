"""One asyncio reactor for the whole run, as in the gateway.

An `async def` test is driven by Deferreds. Mark it `aio` to run it as an asyncio task
instead. Fixtures are plain functions, and wait with `tests.support.loop.wait`.
"""

import gc
import importlib
import inspect
import os
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support import loop

gc.set_threshold(20_000)  # At the usual 700, it looks at most objects just before they go.

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=2000)
settings.load_profile("seeded")

# A shell starts background jobs with Ctrl+C ignored, which the programs under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Any adb server that a test causes to start scans nothing.
os.environ.update(ADB_EMU="0", ADB_MDNS="0", ADB_USB="0")
os.environ["USBMUXD_SOCKET_ADDRESS"] = f"{os.devnull}/usbmuxd"  # Nothing can be there.
for name in ("PINKY_HOME", "PINKY_PASSPHRASE", "ANDROID_ADB_SERVER_PORT"):
    os.environ.pop(name, None)

# For this process, and for every Python that it starts: gateways, commands and workers.
FENCE = str(Path(__file__).parent / "support/fence")
sys.path.insert(0, FENCE)
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [FENCE, os.environ.get("PYTHONPATH")]))
importlib.import_module("loopback_only")
for name in [each for each in os.environ if each.lower().endswith("_proxy")]:
    del os.environ[name]  # One on loopback would lead past the fence.

# Container images often set this, and then every program that a test starts compiles Pinky anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# Tests' folders are in memory if there is room, since a gateway waits for the disk at every step.
with suppress(AttributeError, OSError):
    memory = os.statvfs("/dev/shm")
    if memory.f_bavail * memory.f_frsize > 8 * 1024**3 and not memory.f_flag & os.ST_NOEXEC:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", "/dev/shm")


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="Try every fault, and more examples.")
    parser.addoption("--seed", type=int, default=0, help="Draw other faults and examples.")


@pytest.hookimpl(tryfirst=True)  # Before Hypothesis reads its own option.
def pytest_configure(config):
    if config.option.thorough:
        settings.load_profile("thorough")
    if config.option.seed:
        settings.register_profile("reseeded", settings(), derandomize=False)
        settings.load_profile("reseeded")
        config.option.hypothesis_seed = str(config.option.seed)


@pytest.fixture(scope="session")
def thorough(request):
    """Whether the long mode was asked for."""
    return request.config.option.thorough


@pytest.fixture(scope="session")
def seed(request):
    """For a test that draws without Hypothesis."""
    return request.config.option.seed


@pytest.fixture(scope="session", autouse=True)
def memory_given_back(request, tmp_path_factory):
    """After a failure the folders stay, to be looked at."""
    yield
    folder = tmp_path_factory.getbasetemp()
    if folder.is_relative_to("/dev/shm") and not request.session.testsfailed:
        shutil.rmtree(folder, ignore_errors=True)


def pytest_collection_modifyitems(config, items):
    """Those that ask for more time go first, so that the run does not end by waiting for one."""
    items.sort(key=lambda item: not item.get_closest_marker("timeout"))
    if config.option.thorough:
        for item in items:
            item.add_marker(pytest.mark.timeout(4 * 3600), append=False)


def pytest_collection_finish():
    """Modules and tests last the whole run, so the garbage collector need not visit them."""
    gc.collect()
    gc.freeze()


@pytest.fixture
def reactor():
    return loop.reactor


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    coroutine = test(
        **{name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    )
    (loop.wait_aio if pyfuncitem.get_closest_marker("aio") else loop.wait)(coroutine)
    return True


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skip fails in CI: {report.longrepr[2]}"
    return report


def pytest_unconfigure():
    loop.stop()
