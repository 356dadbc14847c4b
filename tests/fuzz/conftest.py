import pickle
import random
import signal
from contextlib import contextmanager

import pytest

from tests.fuzz.capped import gateway, phone, running

__all__ = ["gateway", "phone", "running"]

CPU_SECONDS = 5


def pytest_ignore_collect(collection_path, config):
    if collection_path.name == "test_slow_limits.py" and not config.option.thorough:
        return True
    return None


@pytest.fixture
def dice(request, seed):
    return random.Random(f"{seed} {request.node.name}")


@pytest.fixture
def rounds(thorough):
    return lambda quick: range(max(1, quick) * (30 if thorough else 1))


class TooSlow(BaseException):
    """Not an `Exception`, which some parsers turn into their own error."""


@pytest.fixture
def trying(tmp_path_factory):
    """Caps the CPU time that one input takes, which other programs' load does not add to."""

    def interrupt(*_):
        raise TooSlow

    @contextmanager
    def trying(data):
        signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
        try:
            yield
        except (Exception, TooSlow) as error:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            saved = tmp_path_factory.mktemp("fuzz") / "input.pickle"
            saved.write_bytes(pickle.dumps(data))
            raise AssertionError(f"{error!r:.200} for the input in {saved}") from error
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    before = signal.signal(signal.SIGVTALRM, interrupt)
    yield trying
    signal.signal(signal.SIGVTALRM, before)
