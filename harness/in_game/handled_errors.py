"""Telling a Program that quits from one that catches an error and then ends."""

import re
import traceback
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeGuard

from harness.in_game.fake_pygame.clock import on_main_thread

_NO_FAULTS = (EOFError, StopIteration, StopAsyncIteration)
_QUIT_SIGNAL = re.compile("quit|exit", re.IGNORECASE)


class PrintedErrors:
    """Notes the errors whose tracebacks the game prints or logs, but for those that are `excused`.

    Making one patches `traceback`, for good.
    """

    def __init__(self, excused: Callable[[Exception], bool]) -> None:
        self._excused = excused
        self._seen: set[object] = set()
        self._outlived: set[object] = set()
        self.latest: Exception | None = None
        """The last one since `forgive`."""
        # `print_exc`, `format_exc` and `logging` all call one of these.
        for name in ("print_exception", "format_exception"):
            setattr(traceback, name, self._noting(getattr(traceback, name)))

    def forgive(self) -> None:
        """The game has outlived the errors so far, so they are not why it ends, if they recur."""
        self._outlived |= self._seen
        self.latest = None

    def _noting(self, usual: Callable[..., object]) -> Callable[..., object]:
        @wraps(usual)
        def noting(*args: Any, **options: Any) -> object:
            for error in filter(_is_fault, (*args[:2], options.get("value"))):
                if on_main_thread() and not self._excused(error):
                    self._note(error)
            return usual(*args, **options)

        return noting

    def _note(self, error: Exception) -> None:
        lines = ((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__))
        origin = type(error), *lines
        self._seen.add(origin)
        if origin not in self._outlived:
            self.latest = error


def fault_behind(stop: SystemExit) -> Exception | None:
    """The error that the game was handling when it exited, unless that is its way to quit."""
    error = stop.__context__
    while isinstance(error, SystemExit):
        error = error.__context__
    return error if _is_fault(error) else None


def _is_fault(error: object) -> TypeGuard[Exception]:
    """Whether `error` is an exception, and not of a kind that games raise in order to quit."""
    if not isinstance(error, Exception) or isinstance(error, _NO_FAULTS):
        return False
    kind = type(error)
    bare = kind.__bases__ == (Exception,) and not (error.args or kind.__name__.endswith("Error"))
    return not (bare or _QUIT_SIGNAL.search(kind.__name__))
