"""Leaving no child and no copy of the project behind, however this process ends."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from harness.protocol.timing import family
from harness.support.systems import WINDOWS

HOME = str(Path(__file__).parents[2])
"""The folder from which another interpreter can import this very harness."""

_WORKERS_END_SECONDS = 10
"""Time enough for a worker to delete a large project's copy."""
# It loads nothing until it has work to do, which is almost never.
_JANITOR = """
import sys
pid = 0
for pid in sys.stdin.buffer: pass
import site; site.main(); sys.path += [sys.argv[1]]
from harness.runner.cleanup import tidy
tidy(int(pid), sys.argv[2])
"""

last_acts: list[Callable[[], None]] = []
"""What to do, latest first, before this process ends on SIGTERM or SIGHUP."""


def before_termination(act: Callable[[], None]) -> None:
    """Add to `last_acts`. A signal that is ignored, as under nohup, or handled stays so."""
    last_acts.append(act)
    if threading.current_thread() is threading.main_thread():
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) is signal.SIG_DFL:
                signal.signal(number, _terminate)


def _terminate(number: int, _frame: object) -> None:
    try:
        for act in last_acts[::-1]:
            act()
    finally:
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)


if hasattr(os, "register_at_fork"):  # A copy that a user's test forks owns none of it.
    os.register_at_fork(after_in_child=last_acts.clear)


class Janitor:
    """Kills a family of processes and deletes `folder`, if this process is ended from outside.

    SIGKILL cannot be handled, so a small process waits for its pipe from this one to close.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._pid = folder, 0
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-S", "-c", _JANITOR, HOME, folder],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # Out of Ctrl+C's reach.
        )
        before_termination(self._tidy)

    def watch(self, pid: int) -> None:
        """Name the process whose family is to be killed, or 0 for none."""
        self._pid = pid
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.write(b"%d\n" % pid)

    def dismiss(self) -> None:
        """End the janitor, with nothing killed or deleted."""
        last_acts.remove(self._tidy)
        with self._process:
            self._process.kill()

    def _tidy(self) -> None:
        tidy(self._pid, str(self._folder))
        self._process.kill()


def tidy(pid: int, folder: str) -> None:
    """Kill the family of `pid`, unless that is 0, and delete `folder`."""
    from harness.in_game.isolation.snapshot import remove

    if pid and (not WINDOWS or _works_in(pid, folder)):
        kill_family(pid)
    for _ in range(3):  # A dying process may finish making one more file.
        with suppress(OSError):
            remove(folder)


def _works_in(pid: int, folder: str) -> bool:
    """Whether `pid` is still the game's process. Windows soon gives a number to another."""
    import psutil

    with suppress(psutil.Error):
        return folder in psutil.Process(pid).cmdline()
    return False


def kill_family(pid: int) -> None:
    """Kill a process that leads its own session, and all that it started."""
    if sys.platform != "win32" and hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
        return
    import psutil

    for process in family(pid):
        with suppress(psutil.NoSuchProcess, psutil.AccessDenied):  # It is ending already.
            process.kill()


def end_workers() -> None:
    """Pass a termination on to this process's children, and let them tidy up."""
    import psutil

    workers = psutil.Process().children()
    for worker in workers:
        with suppress(psutil.NoSuchProcess):
            worker.terminate()
    psutil.wait_procs(workers, _WORKERS_END_SECONDS)
