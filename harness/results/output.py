"""Claiming and clearing the results folder, unless it holds somebody else's files."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness.results import run
from harness.support.errors import UsageError
from harness.support.locks import lock
from harness.support.systems import when_free

DEFAULT = "harness-results"
PICTURES = "pictures"
_OUR_FILES = (run.FILE, "report.html", "junit.xml", "summary.md")
_SIGN = b"# Written by pygame-harness"
_IGNORE = _SIGN + b", which clears its files from this folder on each run.\n*\n"


@contextmanager
def claim(folder: Path) -> Iterator[Path]:
    """Hold `folder` for one run, emptied of the last. A second run waits its turn."""
    with lock(folder):
        try:
            marked = _holds(folder / ".gitignore", _SIGN)
            if not (marked or _holds_only_results(folder)):
                raise UsageError(
                    f"{folder} holds files that the harness did not write; "
                    "give --output a new or empty folder"
                )
            if not marked:
                folder.mkdir(parents=True, exist_ok=True)
                (folder / ".gitignore").write_bytes(_IGNORE)
            for name in _OUR_FILES:
                when_free((folder / name).unlink, missing_ok=True)
            if (folder / PICTURES).exists():
                when_free(shutil.rmtree, folder / PICTURES)
        except OSError as error:
            raise UsageError(f"cannot write results to {folder}: {error}") from None
        yield folder


def _holds_only_results(folder: Path) -> bool:
    """Whether `folder` is empty, or a CI download, which has lost its hidden files.

    A copy of the results among other things does not make a folder, and its pictures, ours.
    """
    names = {path.name for path in folder.iterdir()} if folder.exists() else set()
    names.discard(".DS_Store")
    if ".gitignore" in names and not (folder / ".gitignore").read_bytes():
        names.remove(".gitignore")  # A run was killed, or the disk filled, as it was written.
    return not names or (
        names <= {*_OUR_FILES, PICTURES} and _holds(folder / run.FILE, b'"tool":"pygame-harness"')
    )


def _holds(path: Path, sign: bytes) -> bool:
    return path.is_file() and sign in path.read_bytes()
