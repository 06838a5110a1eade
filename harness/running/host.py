"""The stack of child processes, from the outside: asking, timing out and cleaning up."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from harness.running.messages import (
    GAME_FOLDER,
    OUTPUT_FILE,
    Branch,
    Command,
    Ended,
    Leave,
    Raised,
    Reply,
)

GRACE_SECONDS = 2
"""A child ends itself on time, with a traceback. One that cannot is killed this much later."""
_KEPT_OUTPUT = 20_000
_ALARM = getattr(signal, "SIGALRM", None)
_MAIN = "import sys; sys.path += [sys.argv.pop(1)]; from harness.running.child import main; main()"

_SETTLED = {
    # What must be settled before the interpreter starts.
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONIOENCODING": "utf-8",
    # Huge pages, where glibc has them: a new child would fault in each frame 4 KB at a time.
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",
}


class Stopped(Exception):
    """The game crashed, hung or quit where it should have gone on."""

    def __init__(
        self, code: str, cause: str, output: str = "", notes: Sequence[object] = (), when: str = ""
    ) -> None:
        """`when` places the cause in a check, and means nothing outside one."""
        self.code, self.cause, self.output, self.notes = code, cause, output, notes
        self.message = f"{cause} {when}" if when else cause
        super().__init__(f"{self.message}\n{output}".strip())


class Answer(NamedTuple):
    value: Any
    notes: list[object]
    quit: int | None
    """The exit status, if the game quit instead of replying."""


class _Layer(NamedTuple):
    label: Hashable
    forked: bool


class Host:
    """Starts one slim process that has pygame loaded, and forks the rest from it."""

    def __init__(self, root: Path, folder: Path) -> None:
        self._root, self._folder = root, folder
        self._layers: list[_Layer] = []
        self._process: subprocess.Popen[bytes] | None = None
        self._deadline: float | None = None
        self._expired = False
        self._closed = threading.Event()
        self._output = (folder / OUTPUT_FILE).open("a+b", buffering=0)
        self._spawn()
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def labels(self) -> list[Hashable]:
        return [layer.label for layer in self._layers]

    def push(self, label: Hashable, command: Command, timeout: float, fork: bool) -> Any:
        """Perform `command` in a new layer: a forked copy, or else this process, used up."""
        self._layers.append(_Layer(label, fork))
        return self.ask(Branch(command, stay=True) if fork else command, timeout)

    def unwind(self, labels: Sequence[Hashable]) -> None:
        """End layers until those that are left are the first of `labels`."""
        while self.labels != list(labels[: len(self._layers)]):
            if self._layers.pop().forked:
                with suppress(Stopped):
                    self.exchange(Leave(), GRACE_SECONDS, ends=True)
            else:
                self._kill()

    def ask(self, command: Command, timeout: float) -> Any:
        answer = self.exchange(command, timeout)
        if answer.quit is not None:
            cause, when = f"exited with status {answer.quit}", "before the frame to be checked"
            raise Stopped("crashed", cause, self.output(), answer.notes, when)
        return answer.value

    def exchange(self, command: Command, timeout: float, ends: bool = False) -> Answer:
        """Send `command`. `ends` says that the process that performs it is meant to end."""
        process = self._process or self._spawn()
        assert process.stdin
        assert process.stdout
        notes: list[object] = []
        reply = None
        self._expired, self._deadline = False, time.monotonic() + timeout + GRACE_SECONDS
        try:
            process.stdin.write(pickle.dumps((command, timeout)))
            process.stdin.flush()
            while not isinstance(message := pickle.load(process.stdout), Ended):
                if not isinstance(message, Reply):
                    notes.append(message)
                elif ends:
                    reply = message
                else:
                    return Answer(message.value, notes, None)
            status = message.status
        except (EOFError, OSError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                process.wait(GRACE_SECONDS)
            status, ends = self._kill(), False
        except BaseException:
            self._kill()  # Interrupted: the next reply would answer the wrong question.
            raise
        finally:
            self._deadline = None
        failure = self._failure(status, notes, timeout)
        if failure or not ends:
            self._kill()  # Whatever it started goes too.
        if failure:
            raise Stopped(*failure, self.output(), notes)
        return Answer(reply and reply.value, notes, None if reply else status)

    def _failure(self, status: int, notes: list[object], timeout: float) -> tuple[str, str] | None:
        if self._expired or (_ALARM and status == -_ALARM):
            return "timed-out", f"still running after {timeout:g} s"
        if notes and isinstance(notes[-1], Raised):
            return "crashed", self._with_real_paths(notes[-1].summary)
        if status < 0:
            return "crashed", f"ended on a signal: {signal.strsignal(-status)}"
        if status >= 2**31:  # How Windows reports a fault.
            return "crashed", f"ended on exception {status:#x}"
        return None

    def clear_output(self) -> None:
        self._output.truncate(0)

    def output_size(self) -> int:
        return self._output.seek(0, os.SEEK_END)

    def output(self, since: int = 0) -> str:
        """The end of what the children have printed."""
        self._output.seek(max(since, self.output_size() - _KEPT_OUTPUT))
        return self._with_real_paths(self._output.read().decode(errors="replace"))

    def _with_real_paths(self, text: str) -> str:
        if not text:
            return ""
        from harness.running.isolation import Scratch

        return Scratch(self._root, self._folder / GAME_FOLDER).rewrite(text)

    def close(self) -> None:
        self._closed.set()
        self._kill()
        self._output.close()

    def _spawn(self) -> "subprocess.Popen[bytes]":
        home = str(Path(__file__).parents[2])
        with (self._folder / OUTPUT_FILE).open("ab") as output:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-c", _MAIN, home, self._root, self._folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=output,
                cwd=self._root,
                env=os.environ | _SETTLED,
                start_new_session=True,
            )
        return self._process

    def _watch(self) -> None:
        while not self._closed.wait(0.25):
            process, deadline = self._process, self._deadline
            if process and deadline and time.monotonic() > deadline:
                self._expired = True
                _kill_family(process.pid)

    def _kill(self) -> int:
        process, self._process = self._process, None
        self._layers.clear()
        if process is None:
            return 0
        _kill_family(process.pid)
        with suppress(OSError), process:  # Closes the pipes.
            pass
        return process.wait()


def _kill_family(pid: int) -> None:
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
        return
    import psutil

    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        for process in (*parent.children(recursive=True), parent):
            with suppress(psutil.NoSuchProcess):
                process.kill()
