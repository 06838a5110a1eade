"""Watching a game test the pointer against its rectangles, and having every such test fail.

A game whose tests all fail does nothing, so one run can learn which tests each of many taps would
have passed. Taps that would pass the same ones need only one of them to be tried in earnest.
"""

import sys
from collections import Counter
from collections.abc import Callable
from typing import Any

import pygame

from harness.in_game.observers.drawing.patching import Function, put
from harness.protocol.trials import HitTest
from harness.viewport import Size


class MutedTests:
    """Mutes `collidepoint` and a canvas's `hit`, for the rest of this process's life."""

    def __init__(self, under: Size | None, waiting: Callable[[], bool]) -> None:
        """Only rectangles narrower or lower than `under` are muted, and none if that is None.

        `waiting` says that the game has yet to read this frame's input, and so tests the last tap.
        """
        self._waiting = waiting
        self._tap: int | None = None
        self._frame = 0
        self._calls: Counter[tuple[int, int]] = Counter()
        self.passed: tuple[tuple[int, HitTest], ...] = ()
        """The tests of this frame that would have passed, each after the index of its tap."""
        if under is None:
            return

        def is_small(rect: pygame.Rect) -> bool:
            return rect.width < under[0] or rect.height < under[1]

        for kind in (pygame.Rect, pygame.FRect):
            put(kind, "collidepoint", self._muted(kind.collidepoint, is_small, False))
        if module := sys.modules.get("harness.canvas.canvas"):
            module.Canvas.hit = self._muted(module.Canvas.hit, lambda _: True, None)

    def begin_frame(self, tap: int | None) -> None:
        """The coming frame belongs to the tap with this index, or to none."""
        self._tap, self._frame = tap, self._frame + 1 if tap == self._tap else 0
        self._calls.clear()
        self.passed = ()

    def _muted(self, test: Function, mutes: Callable[[Any], bool], failure: object) -> Function:
        def muted(owner: Any, /, *args: Any, **options: Any) -> Any:
            result, caller = test(owner, *args, **options), sys._getframe(1)
            # The count tells apart the buttons of one loop, and holds while they move or pulse.
            site = hash(caller.f_code.co_qualname), caller.f_lasti
            self._calls[site] += 1
            if not (result and mutes(owner)):
                return result
            if self._tap is not None and not self._waiting():
                self.passed += ((self._tap, (self._frame, *site, self._calls[site], hash(result))),)
            return failure

        return muted
