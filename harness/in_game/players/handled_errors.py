"""Telling a Program that quits from one that catches an error and then ends."""

import re
import sys
import traceback
from collections.abc import Callable
from functools import wraps
from types import CodeType
from typing import Any, TypeGuard

import pygame

from harness.in_game.fake_pygame.clock import on_main_thread
from harness.in_game.fake_pygame.patching import when_imported
from harness.in_game.players.main_loop import MainLoop

_NO_FAULTS = (EOFError, StopIteration, StopAsyncIteration)
_QUIT_SIGNAL = re.compile("quit|exit", re.IGNORECASE)
_MONITOR_ID = 4
"""One of the two ids of `sys.monitoring` that Python assigns to no kind of tool."""


class PrintedErrors:
    """Notes the errors that the game catches and may end on, but for those that are `excused`.

    Those are the ones whose tracebacks it prints or logs, bugs whose messages it prints, and
    errors that throw it out of its main loop. Making one patches the process, for good.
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
        self.loop = MainLoop()
        self._watch(sys.stdout, "write")
        self._watch(sys.stderr, "write")
        self._watch(pygame, "quit")
        when_imported("logging", lambda logging: self._watch(logging.Logger, "makeRecord"))
        if sys.version_info >= (3, 12):  # It alone can show an error that is caught in silence.
            monitoring, handled = sys.monitoring, sys.monitoring.events.EXCEPTION_HANDLED
            if monitoring.get_tool(_MONITOR_ID) is None:
                monitoring.use_tool_id(_MONITOR_ID, "pygame-harness")
                monitoring.register_callback(_MONITOR_ID, handled, self._on_handler)
                monitoring.set_events(_MONITOR_ID, handled)

    def forgive(self) -> None:
        """The game has outlived the errors so far, so they are not why it ends, if they recur."""
        self._outlived |= self._seen
        self.latest = None

    def _noting(self, usual: Callable[..., object]) -> Callable[..., object]:
        @wraps(usual)
        def noting(*args: Any, **options: Any) -> object:
            for error in filter(_is_fault, (*args[:2], options.get("value"))):
                self._note(error)
            return usual(*args, **options)

        return noting

    def _watch(self, owner: object, name: str) -> None:
        """Whenever the game calls this function, look at the error that it is handling."""
        usual = getattr(owner, name)

        @wraps(usual)
        def watching(*args: Any, **options: Any) -> object:
            error = sys.exception()
            if _is_mishap(error) and (_tells_of_bug(args, error) or self.loop.broken_by(error)):
                self._note(error)
            return usual(*args, **options)

        setattr(owner, name, watching)

    def _on_handler(self, code: CodeType, handler: int, error: BaseException) -> None:
        if self.loop.is_guarded_by(code, handler) and _is_mishap(error):
            self._note(error)

    def _note(self, error: Exception) -> None:
        if not on_main_thread() or self._excused(error):
            return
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


def _is_mishap(error: object) -> TypeGuard[Exception]:
    """Stricter than `_is_fault`: a game may well leave its loop by `raise GameOver(score)`."""
    kind = type(error)
    return _is_fault(error) and (kind is Exception or kind.__name__.lower().endswith("error"))


def _tells_of_bug(output: tuple[object, ...], error: Exception) -> bool:
    """Whether `output` names an error in the code. A failed save or upload on quitting is none."""
    if type(error).__module__ != "builtins" or isinstance(error, OSError | ImportError):
        return False
    text = " ".join(str(part) for part in output if isinstance(part, str | tuple | Exception))
    return any(word and word in text for word in (str(error), type(error).__name__))
