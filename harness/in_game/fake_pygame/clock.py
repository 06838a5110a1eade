"""The virtual clock, which also decides when a frame of the game's ends."""

import math
from collections.abc import Callable
from time import monotonic as real_time
from time import sleep as real_sleep

from harness.in_game.fake_pygame.threads.thread_scheduler import (
    MILLISECOND,
    SECOND,
    ThreadScheduler,
    on_main_thread,
)

__all__ = ["MILLISECOND", "SECOND", "Clock", "on_main_thread", "real_sleep", "real_time"]

# Between two frames, this many of each mean that the game is waiting rather than working.
_BUSY_READS = 10_000
_BUSY_PUMPS = 200
_BUSY_SLEEPS = 8
_BUSY_READ_TAKES = 50_000


class Clock:
    """Virtual time, in nanoseconds. It passes only when the main thread waits or ends a frame."""

    def __init__(self) -> None:
        self.threads = ThreadScheduler()
        self.reset(60, None)

    @property
    def now(self) -> int:
        return self.threads.now

    def reset(self, fps: int, on_frame: Callable[[], None] | None) -> None:
        """Go back to time zero. `on_frame` is called as each frame ends; a scene has none."""
        self.threads.now = 0
        self.threads.out_of_turn.clear()
        self.frames = self.times_read = 0
        self.frame_length = math.ceil(SECOND / fps)
        self.game_has_loop = on_frame is not None
        self._on_frame = on_frame
        self._in_on_frame = False
        self._slept_since_pump = False
        self._frame_of_last_turn = -1
        self._paced_until_frame = -1
        self._begin_frame()

    def read(self) -> int:
        """Give the time to the game. Reading it very often moves it on, so that busy loops end."""
        if self._is_the_game():
            self._reads += 1
            self.times_read += 1
            if self._reads > _BUSY_READS:
                self.threads.pass_time(_BUSY_READ_TAKES)
        elif worker := self.threads.current():
            worker.clock_reads += 1
            if worker.clock_reads > _BUSY_READS:
                self.sleep(self.frame_length)
        return self.now

    def sleep(self, duration: int) -> None:
        """Sleep for `duration` nanoseconds. Only the main thread's sleep moves the clock."""
        if self.threads.current():
            self.threads.wait(lambda: False, duration)
            return
        if not self._is_the_game():
            real_sleep(max(duration, 0) / SECOND)
            return
        self._slept_since_pump = True
        self.threads.pass_time(max(duration, 0))
        if duration > 0:
            self._paced_until_frame = self.frames + 100
        self._sleeps += 1
        if self._sleeps > _BUSY_SLEEPS:
            self._end_frame()

    def pumped(self) -> None:
        """Note that the game read its events. A loop turn that showed nothing ends a frame."""
        if not self._is_the_game():
            return
        self._pumps += 1
        new_turn, self._slept_since_pump = self._slept_since_pump, False
        if self._pumps > _BUSY_PUMPS or (new_turn and self._frame_of_last_turn == self.frames):
            self._end_frame()
        if new_turn:
            self._frame_of_last_turn = self.frames

    def presented(self) -> None:
        """Note that the game showed a picture, which ends the frame."""
        if self._is_the_game():
            # A game that keeps its own pace may present several times in one turn of its loop.
            same_turn = not self._pumps and self.frames < self._paced_until_frame
            self._end_frame(takes_time=self.game_has_loop and not same_turn)

    def step(self) -> None:
        """Pass exactly one frame, for a scene, which has no loop of its own."""
        self.threads.pass_time(self.frame_length)
        self.frames += 1
        self._begin_frame()

    def _is_the_game(self) -> bool:
        return not self._in_on_frame and on_main_thread()

    def _begin_frame(self) -> None:
        self._frame_began = self.now
        self._reads = self._pumps = self._sleeps = 0

    def _end_frame(self, takes_time: bool = True) -> None:
        unpaced = takes_time and self.now == self._frame_began
        self.threads.pass_time(self.frame_length if unpaced else 0)
        self.frames += 1
        self._begin_frame()
        if self._on_frame:
            self._in_on_frame = True
            try:
                self._on_frame()
            finally:
                self._in_on_frame = False
