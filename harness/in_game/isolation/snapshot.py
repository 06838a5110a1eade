"""Records what a tree of files holds, and restores it.

Every entry has a modification time of its own, set in the past. So any write shows in one `lstat`,
however coarse the system's clock, and so does one file taking another's place. An entry's time is
set last, so work that is cut short is done again. The values are plain, to load quickly.
"""

import os
import shutil
import stat
from collections.abc import Iterator, Mapping
from os import lstat  # Bound before the game's stand-in, which this hot path has no use for.

from harness.support.systems import WINDOWS, when_free

_READ_WHOLE_UP_TO_BYTES = 256 * 1024

Stamp = tuple[int, int, int]  # Mode, size and modification time.
File = tuple[Stamp, str | bytes]  # With the path to copy it from, or else its content.
Folder = tuple[Stamp, dict[str, File], dict[str, str], list[str]]  # Files, links and subfolders.
Snapshot = dict[str, Folder]  # By absolute path.


def stamp(path: str) -> Stamp | None:
    """The mode, size and modification time of `path`, or None if nothing is there."""
    try:
        found = lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None
    return found.st_mode, 0 if stat.S_ISDIR(found.st_mode) else found.st_size, found.st_mtime_ns


def put_stamp(path: str, wanted: Stamp) -> None:
    """Give `path` the mode and modification time in `wanted`."""
    mode, _, modified = wanted
    os.chmod(path, stat.S_IMODE(mode))
    os.utime(path, ns=(modified, modified))


def restore(
    snapshot: Snapshot, path: str, pinned: Mapping[str, str], *, deep: bool = True
) -> list[str]:
    """Put back the folder at `path`, and return the folders that were looked at.

    Unless `deep`, a subfolder is entered only if its own stamp is wrong. `pinned` gives a hard link
    to each file that must come back as the very same file.
    """
    wanted, files, links, subfolders = snapshot[path]
    prefix = path + os.sep
    found = stamp(path)
    touched = found != wanted
    if touched:
        _restore_listing(path, {*files, *subfolders}, links)
    for name, file in files.items():
        if (there := found and stamp(prefix + name)) != file[0]:
            if there:
                remove(prefix + name)
            _make_file(prefix + name, file, pinned)
            touched = True
    seen = [path]
    for name in subfolders:
        if deep or stamp(prefix + name) != snapshot[prefix + name][0]:
            seen += restore(snapshot, prefix + name, pinned, deep=deep)
    if touched:
        put_stamp(path, wanted)
    return seen


def remove(path: str) -> None:
    """Delete whatever is there, even a folder that the game locked, and follow no link."""
    found = stamp(path)
    if found and stat.S_ISDIR(found[0]):
        os.chmod(path, stat.S_IRWXU)
        for name in os.listdir(path):
            remove(os.path.join(path, name))
        when_free(os.rmdir, path)
    elif found:
        if WINDOWS and stat.S_ISREG(found[0]):
            os.chmod(path, stat.S_IRWXU)  # Windows will not delete a read-only file.
        when_free(os.unlink, path)


def _restore_listing(path: str, names: set[str], links: dict[str, str]) -> None:
    if os.path.islink(path) or not os.path.isdir(path):
        remove(path)
        os.mkdir(path)
    os.chmod(path, stat.S_IRWXU)
    missing = dict(links)
    for entry in list(os.scandir(path)):
        if entry.is_symlink() and os.readlink(entry) == links.get(entry.name):
            del missing[entry.name]
        elif entry.name not in names:
            remove(entry.path)
    for name, target in missing.items():
        os.symlink(target, os.path.join(path, name))


def _make_file(path: str, file: File, pinned: Mapping[str, str]) -> None:
    wanted, source = file
    if path in pinned:
        os.link(pinned[path], path)
    elif isinstance(source, bytes):
        with open(path, "wb") as copy:
            copy.write(source)
    else:
        try:
            _copy(source, path, wanted[1])
        except FileNotFoundError:
            if os.path.exists(source):
                raise
            return  # An editor's swap file, say, gone since the project was listed.
    put_stamp(path, wanted)


def _copy(source: str, path: str, size: int) -> None:
    """For a small file, `shutil` spends as long on its checks as on the copy."""
    if size > _READ_WHOLE_UP_TO_BYTES:
        shutil.copyfile(source, path)
        return
    with open(source, "rb", 0) as original, open(path, "wb") as copy:
        copy.write(original.readall())


def capture(path: str, earlier: Snapshot) -> Snapshot:
    """The tree at `path` as it is now. Only files that changed since `earlier` are read."""
    snapshot: Snapshot = {}
    _capture(path, earlier, snapshot, iter(range(3 * 10**9, 2**63, 1000)))
    return snapshot


def _capture(path: str, earlier: Snapshot, snapshot: Snapshot, ages: Iterator[int]) -> None:
    known = earlier.get(path)
    files: dict[str, File] = {}
    links: dict[str, str] = {}
    subfolders: list[str] = []
    for entry in list(os.scandir(path)):
        if entry.is_symlink():
            links[entry.name] = os.readlink(entry)
        elif entry.is_dir():
            subfolders.append(entry.name)
            _capture(entry.path, earlier, snapshot, ages)
        elif entry.is_file():
            file = known[1].get(entry.name) if known else None
            if file is None or file[0] != stamp(entry.path):
                with open(entry, "rb") as changed:
                    file = _backdate(entry.path, next(ages)), changed.read()
            files[entry.name] = file
    own = known[0] if known and known[0] == stamp(path) else _backdate(path, next(ages))
    snapshot[path] = own, files, links, subfolders


def _backdate(path: str, nanoseconds: int) -> Stamp:
    modified = lstat(path).st_mtime_ns - nanoseconds
    os.utime(path, ns=(modified, modified))
    backdated = stamp(path)
    assert backdated
    return backdated
