"""Knowing, without making it, that a tap would begin just as one that has been made.

The game is given a tap whose place is tracked, and that tells which other places it could not tell
from that one. Such a tap is no real one, so it counts only if a real tap has had the same trace.
"""

from bisect import bisect_left
from collections.abc import Callable, Hashable
from contextlib import suppress
from itertools import product
from operator import sub
from typing import Literal, TypeAlias

from harness.protocol.conditions import Conditions
from harness.protocol.experiments import Trace
from harness.protocol.inputs import Pixel
from harness.runner import Stopped
from harness.viewport import Rect

Places: TypeAlias = tuple[int, ...]
"""The x and the y of each place of a gesture, in a row. A tap has one place."""
MakeTap: TypeAlias = Callable[[Literal["tracked", "real", "new"]], Trace]
"""Makes a tap, and gives its first frames. A "new" one is a real one that may do a new thing."""

_MOST_USELESS = 2
"""After so many tracked taps that stand for no other, the game is taken to see every pixel."""


class AlikeTaps:
    """The traces of one kind of gesture on one screen, such as the first frames of its taps."""

    def __init__(self) -> None:
        self._real: dict[Hashable, Trace] = {}
        """By `_gist`: the traces that real taps have had."""
        self._tracked: list[tuple[Places, Conditions, Trace]] = []
        self._known: dict[Places, Trace] = {}
        self._useless = 0

    @property
    def works(self) -> bool:
        """Whether one tap may still stand for many."""
        return self._useless < _MOST_USELESS

    @property
    def are_all_alike(self) -> bool:
        """Whether several places are known, and all have had one trace."""
        return len(self._known) > len(self._real) == 1

    def note_real(self, at: Places, trace: Trace) -> Trace:
        """Add the trace of a real tap, and give it back."""
        self._real[_gist(trace)] = self._known[at] = trace
        return trace

    def trace(self, at: Places, make: MakeTap, is_likely_new: bool = False) -> Trace:
        """The trace of a tap, which is made if that is needed. A new one is not worth tracking."""
        if at not in self._known:
            trace = self._like_another(at)
            if trace is None:
                trace = self.note_real(at, make("new")) if is_likely_new else self._made(at, make)
            self._known[at] = trace
        return self._known[at]

    def area_like(self, at: Pixel, within: Rect) -> Rect | None:
        """How far along its row and its column taps are known to begin as one `at` that pixel."""
        x, y = at
        for (across, down), conditions, _ in self._tracked:
            if conditions.hold_at(right := x - across, below := y - down):
                left, top, *far = (
                    _reach(conditions, (right, below), way, round(max(within.size)))
                    for way in ((-1, 0), (0, -1), (1, 0), (0, 1))
                )
                return Rect(x - left, y - top, left + 1 + far[0], top + 1 + far[1])
        return None

    def _like_another(self, at: Places) -> Trace | None:
        alike = (
            trace
            for there, conditions, trace in self._tracked
            if conditions.hold_at(*map(sub, at, there))
        )
        return next(alike, None)

    def _made(self, at: Places, make: MakeTap) -> Trace:
        if not (self.works and self._real):
            return self.note_real(at, make("real"))
        tracked = None
        with suppress(Stopped):  # If a real tap crashes too, that is raised.
            tracked = make("tracked")
        conditions = tracked and tracked.conditions
        known = self._real.get(_gist(tracked)) if tracked and conditions else None
        real = known or self.note_real(at, make("new" if conditions else "real"))
        if tracked is None or _gist(tracked) != _gist(real):
            self._useless, self._tracked = _MOST_USELESS, []  # The game can tell the difference.
        elif conditions and _has_room(conditions, len(at) // 2):
            self._tracked.append((at, conditions, real))
        elif not real.quit:
            self._useless += 1
        return real


def _gist(trace: Trace) -> Hashable:
    samples = ((s.digest, s.words, s.deeds, s.code, s.waited) for s in trace.samples)
    return *samples, trace.output, trace.names, trace.quit, trace.last_deeds


def _reach(conditions: Conditions, start: Pixel, way: Pixel, most: int) -> int:
    def fails(steps: int) -> bool:
        return not conditions.hold_at(start[0] + way[0] * steps, start[1] + way[1] * steps)

    return bisect_left(range(1, most), True, key=fails)


def _has_room(conditions: Conditions, places: int) -> bool:
    """Whether they hold a few pixels away, and so not just for one pixel of a scaled picture."""
    shifts = (shift * places for shift in product((-5, 0, 5), repeat=2) if any(shift))
    return any(conditions.hold_at(*shift) for shift in shifts)
