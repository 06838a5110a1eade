"""Records what a game did outside its own process, or tried to do."""

import contextlib
import os

from harness.protocol.trials import FILE

effects: list[str] = []
"""In order, such as "opened https://example.org". The harness prints and clears them each frame."""

deeds: list[str] = []
"""All that a player or the system could notice besides the picture, in order: each of `effects`,
and each `SOUND` and `FILE`. Take its length before an input, and read what follows."""

in_child_process = False
"""Whether the game started this process. Nobody reads such a process's `effects`."""

input_sent = False
"""Whether the game has been sent input."""

_writes = 0
_touched = False


def record(effect: str) -> None:
    """Add `effect` to `effects`. In a process that the game started, print it instead."""
    if in_child_process:
        with contextlib.suppress(OSError):
            os.write(2, f"[{effect}]\n".encode(errors="replace"))
    else:
        effects.append(effect)
        deeds.append(effect)


def count_write() -> None:
    """Note that the game has changed a file, or opened one to write."""
    global _writes
    _writes += 1
    deeds.append(FILE)


def writes() -> int:
    """How many calls of the game's, in this process, have opened a file to write or changed one."""
    return _writes


def touch() -> None:
    """Note that the game has started a process or opened a socket."""
    global _touched
    _touched = True


def untouched() -> bool:
    """Whether the game has had no input, written no file, and opened no process or socket."""
    return not (input_sent or _touched or _writes)
