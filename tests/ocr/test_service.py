"""The life of the real worker process."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from twisted.internet.defer import CancelledError, ensureDeferred, gatherResults

from pinky.model.errors import PinkyError
from pinky.model.geometry import Rect
from pinky.ocr import Ocr
from tests.ocr.drawn import EMPTY, WHOLE, draw, needs_ocr, picture, texts
from tests.support.loop import reactor, until, wait

pytestmark = [needs_ocr, pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")]


@pytest.fixture
def make():
    made = []

    def make(**limits):
        made.append(Ocr(reactor, **limits))
        return made[-1]

    yield make
    for ocr in made:
        wait(ocr.close())


async def read(ocr, *lines):
    return texts(await ocr.read(picture(draw(*lines)), EMPTY, WHOLE))


def runs(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def test_asking_whether_it_is_installed_loads_no_model():
    code = (
        "import sys, pinky.ocr; "
        "print(pinky.ocr.available(), {'numpy', 'onnxruntime', 'rapidocr'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True set()\n"


async def test_without_the_extra_a_read_says_how_to_install_it(make, monkeypatch):
    monkeypatch.setitem(sys.modules, "rapidocr", None)
    with pytest.raises(PinkyError, match="`ocr` extra"):
        await read(make(), "Start")


async def test_the_worker_lives_from_the_first_read_until_close(make):
    ocr = make()
    await ocr.open()
    assert ocr.pid is None
    assert await read(ocr, "Start") == ["Start"]
    pid = ocr.pid
    assert runs(pid)
    await ocr.close()
    assert not runs(pid)
    with pytest.raises(PinkyError, match="stopped"):
        await read(ocr, "Start")


async def test_the_worker_has_no_passphrase_and_keeps_no_file_or_socket_for_telemetry(
    make, monkeypatch, tmp_path
):
    monkeypatch.setenv("PINKY_PASSPHRASE", "correct horse")
    monkeypatch.chdir(tmp_path)
    ocr = make()
    await read(ocr, "Start")
    process = Path(f"/proc/{ocr.pid}")
    assert b"correct horse" not in (process / "environ").read_bytes()
    held = {str(fd.readlink()).partition(":")[0] for fd in (process / "fd").iterdir()}
    assert held == {"pipe", "/dev/null"}
    assert list(tmp_path.iterdir()) == []


async def test_each_caller_gets_its_own_lines_though_others_cancel(make):
    ocr = make()
    under_way = ensureDeferred(read(ocr, "First"))
    queued = ensureDeferred(read(ocr, "Second"))
    others = [ensureDeferred(read(ocr, word)) for word in ("Third", "Fourth")]
    pid = await until(lambda: ocr.pid)
    for cancelled in (under_way, queued):
        cancelled.cancel()
        with pytest.raises(CancelledError):
            await cancelled
    assert await gatherResults(others) == [["Third"], ["Fourth"]]
    assert ocr.pid == pid


async def test_a_worker_that_dies_fails_one_read_at_most(make):
    ocr = make()
    reading = ensureDeferred(read(ocr, "First"))
    os.kill(await until(lambda: ocr.pid), signal.SIGKILL)
    with pytest.raises(PinkyError, match="ended with status -9"):
        await reading
    assert await read(ocr, "First") == ["First"]

    os.kill(ocr.pid, signal.SIGKILL)
    os.waitid(os.P_PID, ocr.pid, os.WEXITED | os.WNOWAIT)
    assert await read(ocr, "Second") == ["Second"]


async def test_a_worker_that_hangs_is_killed_and_replaced(make):
    ocr, pids = make(deadline=1), set()
    for _ in range(2):
        reading = ensureDeferred(read(ocr, "First"))
        pid = await until(lambda: ocr.pid)
        os.kill(pid, signal.SIGSTOP)
        with pytest.raises(PinkyError, match="did not answer within 1 s"):
            await reading
        assert not runs(pid)
        pids.add(pid)
    assert len(pids) == 2


async def test_closing_does_not_wait_for_a_hung_worker(make):
    ocr = make(deadline=3600)
    reading = ensureDeferred(read(ocr, "First"))
    pid = await until(lambda: ocr.pid)
    os.kill(pid, signal.SIGSTOP)
    await ocr.close()
    with pytest.raises(PinkyError):
        await reading
    assert not runs(pid)


async def test_an_idle_worker_ends_and_pixels_read_before_do_not_wake_it(make):
    ocr = make(idle=0.1)
    top = [Rect(0, 0, 540, 250)]
    first = await ocr.read(picture(draw("Pay $6.00", "Frame 1")), EMPTY, top)
    await until(lambda: ocr.pid is None)

    assert await ocr.read(picture(draw("Pay $6.00", "Frame 2")), EMPTY, top) == first
    assert ocr.pid is None
    assert texts(first) == ["Pay $6.00"]
    assert texts(await ocr.read(picture(draw("Pay $8.00")), EMPTY, top)) == ["Pay $8.00"]


async def test_the_worker_ends_when_its_parent_is_killed():
    code = (
        "from pinky.model.geometry import Rect; from pinky.ocr.process import Worker; "
        "from pinky.ocr.sheet import Sheet; worker = Worker(60); "
        "worker.read(Sheet(Rect(0, 0, 64, 64), bytes(3 * 64 * 64))); "
        "print(worker.pid, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as parent:
        pid = int(parent.stdout.readline())
        assert runs(pid)
        parent.kill()
    await until(lambda: not runs(pid))
