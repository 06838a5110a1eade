"""The record of what a game did outside itself, or tried to do."""

import contextlib
import os

effects: list[str] = []
"""In order, such as "opened https://example.org". The harness prints and clears them each frame."""

in_helper = False
"""Whether the game started this process. Nobody reads such a process's `effects`."""

armed = False
"""Whether the game has been sent input."""

_writes = 0
_touched = False


def record(effect: str) -> None:
    if in_helper:
        with contextlib.suppress(OSError):
            os.write(2, f"[{effect}]\n".encode(errors="replace"))
    else:
        effects.append(effect)


def count_write() -> None:
    global _writes
    _writes += 1


def writes() -> int:
    """How many calls of the game's, in this process, have opened a file to write or changed one."""
    return _writes


def touch() -> None:
    """Note that the game has started a process or opened a socket."""
    global _touched
    _touched = True


def untouched() -> bool:
    """Whether the game has still done nothing that outlasts its modules."""
    return not (armed or _touched or _writes)
