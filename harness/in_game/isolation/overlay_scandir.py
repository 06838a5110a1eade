"""What `os.scandir` gives for a folder that holds both real files and the game's changes."""

import os
from collections.abc import Iterable
from typing import Any, Self


class OverlayEntry:
    """Stands in for `os.DirEntry`, which Python code cannot create."""

    def __init__(self, name: Any, path: Any, absolute: str) -> None:
        self.name, self.path, self._absolute = name, path, absolute

    def __fspath__(self) -> Any:
        return self.path

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isdir(self._absolute) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isfile(self._absolute) and (follow_symlinks or not self.is_symlink())

    def is_symlink(self) -> bool:
        return os.path.islink(self._absolute)

    def is_junction(self) -> bool:
        return False

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self._absolute, follow_symlinks=follow_symlinks)

    def inode(self) -> int:
        return self.stat(follow_symlinks=False).st_ino


class OverlayEntries:
    """Stands in for the iterator that `os.scandir` returns."""

    def __init__(self, entries: Iterable[OverlayEntry]) -> None:
        self._entries = iter(entries)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> OverlayEntry:
        return next(self._entries)

    def __enter__(self) -> Self:
        return self

    def close(self, *error: object) -> None:
        self._entries = iter(())

    __exit__ = close
