"""Errors that users meet as a plain message and exit status 2, and help with wording them."""

import errno
from collections.abc import Iterable
from typing import Any, TypeVar, cast

_Data = TypeVar("_Data")

_NEAR = 0.65
"""The share of letters in common that one wrong letter in three leaves: "hut" for "hud"."""
_MOST_LISTED = 8
"""Names that fit a line."""


class UsageError(Exception):
    """Bad usage, bad configuration, or a file that cannot be used. The message names the cause."""

    def __str__(self) -> str:
        return legible(super().__str__())


class TempFolderFull(UsageError):
    """The temporary folder is full, which is no fault of the game's."""

    @classmethod
    def at(cls, folder: object, why: object) -> "TempFolderFull":
        """The error for a full `folder`. `why` is the system's own account of it."""
        return cls(
            f"no space is left in the temporary folder {folder} ({why}). "
            "Free some, or set TMPDIR to a folder that has more."
        )


def is_disk_full(error: BaseException) -> bool:
    """Whether `error` comes of a full disk, a spent quota or a limit on the size of files."""
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """A message that `name` is not a known `kind`, with a near match, or else the few there are."""
    from difflib import get_close_matches

    names = {one.lower(): one for one in known}
    said = f"unknown {kind} {name!r}"
    if nearest := get_close_matches(name.lower(), names, n=1, cutoff=_NEAR):
        return f"{said}; did you mean {names[nearest[0]]!r}?"
    if 0 < len(names) <= _MOST_LISTED:
        return f"{said}; choose from {', '.join(map(repr, names.values()))}"
    return said


def legible(data: _Data) -> _Data:
    """`data` with the undecodable bytes of file names written as backslash escapes.

    `data` is a string, or lists and dicts of them. Python holds such bytes as lone surrogates,
    which neither UTF-8 nor JSON can carry.
    """
    clean: Any = data
    if isinstance(data, str):
        clean = data.encode(errors="backslashreplace").decode()
    elif isinstance(data, dict):
        clean = {legible(key): legible(value) for key, value in data.items()}
    elif isinstance(data, list | tuple):
        clean = list(map(legible, data))
    return cast(_Data, clean)
