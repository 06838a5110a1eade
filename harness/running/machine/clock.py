"""Virtual time, and when a frame ends."""

import math
import threading
from collections.abc import Callable
from time import monotonic as real_time
from time import sleep as real_sleep

__all__ = ["MILLISECOND", "SECOND", "Clock", "real_sleep", "real_time"]

SECOND = 1_000_000_000
MILLISECOND = 1_000_000

# Between two frames, this many of each mean that the game is waiting rather than working.
_BUSY_READS = 10_000
_BUSY_PUMPS = 200
_BUSY_RESTS = 8
_BUSY_READ_TAKES = 50_000


def on_main_thread() -> bool:
    return threading.get_ident() == threading.main_thread().ident


class Clock:
    """Nanoseconds since boot. They pass only when the main thread waits or ends a frame."""

    def __init__(self) -> None:
        self.reset(60, None)

    def reset(self, fps: int, on_frame: Callable[[], None] | None) -> None:
        self.now = 0
        self.frames = 0
        self.frame_length = math.ceil(SECOND / fps)
        self.game_has_loop = on_frame is not None
        self._on_frame = on_frame
        self._in_on_frame = False
        self._rested_since_pump = False
        self._frame_of_last_turn = -1
        self._paced_until_frame = -1
        self._begin_frame()

    def read(self) -> int:
        """The time, for a game that may be spinning until it changes."""
        if self._is_the_game():
            self._reads += 1
            if self._reads > _BUSY_READS:
                self.now += _BUSY_READ_TAKES
        return self.now

    def rest(self, duration: int) -> None:
        """Sleep. Other threads do so in real time, as they must not move the clock."""
        if not self._is_the_game():
            real_sleep(max(duration, 0) / SECOND)
            return
        self._rested_since_pump = True
        if duration > 0:
            self.now += duration
            self._paced_until_frame = self.frames + 100
        self._rests += 1
        if self._rests > _BUSY_RESTS:
            self._end_frame()

    def pumped(self) -> None:
        """Note a look at the events. A whole loop turn that showed nothing is a frame too."""
        if not self._is_the_game():
            return
        self._pumps += 1
        new_turn, self._rested_since_pump = self._rested_since_pump, False
        if self._pumps > _BUSY_PUMPS or (new_turn and self._frame_of_last_turn == self.frames):
            self._end_frame()
        if new_turn:
            self._frame_of_last_turn = self.frames

    def presented(self) -> None:
        if self._is_the_game():
            # A game that keeps its own pace may present several times in one turn of its loop.
            same_turn = not self._pumps and self.frames < self._paced_until_frame
            self._end_frame(takes_time=self.game_has_loop and not same_turn)

    def step(self) -> None:
        """Pass exactly one frame, for a scene, which has no loop of its own."""
        self.now += self.frame_length
        self.frames += 1
        self._begin_frame()

    def _is_the_game(self) -> bool:
        return not self._in_on_frame and on_main_thread()

    def _begin_frame(self) -> None:
        self._frame_began = self.now
        self._reads = self._pumps = self._rests = 0

    def _end_frame(self, takes_time: bool = True) -> None:
        if takes_time and self.now == self._frame_began:
            self.now += self.frame_length
        self.frames += 1
        self._begin_frame()
        if self._on_frame:
            self._in_on_frame = True
            try:
                self._on_frame()
            finally:
                self._in_on_frame = False
