"""Keeping a tap's place tracked through the usual ways in which games convert it and test it."""

import math
from collections.abc import Iterator
from functools import partial
from types import SimpleNamespace
from typing import Any

from pygame import Rect

from harness.in_game.fake_pygame.tracked_numbers import Tracked, derived, offsets, seen, spoil
from harness.in_game.observers.drawing.patching import put
from harness.protocol.conditions import is_in_range, is_in_rect
from harness.protocol.experiments import Gesture
from harness.protocol.inputs import moved, places_of

_collidepoint = Rect.collidepoint
_DISTANCES = {one.__name__: partial(derived, one) for one in (math.sqrt, math.hypot)}
"""By name: the functions with which games test a round button, made to keep track."""


def tracked(gesture: Gesture) -> Gesture:
    """`gesture` with its places tracked. This patches pygame for the rest of the process's life."""
    put(Rect, "collidepoint", _tracking_collidepoint)
    places = places_of(gesture)
    zeros = iter(offsets(len(places)))
    noted = {(x, y): (x + next(zeros), y + next(zeros)) for x, y in places}
    return tuple(moved(timed, noted.__getitem__) for timed in gesture)


def shadow_builtins(names: dict[str, Any]) -> None:
    """Give one of the game's modules, by its `names`, types and sums that know of tracking."""
    for builtin in (int, float, range, type):
        names.setdefault(builtin.__name__, _Builtin(builtin))
    if names.get("math") is math:
        names["math"] = SimpleNamespace(**vars(math) | _DISTANCES)
    for name in _DISTANCES:
        if names.get(name) is vars(math)[name]:
            names[name] = _DISTANCES[name]


def _tracking_collidepoint(rect: Rect, /, *args: Any) -> bool:
    point = args[0] if len(args) == 1 and type(args[0]) in (tuple, list) else args
    if len(point) == 2 and Tracked in map(type, point):
        return bool(seen(derived(is_in_rect, *point, *Rect(rect))))
    return _collidepoint(rect, *args)


class _Builtin:
    """Stands for the type `real`, in calls and in `isinstance`."""

    def __init__(self, real: type) -> None:
        self._real = real

    def __call__(self, *args: Any, **options: Any) -> Any:
        if self._real is type:
            if type(args[0]) in (Tracked, _Range, int, float):
                spoil()  # None of those is the type that the game would compare it with.
            return type(*args)
        if self._real is range:
            return _Range(range(*args))
        return self._real(*args, **options) if options else derived(self._real, *args)

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, self._real)

    def __eq__(self, other: object) -> bool:
        return other is self or other is self._real

    def __hash__(self) -> int:
        return hash(self._real)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)


class _Range:
    """A range that tests a tracked number once, and not against each of its own in turn."""

    def __init__(self, real: range) -> None:
        self._real = real

    def __contains__(self, number: Any) -> bool:
        real = self._real
        return bool(seen(derived(is_in_range, number, real.start, real.stop, real.step)))

    def __iter__(self) -> Iterator[int]:
        return iter(self._real)

    def __len__(self) -> int:
        return len(self._real)

    def __getitem__(self, index: Any) -> Any:
        return self._real[index]
