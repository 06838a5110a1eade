"""The file system as the game sees it: the real one, with the game's own changes laid over it.

A path into the real project means the same path in the copy. Any other file is copied to the upper
layer before it is changed, and is found there afterwards. Deletions are only remembered: in memory,
and in a file for the game's other processes.
"""

import errno
import os
import shutil
import stat
from collections.abc import Callable
from functools import lru_cache

from harness.in_game.isolation import side_effects
from harness.in_game.isolation.paths import mirrored, within

_MOST_LINKS = 40
_remembered_realpath = lru_cache(maxsize=1024)(os.path.realpath)
"""For reads, until the game could have changed a link. It asks the system about every folder on
the way, which can take longer than loading a sprite does."""


class Overlay:
    """Maps each path that the game uses to the file that it should really read or write.

    Every method takes an absolute path, and must be called within `with real_files:`.
    """

    def __init__(self, root: str, copy: str, left_out: list[str], scratch: str, upper: str) -> None:
        self.root, self.copy, self.left_out = root, copy, left_out
        self.scratch, self.upper = scratch, upper
        self.in_use = self._shared = False
        self._name = os.path.basename(root)
        self._deleted: set[str] = set()
        self._deletions = f"{upper}-deleted"

    def may_differ(self, path: str) -> bool:
        """Whether a read of `path` may need redirecting. A quick test, which most reads fail."""
        if self.in_use or os.pardir in path:
            return True
        if path.startswith(self.scratch):
            return not path.startswith(self.copy + os.sep)
        return self._name in path

    def to_read(self, path: str, *, follow: bool = True) -> str:
        """Where the file really is."""
        settled = side_effects.untouched() and not self.in_use
        realpath = _remembered_realpath if settled else os.path.realpath
        return self._where(self._resolve(path, follow, realpath))

    def to_write(self, path: str, *, follow: bool = True) -> str:
        """Where the file may be changed or made, with its content there already."""
        self.in_use |= not self._is_freely_writable(path)
        path = self._resolve(path, follow)
        if self._is_freely_writable(path):
            if follow and self._links_to_real_file(path):
                _replace_link_with_copy(path)
            return path
        upper, source = mirrored(path, self.upper), self._where(path)
        if (linked := _real_parent(upper)) != upper:  # Through a link that the game made.
            return self.to_write(linked, follow=follow)
        self.in_use = True
        if os.path.isdir(self._where(os.path.dirname(path))):
            os.makedirs(os.path.dirname(upper), exist_ok=True)
            if source != upper and os.path.lexists(source):
                _copy(source, upper)
        return upper

    def to_move(self, path: str) -> str:
        """As `to_write`, but a folder is there with everything in it."""
        moved = self.to_write(path, follow=False)
        if not os.path.islink(moved):
            for name in self.listing(path) or ():
                self.to_move(os.path.join(path, name))
        return moved

    def forget(self, path: str) -> None:
        """Record that the game deleted `path`, so that the real file no longer shows."""
        path = self._resolve(path, follow=False)
        if not self._is_freely_writable(path):
            self._deleted.add(path)
            with open(self._deletions, "ab") as file:
                file.write(os.fsencode(path) + b"\0")

    def share(self) -> None:
        """Note that other processes change the same files from now on."""
        self.in_use = self._shared = True

    def deleted(self) -> set[str]:
        """The real paths that any of the game's processes has deleted."""
        if self._shared and os.path.exists(self._deletions):
            with open(self._deletions, "rb") as file:
                self._deleted.update(map(os.fsdecode, file.read().split(b"\0")[:-1]))
        return self._deleted

    def listing(self, path: str) -> list[str] | None:
        """The names in a folder outside the scratch. None for anything else."""
        path = self._resolve(path, follow=True)
        if self._is_freely_writable(path) or not os.path.isdir(self._where(path)):
            return None
        upper = mirrored(path, self.upper)
        names = set(os.listdir(upper)) if os.path.isdir(upper) else set()
        if os.path.isdir(path) and not self._is_deleted(path):
            deleted = self.deleted()
            names.update(n for n in os.listdir(path) if os.path.join(path, n) not in deleted)
        return sorted(names)

    def is_harmless(self, path: str, *, follow: bool) -> bool:
        """Whether a change may go ahead at this very path, with no redirection."""
        if is_device(path):
            return True
        path = _real_parent(path)
        if follow and within(path, self.scratch) and self._links_to_real_file(path):
            _replace_link_with_copy(path)
        return within(os.path.realpath(path) if follow else path, self.scratch)

    def _resolve(
        self, path: str, follow: bool, realpath: Callable[[str], str] = os.path.realpath
    ) -> str:
        """The one name of a file, whichever way the game spelt it."""
        for _ in range(_MOST_LINKS):
            if is_device(path):
                return path
            path = _real_parent(path, realpath)
            if within(path, self.upper):
                path = os.path.abspath(path.removeprefix(self.upper) or os.sep)
            if self._is_copied(path):
                path = _real_parent(self.copy + path.removeprefix(self.root), realpath)
            path = self._as_neighbour(path)
            found = self._where(path)
            # The links to the project's neighbours are ours, and the game should not see them.
            followed = follow or os.path.dirname(path) == os.path.dirname(self.copy)
            if not followed or not os.path.islink(found) or self._links_to_real_file(path):
                return path
            path = os.path.join(os.path.dirname(path), os.readlink(found))
        raise OSError(errno.ELOOP, os.strerror(errno.ELOOP), path)

    def _as_neighbour(self, path: str) -> str:
        """The real file beside the project that `path` means, if no link leads there."""
        beside = os.path.join(os.path.dirname(self.copy), "")
        if not path.startswith(beside) or within(path, self.copy):
            return path
        rest = path.removeprefix(beside)
        first, real = rest.partition(os.sep)[0], os.path.dirname(self.root)
        unlinked = not os.path.lexists(beside + first) and os.path.lexists(
            os.path.join(real, first)
        )
        return _real_parent(os.path.join(real, rest)) if unlinked else path

    def _where(self, path: str) -> str:
        if self._is_freely_writable(path) or not self.in_use:
            return path
        upper = mirrored(path, self.upper)
        if self._is_deleted(path):
            return upper
        # A real folder stays the game's way in, so that C code still finds the files in it.
        return upper if os.path.lexists(upper) and not os.path.isdir(path) else path

    def _is_copied(self, path: str) -> bool:
        return within(path, self.root) and not any(
            within(path, folder) for folder in (self.scratch, *self.left_out)
        )

    def _is_freely_writable(self, path: str) -> bool:
        return within(path, self.scratch) or is_device(path)

    def _is_deleted(self, path: str) -> bool:
        return any(within(path, deleted) for deleted in self.deleted())

    def _links_to_real_file(self, path: str) -> bool:
        """Whether this is a link in the scratch that stands for a real file."""
        return (
            within(path, self.scratch)
            and os.path.islink(path)
            and os.path.isfile(path)
            and not within(os.path.abspath(_target(path)), self.scratch)
        )


def _target(link: str) -> str:
    return os.path.join(os.path.dirname(link), os.readlink(link))


def _real_parent(path: str, realpath: Callable[[str], str] = os.path.realpath) -> str:
    drive, rest = os.path.splitdrive(path)  # "C:" alone would be that drive's working folder.
    parent, name = os.path.split(drive + (rest.rstrip(os.sep) or os.sep))
    return os.path.normpath(os.path.join(realpath(parent), name))


def is_device(path: str) -> bool:
    """Whether `path` is a device or in /proc, where writes are not redirected."""
    path = os.path.abspath(path)  # On Windows, that makes a device of "nul" in any folder.
    return path.startswith(("/dev/", "/proc/", "\\\\.\\")) and not within(path, "/dev/shm")


def _replace_link_with_copy(link: str) -> None:
    source = os.path.realpath(link)
    os.unlink(link)
    shutil.copyfile(source, link)


def _copy(source: str, upper: str) -> None:
    mode = os.lstat(source).st_mode
    if stat.S_ISDIR(mode):
        os.makedirs(upper, exist_ok=True)
    elif stat.S_ISLNK(mode):
        os.symlink(os.readlink(source), upper)
    elif stat.S_ISREG(mode):
        shutil.copyfile(source, upper)
