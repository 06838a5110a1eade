"""Records what a game did outside its own process, or tried to do."""

import contextlib
import os
from collections.abc import Callable, Iterator

from harness.protocol.deeds import Deed

effects: list[str] = []
"""In order, such as "opened https://example.org". The harness prints and clears them each frame."""

in_child_process = False
"""Whether the game started this process. Nobody reads such a process's `effects`."""

input_sent = False
"""Whether the game has been sent input."""

deeds_done = 0
_listener: Callable[[Deed], None] | None = None
_touched = False


@contextlib.contextmanager
def listening(listener: Callable[[Deed], None]) -> Iterator[None]:
    """Meanwhile, call `listener` with each deed as it is done. The game may quit right after."""
    global _listener
    _listener = listener
    try:
        yield
    finally:
        _listener = None


def note(deed: Deed) -> None:
    """Tell whoever is listening that the game has done, or tried, `deed`."""
    global deeds_done
    deeds_done += 1
    if _listener and not in_child_process:
        _listener(deed)


def record(effect: str, deed: Deed) -> None:
    """Note a `deed` that was not let out of the process, and add its words to `effects`.

    In a process that the game started, print them instead.
    """
    if in_child_process:
        with contextlib.suppress(OSError):
            os.write(2, f"[{effect}]\n".encode(errors="replace"))
    else:
        effects.append(effect)
        note(deed)


def note_write() -> None:
    """Note that the game has changed a file, or opened one to write."""
    touch()
    note(Deed("file"))


def touch() -> None:
    """Note that the game has written a file, started a process or opened a socket."""
    global _touched
    _touched = True


def untouched() -> bool:
    """Whether the game has had no input, written no file, and opened no process or socket."""
    return not (input_sent or _touched)
