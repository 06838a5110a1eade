"""Timing a game without counting the time for which other programs kept it from a CPU."""

from __future__ import annotations

import sys
import time
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import psutil

STACK_FILE = "stack"
"""In the temporary folder: where a child that is out of time writes its traceback."""
_LOOKS = 20
"""Looks at the game within its limit. A command that ends before the first costs none."""
_SATURATED_PERCENT = 90
"""With the CPUs this busy, a process that wants one has to queue."""


class Began(NamedTuple):
    """A note that the process `pid` has taken up a command, whose time now runs."""

    pid: int


class Stopwatch:
    """Times the process `pid` and all that it has started, towards `limit` seconds.

    While they compute, or want to, only the CPU time that they get counts. While they are all
    blocked, every second does.
    """

    def __init__(self, pid: int, limit: float) -> None:
        self.limit = limit
        self._pid, self._looked = pid, time.monotonic()
        self._cpu: float | None = None
        self._seconds = 0.0

    def read(self) -> float:
        """The seconds so far. Call it several times a second: it works by sampling."""
        now = time.monotonic()
        if (passed := now - self._looked) >= self.limit / _LOOKS:
            cpu, runnable = _look_at(self._pid)
            if self._cpu is not None:
                used = min(max(cpu - self._cpu, 0), passed)
                # Only Linux tells a blocked thread from one that waits for a CPU.
                queues = runnable if sys.platform == "linux" else used > 0 and _saturated()
                self._seconds += used if queues else passed
            self._cpu, self._looked = cpu, now
        return self._seconds


def _look_at(pid: int) -> tuple[float, bool]:
    """The CPU seconds of a family of processes, and whether any of its threads could run."""
    import psutil

    cpu, runnable = 0.0, False
    for process in family(pid):
        with suppress(psutil.Error):
            cpu += sum(process.cpu_times()[:4])  # With those of its children that have ended.
            if sys.platform == "linux" and not runnable:
                states = (psutil.Process(thread.id).status() for thread in process.threads())
                runnable = psutil.STATUS_RUNNING in states
    return cpu, runnable


def _saturated() -> bool:
    import psutil

    return psutil.cpu_percent() >= _SATURATED_PERCENT


def family(pid: int) -> list[psutil.Process]:
    """The process `pid`, last, and its descendants. Empty if it has gone."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        return [*parent.children(recursive=True), parent]
    return []
