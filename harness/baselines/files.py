"""Changing a scene's folder, so that it is wholly old or wholly new at every moment.

A PNG in use is never overwritten. New ones are added, then the manifest is replaced in one step,
and only then are unused ones deleted. The caller holds the lock.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from harness.baselines.manifest import FILE, PNG_NAME, Entry, read_entries, render

_PARTIAL = ".harness-partial"


def write_whole(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(_PARTIAL)
    partial.unlink(missing_ok=True)
    with partial.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())  # Some file systems report a full disk only now.
    partial.replace(path)


def write_manifest(folder: Path, entries: Mapping[str, Entry]) -> None:
    if entries:
        write_whole(folder / FILE, render(entries))
    else:
        (folder / FILE).unlink(missing_ok=True)


def unused(folder: Path, entries: Mapping[str, Entry]) -> list[Path]:
    """The files that the harness wrote and `entries` do not need."""
    used = {layer.file for entry in entries.values() for layer in entry.all_layers}
    return sorted(
        path
        for path in (folder.iterdir() if folder.is_dir() else ())
        if (path.name == _PARTIAL or PNG_NAME.fullmatch(path.name))
        and path.name not in used
        and not path.is_dir()
    )


def sweep(folder: Path) -> None:
    """Delete what the manifest on disk does not need, and the folder if that empties it."""
    for path in unused(folder, read_entries(folder)):
        path.unlink()
    with suppress(OSError):
        folder.rmdir()
