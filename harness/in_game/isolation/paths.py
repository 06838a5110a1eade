"""Path helpers. They take strings, as `pathlib` is too slow for every file call of a game's."""

import os
import sys


def within(path: str, folder: str) -> bool:
    """Whether `path` is `folder` or lies under it."""
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def mirrored(path: str, under: str) -> str:
    """The absolute `path`, as it would lie if `under` were the top of the file system."""
    return os.path.normpath(under + os.sep + os.path.splitdrive(path)[1])


def of_descriptor(descriptor: int) -> str:
    """The path of an open file descriptor."""
    if sys.platform == "darwin":
        import fcntl

        return os.fsdecode(fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(1024)).rstrip(b"\0"))
    return os.readlink(f"/proc/self/fd/{descriptor}")
