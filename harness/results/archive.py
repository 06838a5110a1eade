"""Results from a folder, or from the zip that CI makes of one. Nothing is ever extracted."""

import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import TypeAlias

from harness.results.run import FILE, Results, parse_results
from harness.support import limits
from harness.support.errors import UsageError

Read: TypeAlias = Callable[[str], bytes]
"""Gives a file of the results by its relative path, or raises UsageError."""

_FILE_BYTES = 4 * limits.SCREEN_PIXELS
"""More than the largest screen takes as a PNG that does not compress."""
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


@contextmanager
def open_results(path: Path) -> Iterator[tuple[Results, Read]]:
    """The results in `path`, and a way to read their pictures."""
    if path.is_dir():
        found = [FILE] if (path / FILE).exists() else _in_sub_folders(path)
        yield _opened(path, found, partial(_read_file, path))
    elif path.exists():
        try:
            archive = zipfile.ZipFile(path)
        except _BAD_ZIP as error:
            raise UsageError(f"{path} is not a results folder or a whole zip: {error}") from None
        with archive:
            yield _opened(path, _checked_names(archive, path), partial(_read_member, archive))
    else:
        raise UsageError(f"{path} does not exist, so it holds no {FILE}; run `harness check` first")


def _in_sub_folders(folder: Path) -> list[str]:
    return [found.relative_to(folder).as_posix() for found in folder.glob(f"*/{FILE}")]


def _opened(path: Path, names: list[str], read: Read) -> tuple[Results, Read]:
    found = [FILE] if FILE in names else sorted(n for n in names if n.partition("/")[2] == FILE)
    if not found:
        raise UsageError(f"{path} holds no {FILE}; run `harness check` first")
    if len(found) > 1:
        raise UsageError(
            f"{path} holds several results ({', '.join(found)}); "
            "name one folder, or join them with `harness merge`"
        )
    results = parse_results(read(found[0]), path / found[0])
    for cell in results.cells:
        for name in cell.picture_files:
            _require_inside(name, path)

    def read_inside(name: str) -> bytes:
        _require_inside(name, path)
        return read(found[0].removesuffix(FILE) + name)

    return results, read_inside


def _require_inside(name: str, where: Path) -> None:
    climbs = ".." in PurePosixPath(name).parts
    if climbs or PureWindowsPath(name).anchor or "\\" in name or "\0" in name:
        raise UsageError(f"{where} is refused: the path {name!r} reaches outside its folder")


def _require_small(size: int, where: object) -> None:
    if size > _FILE_BYTES:
        raise UsageError(f"{where} is past the limit of {_FILE_BYTES:,} bytes for one file")


def _read_file(folder: Path, name: str) -> bytes:
    path = folder / name
    try:
        if path.resolve() != folder.resolve() / name:
            raise UsageError(f"{folder} is refused: {name!r} goes through a symbolic link")
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UsageError(f"{path} is not an ordinary file")
        _require_small(status.st_size, path)
        return path.read_bytes()
    except (OSError, RuntimeError) as error:
        raise UsageError(f"cannot read {path}: {error}") from None


def _checked_names(archive: zipfile.ZipFile, path: Path) -> list[str]:
    members = archive.infolist()
    if len(members) > limits.ARCHIVE_FILES:
        raise UsageError(f"{path} is past the limit of {limits.ARCHIVE_FILES:,} files")
    if sum(member.file_size for member in members) > limits.ARCHIVE_BYTES:
        raise UsageError(f"{path} unpacks to more than the limit of {limits.ARCHIVE_BYTES:,} bytes")
    for member in members:
        _require_inside(member.filename, path)
        if stat.S_ISLNK(member.external_attr >> 16):
            raise UsageError(f"{path} is refused: {member.filename!r} is a symbolic link")
        # The other methods cannot be stopped at a limit while they unpack.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UsageError(f"{path} has unusual compression; unpack it and name the folder")
    return archive.namelist()


def _read_member(archive: zipfile.ZipFile, name: str) -> bytes:
    try:
        member = archive.getinfo(name)
        _require_small(member.file_size, f"{name} in {archive.filename}")
        with archive.open(member) as file:
            # With no size given, a member that lies about its own would be inflated whole.
            return file.read(member.file_size + 1)
    except KeyError:
        raise UsageError(f"{archive.filename} holds no {name}") from None
    except _BAD_ZIP as error:
        raise UsageError(f"cannot read {name} in {archive.filename}: {error}") from None
