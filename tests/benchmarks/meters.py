"""What a process and its children use, as Linux counts it."""

import re
import time
from pathlib import Path

import psutil


def peak_memory(pid):
    return 1024 * int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


class Meter:
    def __init__(self, pid):
        self._process = psutil.Process(pid)

    @property
    def cpu_seconds(self):
        """Of children that have ended too."""
        return sum(sum(each.cpu_times()[:4]) for each in self._family)

    @property
    def memory(self):
        """Resident, with the pages of shared libraries."""
        return sum(each.memory_info().rss for each in self._family)

    @property
    def peak_memory(self):
        return sum(peak_memory(each.pid) for each in self._family)

    @property
    def threads(self):
        return sum(each.num_threads() for each in self._family)

    @property
    def descriptors(self):
        return sum(each.num_fds() for each in self._family)

    def share_from_now(self):
        """A function that gives the share of a core used since this call."""
        began, used = time.monotonic(), self.cpu_seconds
        return lambda: (self.cpu_seconds - used) / (time.monotonic() - began)

    @property
    def _family(self):
        return [self._process, *self._process.children(recursive=True)]
