"""The child's end of the pipe, and the ways in which a child ends."""

import faulthandler
import importlib
import os
import pickle
import signal
import sys
import sysconfig
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from harness.in_game.isolation import other_programs
from harness.in_game.main_thread import on_main_thread
from harness.protocol.messages import Command, Raised, ReadPixels
from harness.protocol.timing import STACK_FILE, Began
from harness.support.errors import UsageError, is_disk_full

_OURS = (
    str(Path(__file__).parent),
    "<frozen ",
    "<string>",
    contextmanager.__code__.co_filename,
    importlib.__file__,
)
_DUMP_SHARE = 0.9
"""Without SIGALRM, the traceback is written at this share of the time limit, to be ready."""


class Link:
    """Receives commands, sends notes and replies, and ends the process."""

    def __init__(self) -> None:
        """Take the standard streams for the pipe. The game reads nothing, and prints to stderr."""
        self._commands = os.fdopen(os.dup(0), "rb")
        self._replies = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        faulthandler.enable()
        self.last_notes: list[Callable[[], object]] = []
        """Each gives a note to send if the game quits."""

    def keep_stacks_in(self, folder: Path) -> None:
        """Be ready to say where the game was, when the harness ends it for taking too long."""
        self._stacks = os.open(folder / STACK_FILE, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
        if sys.platform != "win32" and hasattr(signal, "SIGALRM"):
            faulthandler.register(signal.SIGALRM, self._stacks, chain=True)

    def receive(self) -> tuple[Command, float]:
        """The next command, and the seconds that it may take."""
        if not hasattr(signal, "SIGALRM"):
            faulthandler.cancel_dump_traceback_later()
        try:
            message: tuple[Command, float] = pickle.load(self._commands)
        except EOFError:
            self.end()
        return message

    def send(self, message: object) -> None:
        """Send a note or a reply to the harness."""
        self._replies.write(pickle.dumps(message))
        self._replies.flush()

    def allow(self, seconds: float) -> None:
        """Have the harness start timing a command that may take `seconds`."""
        self.send(Began(os.getpid()))
        if not hasattr(signal, "SIGALRM"):
            faulthandler.dump_traceback_later(seconds * _DUMP_SHARE, True, self._stacks)

    def give_up_skipping(self) -> NoReturn:
        """End this process, because painting that was skipped could now be noticed."""
        self.send(ReadPixels())
        self.end()

    def print_effects(self) -> None:
        """Print what the game tried to do outside itself, so that it counts as its output."""
        while other_programs.effects:
            os.write(1, f"[{other_programs.effects.pop(0)}]\n".encode(errors="replace"))

    def end(self, status: int = 0) -> NoReturn:
        """End this process at once, and the processes that the game started."""
        self.print_effects()
        other_programs.reap()
        os._exit(status)

    @contextmanager
    def ending_on_error(self) -> Iterator[None]:
        """End the process on any exception, which the game might catch if it were let out."""
        try:
            yield
        except GeneratorExit:
            raise
        except SystemExit as stop:
            for note in self.last_notes:
                self.send(note())
            if isinstance(stop.code, str):
                os.write(2, f"{stop.code}\n".encode(errors="replace"))
            self.end(stop.code & 0xFF if isinstance(stop.code, int) else bool(stop.code))
        except UsageError as error:
            self.fail(str(error))
        except BaseException as error:
            self.crash(error)

    def crash(self, error: BaseException) -> NoReturn:
        """End on `error`, with its traceback. Any thread may."""
        if is_disk_full(error) and not _passed_through_game(error):
            self.send(error)
        os.write(2, _game_traceback(error).encode(errors="backslashreplace"))
        where = "" if on_main_thread() else " (on a thread)"
        self.fail(f"{type(error).__name__}: {error}".removesuffix(": ")[:1000] + where)

    def fail(self, summary: str, code: str = "crashed") -> NoReturn:
        """End this process, and have the harness report `summary` under `code`."""
        with suppress(OSError):
            self.send(Raised(summary, code))
        self.end(1)


def _passed_through_game(error: BaseException) -> bool:
    ours = (*_OURS, sysconfig.get_path("stdlib"))
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__))
    return not (on_main_thread() and all(file.startswith(ours) for file in files))


def _game_traceback(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    theirs = [frame for frame in report.stack if not frame.filename.startswith(_OURS)]
    report.stack = traceback.StackSummary.from_list(theirs)
    return "".join(report.format())
