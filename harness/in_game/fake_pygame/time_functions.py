"""Every way that a game can tell the time or wait, put on the virtual clock.

The stand-ins are static methods because games keep them on classes, as they can a built-in.
"""

import datetime
import gc
import math
import sys
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from types import ModuleType, SimpleNamespace
from typing import Any, ClassVar

import pygame

from harness.in_game.fake_pygame.clock import MILLISECOND, SECOND, Clock, on_main_thread, real_time
from harness.in_game.fake_pygame.patching import replace, when_imported
from harness.in_game.fake_pygame.threads import thread_functions

_DATE_AT_BOOT = 1_748_865_600 * SECOND  # Noon UTC on Monday 2 June 2025.
_UPTIME_AT_BOOT = 1000 * SECOND
# These wait for other processes, so their timeouts have to be real.
_ON_REAL_TIME = ("subprocess", "multiprocessing.connection", "multiprocessing.queues")
# These wait for other threads, on whichever clock the calling thread keeps.
_ON_THREAD_TIME = ("threading", "queue", "concurrent.futures._base")


def install(clock: Clock) -> None:
    """Put `pygame.time`, `time`, `datetime`, threads and `asyncio` on `clock`."""
    _patch_pygame(clock)
    _patch_time(clock)
    _patch_datetime()
    thread_functions.install(clock.threads)
    when_imported("asyncio.selector_events", lambda module: _patch_asyncio(module, clock))


class GameClock:
    """Stands in for `pygame.time.Clock`."""

    __slots__ = ("_last", "_rawtime", "_recent", "_time")
    _clock: ClassVar[Clock]

    def __init__(self) -> None:
        self._last = self._clock.now
        self._time = self._rawtime = 0
        self._recent: deque[int] = deque(maxlen=10)

    def tick(self, framerate: float = 0, /) -> int:
        clock = self._clock
        last = min(self._last, clock.now)  # This object may be older than the last boot.
        self._rawtime = (clock.now - last) // MILLISECOND
        period = math.ceil(SECOND / framerate) if framerate > 0 else 0
        # A late tick still takes a moment, which shows that the game keeps its own pace.
        left = max(last + period - clock.now, 1) if period else 0
        clock.sleep(left if on_main_thread() else period)
        self._last = clock.now
        self._time = clock.now // MILLISECOND - last // MILLISECOND
        self._recent.append(clock.now - last)
        return self._time

    tick_busy_loop = tick

    def get_time(self) -> int:
        return self._time

    def get_rawtime(self) -> int:
        return self._rawtime

    def get_fps(self) -> float:
        total = sum(self._recent)
        if self._recent.count(total // 10) < 10:  # The answer will change as time passes.
            self._clock.times_read += 1
        return round(10 * SECOND / total, 3) if total and len(self._recent) == 10 else 0.0

    def __repr__(self) -> str:
        return f"<Clock(fps={self.get_fps():.2f})>"


def _patch_pygame(clock: Clock) -> None:
    def wait(native: Callable[[int], int], milliseconds: int, /) -> int:
        if not isinstance(milliseconds, int):
            native(milliseconds)  # It raises. Given an integer, it would start SDL's timer thread.
        milliseconds = max(milliseconds, 0)
        clock.sleep(milliseconds * MILLISECOND)
        return milliseconds

    GameClock._clock = clock
    replace(pygame, Clock=GameClock)
    replace(pygame.time, Clock=GameClock)
    for name in ("wait", "delay"):
        setattr(pygame.time, name, staticmethod(partial(wait, getattr(pygame.time, name))))
    for module in (pygame.time, pygame.sprite):
        replace(module, get_ticks=staticmethod(lambda: clock.read() // MILLISECOND))


def _patch_time(clock: Clock) -> None:
    real = SimpleNamespace(**vars(time))

    def counter(name: str, start: int) -> None:
        setattr(time, name, staticmethod(lambda: (start + clock.read()) / SECOND))
        setattr(time, f"{name}_ns", staticmethod(lambda: start + clock.read()))

    def by_default_now(convert: Callable[[float], object]) -> object:
        return staticmethod(
            lambda seconds=None: convert(time.time() if seconds is None else seconds)
        )

    def sleep(seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        clock.sleep(math.ceil(seconds * SECOND))

    def thread_time() -> float:
        return (
            (_UPTIME_AT_BOOT + clock.now) / SECOND if clock.threads.takes_turns() else real_time()
        )

    def keep(monotonic: Callable[[], float], module: ModuleType) -> None:
        for name, value in list(vars(module).items()):
            if value is time:
                setattr(module, name, SimpleNamespace(**{**vars(real), "monotonic": monotonic}))
            elif value is time.monotonic or value is real_time:
                setattr(module, name, monotonic)

    counter("time", _DATE_AT_BOOT)
    counter("monotonic", _UPTIME_AT_BOOT)
    counter("perf_counter", _UPTIME_AT_BOOT)
    counter("process_time", 0)
    replace(
        time,
        sleep=staticmethod(sleep),
        localtime=by_default_now(real.localtime),
        gmtime=by_default_now(real.gmtime),
        ctime=by_default_now(real.ctime),
        asctime=staticmethod(lambda when=None: real.asctime(when or time.localtime())),
        strftime=staticmethod(
            lambda form, when=None: real.strftime(form, when or time.localtime())
        ),
    )
    for name in _ON_REAL_TIME:
        when_imported(name, partial(keep, real_time))
    for name in _ON_THREAD_TIME:
        when_imported(name, partial(keep, thread_time))


def _patch_datetime() -> None:
    def now(cls: type[datetime.datetime], tz: datetime.tzinfo | None = None) -> datetime.datetime:
        return cls.fromtimestamp(time.time(), tz)

    def utcnow(cls: type[datetime.datetime]) -> datetime.datetime:
        return now(cls, datetime.UTC).replace(tzinfo=None)

    # The type is immutable, and a subclass in its place would break pickling and isinstance.
    # `today` needs nothing: it calls `time.time`.
    (attributes,) = gc.get_referents(vars(datetime.datetime))
    attributes.update(now=classmethod(now), utcnow=classmethod(utcnow))
    sys._clear_type_cache()


def _patch_asyncio(selector_events: Any, clock: Clock) -> None:
    import selectors

    # Plain select() keeps no state in the kernel, which forks would share.
    class Selector(selectors.SelectSelector):
        def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
            threads, look = clock.threads, partial(super().select, 0)
            if not threads.takes_turns() or (timeout is None and not threads.workers):
                return super().select(timeout)
            if (ready := look()) or timeout == 0:
                return ready
            end = math.inf if timeout is None else clock.now + math.ceil(timeout * SECOND)
            # The last nanosecond is a sleep, which shows that the game keeps its own pace.
            if threads.workers and threads.wait(lambda: bool(look()), end - clock.now - 1):
                return look()
            clock.sleep(int(end - clock.now))
            return []

    selector_events.selectors = SimpleNamespace(**{**vars(selectors), "DefaultSelector": Selector})
