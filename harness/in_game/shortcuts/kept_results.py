"""A file of results that were slow to work out, which all the launches of a game share.

Each result is named by a digest of everything that it was made from, so none can be out of date.
The file lasts for one run. Only one of the game's processes runs at a time, so it needs no lock.
"""

import io
import shutil
import struct
from contextlib import suppress
from pathlib import Path
from typing import Any

from xxhash import xxh3_128

from harness.in_game.isolation import side_effects
from harness.in_game.main_thread import on_main_thread

_MOST_BYTES = 256 * 2**20
"""The size at which the file stops growing: some thirty screenfuls at 1080p."""
_SHARE_OF_DISK = 1 / 16
"""The most that it takes of the room in its folder, where other workers have such files too."""
_HEADER = struct.Struct("<16sQ")
"""Ahead of each result: its key, and its length in bytes."""


def key_of(content: Any, *terms: object) -> bytes:
    """The key for a result that depends only on the bytes of `content`, and on the `terms`."""
    digest = xxh3_128(repr(terms).encode())
    digest.update(content)
    return digest.digest()


class KeptResults:
    """The results in one file. There are none, and none is kept, until that is open."""

    def __init__(self) -> None:
        self._file: io.FileIO
        self._room = 0.0
        self._places: dict[bytes, tuple[int, int]] = {}
        """By key: the offset and the length of each result that this process knows of."""
        self._end = 0
        """Where the last of those ends."""

    def open(self, path: Path) -> None:
        """Use the file at `path`. Call it before the game's writes are restricted."""
        self._file = io.FileIO(path, "a+")
        self._room = min(_MOST_BYTES, _SHARE_OF_DISK * shutil.disk_usage(path.parent).free)
        self._places, self._end = {}, 0

    @property
    def is_open(self) -> bool:
        """Whether the caller may use it. The game's own threads and processes may not."""
        return bool(self._room) and on_main_thread() and not side_effects.in_child_process

    def find(self, key: bytes) -> tuple[io.FileIO, int] | None:
        """The file, placed at the start of the result for `key`, and its length. Or else None."""
        if key not in self._places:
            self._catch_up()
        if (place := self._places.get(key)) is None:
            return None
        self._file.seek(place[0])
        return self._file, place[1]

    def keep(self, key: bytes, *parts: Any) -> None:
        """Add the result that the buffers `parts` make up, unless there is no room for it."""
        length = sum(memoryview(part).nbytes for part in parts)
        self._catch_up()
        if self._end + length <= self._room:
            with suppress(OSError):
                self._file.truncate(self._end)  # A process may have been killed as it wrote.
                for part in (_HEADER.pack(key, length), *parts):
                    if self._file.write(part) < memoryview(part).nbytes:
                        return

    def _catch_up(self) -> None:
        size = self._file.seek(0, io.SEEK_END)
        while (start := self._end + _HEADER.size) <= size:
            self._file.seek(self._end)
            key, length = _HEADER.unpack(self._file.read(_HEADER.size))
            if start + length > size:
                return
            self._places[key], self._end = (start, length), start + length


kept = KeptResults()
