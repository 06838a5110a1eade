"""The child's end of the pipe, and the ways in which a child ends."""

import faulthandler
import importlib
import os
import pickle
import signal
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from harness.errors import UsageError
from harness.running.isolation import outside
from harness.running.messages import Command, Raised

_OURS = (
    str(Path(__file__).parents[1]),
    "<frozen ",
    "<string>",
    contextmanager.__code__.co_filename,
    importlib.__file__,
)


class Link:
    def __init__(self) -> None:
        """Take the standard streams for the pipe. The game reads nothing, and prints to a file."""
        self._commands = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        faulthandler.enable()
        if hasattr(signal, "SIGALRM"):
            faulthandler.register(signal.SIGALRM, chain=True)

    def receive(self) -> tuple[Command, float]:
        """The next command, and the seconds that it may take."""
        self.allow(0)
        try:
            message: tuple[Command, float] = pickle.load(self._commands)
        except EOFError:
            self.end()
        return message

    def send(self, message: object) -> None:
        self._replies.write(pickle.dumps(message))
        self._replies.flush()

    def allow(self, seconds: float) -> None:
        """End with a traceback after `seconds`, or never if that is 0."""
        if hasattr(signal, "setitimer"):
            signal.setitimer(signal.ITIMER_REAL, seconds)

    def print_effects(self) -> None:
        """What a game tried to do outside itself counts as something that it printed."""
        while outside.effects:
            os.write(1, f"[{outside.effects.pop(0)}]\n".encode(errors="replace"))

    def end(self, status: int = 0) -> NoReturn:
        self.print_effects()
        outside.reap()
        os._exit(status)

    @contextmanager
    def ending_on_error(self) -> Iterator[None]:
        """No exception leaves this block: the game's own code might catch it and carry on."""
        try:
            yield
        except GeneratorExit:
            raise
        except SystemExit as stop:
            if isinstance(stop.code, str):
                os.write(2, f"{stop.code}\n".encode(errors="replace"))
            self.end(stop.code & 0xFF if isinstance(stop.code, int) else bool(stop.code))
        except UsageError as error:
            self.fail(str(error))
        except BaseException as error:
            os.write(2, _game_traceback(error).encode(errors="replace"))
            self.fail(f"{type(error).__name__}: {error}".removesuffix(": ")[:1000])

    def fail(self, summary: str) -> NoReturn:
        with suppress(OSError):
            self.send(Raised(summary))
        self.end(1)


def _game_traceback(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    theirs = [frame for frame in report.stack if not frame.filename.startswith(_OURS)]
    report.stack = traceback.StackSummary.from_list(theirs)
    return "".join(report.format())
