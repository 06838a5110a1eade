"""Patches `threading`, so that the game's threads start, lock and join through the scheduler.

Events, queues, futures and timers are all built on locks, so a lock of our own covers them.
"""

import _thread
import math
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import Any, ClassVar

from harness.in_game.fake_pygame.patching import replace, when_imported
from harness.in_game.fake_pygame.threads.thread_scheduler import SECOND, ThreadScheduler, Worker

# The threads that these start serve other processes, in real time.
_PROCESS_MODULES = (
    "harness.in_game",
    "multiprocessing",
    "subprocess",
    "concurrent.futures.process",
)

_native_lock = _thread.allocate_lock


def install(threads: ThreadScheduler) -> None:
    """Replace `threading.Lock`, and the functions that start and join threads."""
    Lock.threads = threads
    replace(threading, Lock=Lock, _allocate_lock=Lock, _CRLock=None)
    when_imported("queue", lambda queue: replace(queue, SimpleQueue=queue._PySimpleQueue))
    _patch_thread(threads)


def _nanoseconds(timeout: float | None) -> float:
    # One more, so that a caller that counts in seconds finds its time to be up.
    return math.inf if timeout is None else math.ceil(max(timeout, 0) * SECOND) + 1


class Lock:
    """Stands in for `threading.Lock`."""

    threads: ClassVar[ThreadScheduler]

    def __init__(self) -> None:
        self._lock = _native_lock()
        self.release, self.locked = self._lock.release, self._lock.locked

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        lock, threads = self._lock, self.threads
        if lock.acquire(False):
            return True
        if not (blocking and timeout and threads.takes_turns()):
            return lock.acquire(blocking, timeout)
        while threads.wait(self._is_free, _nanoseconds(None if timeout < 0 else timeout)):
            if lock.acquire(False):
                return True
        return False

    __enter__ = acquire

    def __exit__(self, *_: object) -> None:
        self._lock.release()

    def _is_free(self) -> bool:
        return not self._lock.locked()

    _at_fork_reinit = __init__


def _serves_a_process(thread: threading.Thread, starter: FrameType) -> bool:
    module = starter.f_globals.get("__name__", "")
    if not module.startswith(_PROCESS_MODULES) or module == "multiprocessing.dummy":
        return False
    # A ThreadPool shares its code with a pool of processes, but only its keeper waits on a pipe.
    owner = type(starter.f_locals.get("self"))
    return "ThreadPool" not in [kind.__name__ for kind in owner.__mro__] or (
        "_handle_workers" in thread.name
    )


def _patch_thread(threads: ThreadScheduler) -> None:
    real_start, real_join = threading.Thread.start, threading.Thread.join
    real_start_new: Callable[..., int] = _thread.start_new_thread

    def launch(worker: Worker, run: Callable[..., object], begin: Callable[[Any], Any]) -> Any:
        def in_turns(*args: object, **kwargs: object) -> None:
            with threads.working(worker):
                run(*args, **kwargs)

        worker.turn.acquire()
        with threads.aside():
            result = begin(in_turns)
        threads.workers.append(worker)
        return result

    def start(thread: threading.Thread) -> None:
        def begin(in_turns: Callable[[], None]) -> None:
            replace(thread, run=in_turns)
            real_start(thread)

        if _serves_a_process(thread, sys._getframe(1)):
            with threads.aside():
                real_start(thread)
        else:
            launch(Worker(thread), thread.run, begin)

    def start_new_thread(function: Callable[..., object], *arguments: Any) -> Any:
        return launch(Worker(None), function, lambda run: real_start_new(run, *arguments))

    def join(thread: threading.Thread, timeout: float | None = None) -> None:
        if not threads.takes_turns() or thread.ident in (None, threading.get_ident()):
            return real_join(thread, timeout)
        worker = next((worker for worker in threads.workers if worker.thread is thread), None)
        ended: Callable[[], bool] = (
            (lambda: worker.ended) if worker else (lambda: not thread.is_alive())
        )
        if ended() or threads.wait(ended, _nanoseconds(timeout)):
            real_join(thread)
        return None

    replace(threading.Thread, start=start, join=join)
    replace(_thread, start_new_thread=start_new_thread)
