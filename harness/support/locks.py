"""One writer at a time in a folder, across processes."""

import os
import tempfile
from contextlib import AbstractContextManager
from pathlib import Path

from xxhash import xxh3_64_hexdigest


def lock(folder: Path) -> AbstractContextManager[object]:
    """A context manager that waits until no other process holds `folder`'s lock, and takes it.

    The lock's file is kept outside `folder`, so that it is never committed or uploaded.
    """
    from filelock import FileLock

    name = xxh3_64_hexdigest(os.fsencode(os.path.normcase(folder.resolve())))
    user = os.getuid() if hasattr(os, "getuid") else ""  # Another's file could not be opened.
    return FileLock(Path(tempfile.gettempdir(), f"pygame-harness-locks{user}", name))
