"""The stack of child processes, from the outside: asking, timing out and cleaning up."""

import math
import os
import pickle
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from harness.protocol.messages import (
    GAME_FOLDER,
    Branch,
    Command,
    Ended,
    Leave,
    Park,
    Raised,
    RanFreely,
    ReadPixels,
    Reply,
    Resume,
)
from harness.protocol.timing import STACK_FILE, Began, Stopwatch
from harness.runner.child_supply import ChildSupply
from harness.runner.cleanup import Janitor, kill_family
from harness.runner.game_output import GameOutput
from harness.runner.seccomp import Attempt
from harness.support.errors import TempFolderFull, is_disk_full, legible

GRACE_SECONDS = 2
"""A child that is out of time is told to end, with a traceback. It is killed this much later."""
_START_SECONDS = 20
"""For a child to load pygame, or to fork, before the game's own time begins."""
_WATCH_SECONDS = 0.1
_FULL_BYTES = 64 * 1024
"""With less room than this in the temporary folder, no crash can be laid on the game."""
_ALARM = getattr(signal, "SIGALRM", None)
_EXITED = "exited with status {}"


class Stopped(Exception):
    """The game crashed, hung or quit where it should have gone on."""

    def __init__(
        self, code: str, cause: str, output: str = "", notes: Sequence[object] = (), when: str = ""
    ) -> None:
        """`when` places the cause in a check, and means nothing outside one."""
        self.code, self.cause, self.output, self.notes = code, cause, output, notes
        self.message = f"{cause} {when}" if when else cause
        super().__init__(f"{self.message}\n{output}".strip())

    @property
    def quit(self) -> bool:
        """Whether the game only ended, as it does when a player quits."""
        return self.cause == _EXITED.format(0)


class OutOfTime(Exception):
    """The runner's deadline has passed. That is no fault of the game's, which has been ended."""


class Exchange(NamedTuple):
    """A child's reply to a command, and the notes that came before it."""

    value: Any
    notes: list[object]
    quit: int | None
    """The exit status, if the game quit instead of replying."""


@dataclass(eq=False)
class Layer:
    """One process, which is on the stack or parked."""

    label: Hashable
    forked: bool
    parent: "Layer | None"
    pid: int = 0
    parks: bool = False
    """Whether it is parked when it leaves the stack. Otherwise it ends."""
    is_alive: bool = True


def _raised(notes: Sequence[object]) -> Raised | None:
    return next((note for note in notes if isinstance(note, Raised)), None)


def _gave_up(notes: Sequence[object]) -> bool:
    return any(isinstance(note, ReadPixels) for note in notes)


class ProcessStack:
    """Starts one slim process that has pygame loaded, and forks the rest from it."""

    def __init__(self, root: Path, folder: Path) -> None:
        """`folder` is a temporary one, which is deleted if this process is ended from outside."""
        self._root, self._folder = root, folder
        self._layers: list[Layer] = []
        self._parked: set[Layer] = set()
        self._process: subprocess.Popen[bytes] | None = None
        self._timed: tuple[Stopwatch, int | None] | None = None
        """The time of the command in hand, and the process that performs it, once one does."""
        self._timing = threading.Lock()
        self._expired = False
        self.deadline = math.inf
        """On the `monotonic` clock. From then on, every command raises OutOfTime."""
        self.free_threads: dict[str, str] = {}
        """Gets each `RanFreely`, as why by the thread's name."""
        self.online = False
        """Whether the children may reach sockets other than their own."""
        self._closed = threading.Event()
        self._printed, self._caught_up = GameOutput(), True
        self._janitor = Janitor(folder)
        self._children = ChildSupply(root, folder, self._printed.descriptor, self._refusal)
        self._spawn()
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def labels(self) -> list[Hashable]:
        """The label of each layer, from the bottom up."""
        return [layer.label for layer in self._layers]

    @property
    def top(self) -> Layer:
        """The layer that listens."""
        return self._layers[-1]

    def push(self, label: Hashable, command: Command, timeout: float, fork: bool) -> Any:
        """Perform `command` in a new layer: a forked copy, or else this process, used up."""
        self._layers.append(Layer(label, fork, self.top if self._layers else None))
        return self.ask(Branch(command, stay=True) if fork else command, timeout)

    def try_push(self, command: Command, timeout: float) -> Any:
        """As `push`, in a fork. If that gives up with `ReadPixels`, it is undone and gives None."""
        printed = self.printed
        try:
            return self.push(object(), command, timeout, fork=True)
        except Stopped as stop:
            if not (_gave_up(stop.notes) and self._layers):
                raise
        self._layers.pop().is_alive = False
        self.printed = printed
        return None

    def unwind(self, labels: Sequence[Hashable]) -> None:
        """End or park layers until those that are left are the first of `labels`."""
        while self.labels != list(labels[: len(self._layers)]):
            layer = self._layers.pop()
            if layer.parks:
                self._parked.add(layer)
            else:
                layer.is_alive = False
            if layer.forked:
                with suppress(Stopped):
                    self.exchange(Park() if layer.parks else Leave(), GRACE_SECONDS, ends=True)
            else:
                self._kill()
                self._children.prepare()

    def enter(self, layer: Layer) -> None:
        """Make a layer that `parks` the top one. Raises Stopped if its process has gone."""
        path = [layer]
        while path[0].parent:
            path.insert(0, path[0].parent)
        self.unwind([one.label for one in path])
        for one in path[len(self._layers) :]:
            if not one.is_alive:
                raise Stopped("crashed", "ended while it was parked")
            self._parked.remove(one)
            self._layers.append(one)
            self.ask(Resume(one.pid), GRACE_SECONDS)

    def end(self, layer: Layer) -> None:
        """End a layer that `parks`, and has no parked child."""
        with suppress(Stopped):
            if layer.is_alive:
                self.enter(layer)
                layer.parks = False
                self.unwind(self.labels[:-1])

    def ask_to_play(self, command: Command, timeout: float) -> Any:
        """As `ask`, for a command that changes the game. One that `parks` is forked for it."""
        if self.top.parks:
            return self.push(object(), command, timeout, fork=True)
        return self.ask(command, timeout)

    def ask(self, command: Command, timeout: float) -> Any:
        """Send `command`, and give its reply. Raises Stopped if the game quits instead."""
        answer = self.exchange(command, timeout)
        if answer.quit is not None:
            cause, when = _EXITED.format(answer.quit), "before the frame to be checked"
            raise Stopped("crashed", cause, self.output(), answer.notes, when)
        return answer.value

    def exchange(self, command: Command, timeout: float, ends: bool = False) -> Exchange:
        """Send `command`. `ends` says that the process that performs it is meant to end."""
        self._keep_deadline()
        process = self._process or self._spawn()
        assert process.stdin
        assert process.stdout
        notes: list[object] = []
        reply, forks = None, isinstance(command, Branch)
        self._expired = self._caught_up = False
        self._timed = Stopwatch(process.pid, _START_SECONDS), None
        try:
            with suppress(OSError):  # If a thread has crashed since, its note is still to be read.
                process.stdin.write(pickle.dumps((command, timeout)))
                process.stdin.flush()
            while not isinstance(message := pickle.load(process.stdout), Ended):
                if isinstance(message, Began):
                    self._timed = Stopwatch(process.pid, timeout), message.pid
                    if self._layers and not self.top.pid:
                        self.top.pid = message.pid
                elif isinstance(message, RanFreely):
                    self.free_threads[message.thread] = message.why
                elif not isinstance(message, Reply):
                    notes.append(message)
                elif ends or _raised(notes) or not self._in_time():
                    reply = message
                    self._timed = Stopwatch(process.pid, _START_SECONDS), None
                else:
                    return Exchange(message.value, notes, None)
            status = message.status
        except (EOFError, OSError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                process.wait(GRACE_SECONDS)
            status, ends, forks = self._kill(), False, False
        except BaseException:
            self._kill()  # Interrupted: the next reply would answer the wrong question.
            raise
        finally:
            self._in_time()
        self._keep_deadline()
        self._after_end(status, notes, timeout, meant=ends or (forks and _gave_up(notes)))
        return Exchange(reply and reply.value, notes, None if reply else status)

    def _keep_deadline(self) -> None:
        if time.monotonic() >= self.deadline:
            self._kill()
            raise OutOfTime

    def _after_end(self, status: int, notes: list[object], timeout: float, meant: bool) -> None:
        """Tidy up after a process that has ended. Raises Stopped if it crashed or hung."""
        failure = self._failure(status, notes, timeout)
        # A copy that has reported its own error has ended whatever it started.
        is_tidy = not failure or (status == 1 and _raised(notes) and not self._expired)
        if not (meant and is_tidy):
            self._kill()  # Whatever it started goes too.
        if failure or status:
            self._require_room(notes)
        if failure:
            raise Stopped(*failure, self.output() + self._last_stack(), notes)

    def _in_time(self) -> bool:
        """Stop timing the command, and say whether it kept to its limit."""
        with self._timing:
            self._timed = None
            return not self._expired

    def _require_room(self, notes: list[object]) -> None:
        errors = [note for note in notes if isinstance(note, OSError) and is_disk_full(note)]
        if errors or shutil.disk_usage(self._folder).free < _FULL_BYTES:
            self._kill()
            raise TempFolderFull.at(
                self._folder.parent, errors[0].strerror if errors else "it is full"
            )

    def _last_stack(self) -> str:
        """Where the game was when its time ran out."""
        if not (self._expired and (path := self._folder / STACK_FILE).exists()):
            return ""
        # Where the child writes one on a timer, each begins "Timeout (0:00:20)!".
        return self._with_real_paths(path.read_text("utf-8", "replace").rpartition(")!\n")[2])

    def _failure(self, status: int, notes: list[object], timeout: float) -> tuple[str, str] | None:
        if self._expired:
            return "timed-out", f"still running after {timeout:g} s"
        if raised := _raised(notes):
            return raised.code, self._with_real_paths(raised.summary)
        if status < 0:
            return "crashed", f"ended on a signal: {signal.strsignal(-status)}"
        if status >= 2**31:  # How Windows reports a fault.
            return "crashed", f"ended on exception {status:#x}"
        return None

    def clear_output(self) -> None:
        """Forget what has been printed so far."""
        self._all_printed().clear()

    @property
    def printed(self) -> tuple[int, bytes]:
        """All that is known of what has been printed. Setting it goes back to that."""
        return self._all_printed().state

    @printed.setter
    def printed(self, state: tuple[int, bytes]) -> None:
        self._all_printed().state = state

    def output_size(self) -> int:
        """The bytes printed since `clear_output`, up to the end of the last command."""
        return self._all_printed().size

    def output(self, since: int = 0) -> str:
        """The end of what the children have printed, after an earlier `output_size`."""
        printed = self._all_printed().since(since)
        return self._with_real_paths(
            printed.decode(errors="surrogateescape").replace(os.linesep, "\n")
        )

    def _all_printed(self) -> GameOutput:
        if not self._caught_up:
            self._printed.catch_up()
            self._caught_up = True
        return self._printed

    def _with_real_paths(self, text: str) -> str:
        if not text:
            return ""
        from harness.in_game.isolation import ProjectCopy

        return legible(ProjectCopy(self._root, self._folder / GAME_FOLDER).rewrite(text))

    def close(self) -> None:
        """Kill every child, and stop watching."""
        if not self._closed.is_set():
            self._closed.set()
            self._kill()
            self._children.close()
            self._printed.close()
            self._janitor.dismiss()

    def _spawn(self) -> "subprocess.Popen[bytes]":
        process = self._process = self._children.take()
        self._janitor.watch(process.pid)
        return process

    def _refusal(self, head: "subprocess.Popen[bytes]", attempt: Attempt) -> int:
        from harness.runner.offline import refusal  # Few games open a socket.

        return 0 if self.online else refusal(attempt, head.pid, self._folder)

    def _watch(self) -> None:
        while not self._closed.wait(_WATCH_SECONDS):
            with self._timing:
                if (process := self._process) and (timed := self._timed):
                    self._end_if_late(process.pid, *timed)

    def _end_if_late(self, head: int, stopwatch: Stopwatch, performer: int | None) -> None:
        late = stopwatch.read() - stopwatch.limit
        if time.monotonic() >= self.deadline:
            kill_family(head)
        if late < 0:
            return
        was_expired, self._expired = self._expired, True
        if late > GRACE_SECONDS or not (_ALARM and performer):
            kill_family(head)
        elif not was_expired:
            with suppress(ProcessLookupError):
                os.kill(performer, _ALARM)

    def _kill(self) -> int:
        process, self._process = self._process, None
        for layer in (*self._layers, *self._parked):
            layer.is_alive = False
        self._layers, self._parked = [], set()
        if process is None:
            return 0
        kill_family(process.pid)
        self._janitor.watch(0)
        with suppress(OSError), process:  # Closes the pipes.
            pass
        return process.wait()
