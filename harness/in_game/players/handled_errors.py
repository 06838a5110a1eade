"""Telling a Program that quits from one that catches an error and then ends."""

import dis
import sys
import traceback
from collections.abc import Callable
from functools import cache, wraps
from types import CodeType, FrameType
from typing import Any, TypeGuard

import pygame

from harness.in_game.fake_pygame.clock import on_main_thread
from harness.in_game.fake_pygame.patching import when_imported
from harness.in_game.own_code import own_file
from harness.in_game.players.main_loop import MainLoop

_NO_FAULTS = (EOFError, StopIteration, StopAsyncIteration)
_MONITOR_ID = 4
"""One of the two ids of `sys.monitoring` that Python assigns to no kind of tool."""


class HandledErrors:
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
        if sys.version_info >= (3, 12):
            monitoring, handled = sys.monitoring, sys.monitoring.events.EXCEPTION_HANDLED
            if monitoring.get_tool(_MONITOR_ID) is None:
                monitoring.use_tool_id(_MONITOR_ID, "pygame-harness")
                monitoring.register_callback(_MONITOR_ID, handled, self._on_handler)
                monitoring.set_events(_MONITOR_ID, handled)

    @property
    def may_miss_one(self) -> bool:
        """Whether an error could have ended the loop unseen. Python 3.11 has no event for that."""
        return sys.version_info < (3, 12) and self.loop.is_guarded

    def watch_each_line(self) -> None:
        """Look at the error that the game is handling on each line of its own, from now on."""

        def on_line(frame: FrameType, event: str, _: object) -> Any:
            if _is_fault(error := sys.exception()) and self.loop.broken_by(error):
                self._note(error)
            return on_line if own_file(frame.f_code.co_filename) else None

        sys.settrace(on_line)
        for frame, _ in traceback.walk_stack(sys._getframe()):
            frame.f_trace = on_line if own_file(frame.f_code.co_filename) else None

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
            if _is_fault(error) and (_tells_of_bug(args, error) or self.loop.broken_by(error)):
                self._note(error)
            return usual(*args, **options)

        setattr(owner, name, watching)

    def _on_handler(self, code: CodeType, handler: int, error: BaseException) -> None:
        if self.loop.is_guarded_by(code, handler) and _is_fault(error):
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
    """Whether `error` is an exception, and is not the game's way to leave its loop.

    A way out has a class of the game's own, and is not raised because of another fault. It either
    carries no message or is caught by name. One that Python's convention marks as an error, by
    its own name or that of a base, must do both.
    """
    if not isinstance(error, Exception) or isinstance(error, _NO_FAULTS):
        return False
    kinds = type(error).__mro__
    if kinds[0].__module__ == "builtins" or _is_fault(error.__cause__ or error.__context__):
        return True
    own = {kind.__name__ for kind in kinds if kind.__module__ != "builtins"}
    innermost = error.__traceback__
    stack = traceback.walk_stack(innermost.tb_frame) if innermost else ()
    awaited = any(own & _caught_by_name(frame.f_code) for frame, _ in stack)
    silent = not any(isinstance(part, str | Exception) for part in error.args)
    if any(kind.__name__.endswith("Error") for kind in kinds):
        return not (silent and awaited)
    return not (silent or awaited)


@cache
def _caught_by_name(code: CodeType) -> set[object]:
    """The names in the `except` clauses of `code`."""
    names: set[object] = set()
    loaded: list[object] = []
    for step in dis.get_instructions(code):
        if step.opname.startswith("LOAD_"):
            loaded.append(step.argval)
        elif step.opname == "CHECK_EXC_MATCH":
            names.update(loaded)
        elif step.opname not in ("BUILD_TUPLE", "EXTENDED_ARG"):
            loaded.clear()
    return names


def _tells_of_bug(output: tuple[object, ...], error: Exception) -> bool:
    """Whether `output` names an error in the code. A failed save or upload on quitting is none."""
    if type(error).__module__ != "builtins" or isinstance(error, OSError | ImportError):
        return False
    text = " ".join(str(part) for part in output if isinstance(part, str | tuple | Exception))
    return any(word and word in text for word in (str(error), type(error).__name__))
