"""The results folder, which a run clears only if it is ours."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import results
from harness.errors import UsageError
from harness.locks import lock

DEFAULT = "harness-results"
PICTURES = "pictures"
_OUR_FILES = (results.FILE, "report.html", "junit.xml", "summary.md")
_IGNORE = "# Written by pygame-harness, which clears its files from this folder on each run.\n*\n"


@contextmanager
def claim(folder: Path) -> Iterator[Path]:
    """Hold `folder` for one run, emptied of the last. A second run waits its turn."""
    with lock(folder):
        try:
            if folder.exists() and any(folder.iterdir()) and not _is_ours(folder):
                raise UsageError(
                    f"{folder} holds files that the harness did not write; "
                    "give --output a new or empty folder"
                )
            folder.mkdir(parents=True, exist_ok=True)
            (folder / ".gitignore").write_text(_IGNORE, encoding="utf-8")
            for name in _OUR_FILES:
                (folder / name).unlink(missing_ok=True)
            if (folder / PICTURES).exists():
                shutil.rmtree(folder / PICTURES)
        except OSError as error:
            raise UsageError(f"cannot write results to {folder}: {error}") from None
        yield folder


def _is_ours(folder: Path) -> bool:
    # A CI download has lost its hidden files, and a killed run has no results.
    signs = {".gitignore": b"# Written by pygame-harness", results.FILE: b'"tool":"pygame-harness"'}
    return any(
        (folder / name).is_file() and sign in (folder / name).read_bytes()
        for name, sign in signs.items()
    )
