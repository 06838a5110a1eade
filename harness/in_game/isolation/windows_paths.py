"""Lets a game written on Windows find its files, though it uses backslashes or another letter case.

A call is made as the game spelt it, and only one that finds no file is tried again.
"""

import builtins
import io
import os
from fnmatch import fnmatchcase
from typing import Any

from harness.in_game.isolation import side_effects
from harness.in_game.isolation.interception import Function, intercept, real_files, update_path_glob
from harness.support.systems import WINDOWS

respelt: dict[str, str] = {}
"""Each path that has worked only as Windows reads it, and the way that it is really spelt."""

_NAMES = ("path", "file", "filename")
"""The keywords by which a path may be given."""
_stat, _listdir = os.stat, os.listdir
"""From `install` on, the game's view of the files, with no second tries."""


def install() -> None:
    """Give Python's file functions and pygame's loaders their second try. Windows needs none."""
    global _stat, _listdir
    if WINDOWS:
        return
    import glob

    import pygame.freetype

    _stat, _listdir = os.stat, os.listdir
    intercept(builtins, "open", _open)
    vars(io)["open"] = builtins.open
    intercept(os, "stat lstat chdir listdir scandir remove unlink rmdir", _retry)
    intercept(os, "access", _access)
    intercept(os, "open", _os_open)
    intercept(os, "mkdir", _mkdir)
    intercept(os, "rename replace", _rename)
    intercept(os.path, "dirname basename split", _split)
    intercept(glob, "iglob", _glob)
    intercept(glob, "_glob1", _glob_folder)
    update_path_glob()
    intercept(pygame.image, "load load_basic load_extended load_sized_svg", _retry)
    intercept(pygame.image, "save save_extended", _save_image)
    _replace_font(pygame.font.Font, pygame, pygame.font, pygame.sysfont)
    _replace_font(pygame.freetype.Font, pygame.freetype)


def find(path: Any, *, making: bool = False) -> Any:
    """`path` as the file that Windows would take it for is spelt. Otherwise `path` itself.

    With `making`, only the file's folder need be there.
    """
    if real_files.depth or not isinstance(path, str | bytes | os.PathLike):
        return path
    asked = os.fsdecode(path)
    if not asked or _exists(asked) or (found := _spelling(asked, making)) in (None, asked):
        return path
    _note(asked, found)
    return os.fsencode(found) if isinstance(path, bytes) else found


def _note(asked: str, found: str) -> None:
    if os.path.isabs(found):  # Its start names our copy of the project, and not the user's.
        start = os.path.commonpath([os.getcwd(), found]).rstrip("/") + "/"
        if asked.replace("\\", "/").startswith(start) and found.startswith(start):
            asked, found = asked[len(start) :], found[len(start) :]
    respelt[asked] = found
    side_effects.touch()  # The next cell must not inherit the note.


def _spelling(path: str, making: bool) -> str | None:
    path = path.replace("\\", "/")
    if _exists(path):
        return path
    folder, name = os.path.split(path.rstrip("/"))
    if not name or (spelt := folder and _spelling(folder, making=False)) is None:
        return None
    if _exists(same := os.path.join(spelt, name)):
        return same
    try:
        alike = [each for each in _listdir(spelt or os.curdir) if each.lower() == name.lower()]
    except OSError:
        return None
    return os.path.join(spelt, min(alike)) if alike else same if making else None


def _exists(path: str) -> bool:
    try:
        _stat(path, follow_symlinks=False)
    except FileNotFoundError:
        return False
    except (OSError, ValueError):
        pass  # Something else is wrong, which the game's own call will meet.
    return True


def _retry(original: Function, /, *args: Any, **more: Any) -> Any:
    """Call a function whose first argument is a path that must exist."""
    try:
        return original(*args, **more)
    except FileNotFoundError:
        if more.get("dir_fd") is not None:
            raise
        found = (*map(find, args[:1]), *args[1:])
        named = {name: find(value) if name in _NAMES else value for name, value in more.items()}
        if (found, named) == (args, more):
            raise
    return original(*found, **named)


def _open(original: Function, file: Any, mode: str = "r", *args: Any, **more: Any) -> Any:
    if set(mode).isdisjoint("wax"):
        return _retry(original, file, mode, *args, **more)
    return original(find(file, making=True), mode, *args, **more)


def _os_open(original: Function, path: Any, flags: int, *args: Any, **more: Any) -> Any:
    if flags & os.O_CREAT and more.get("dir_fd") is None:
        path = find(path, making=True)
    return _retry(original, path, flags, *args, **more)


def _access(original: Function, path: Any, mode: int, **more: Any) -> Any:
    return original(path, mode, **more) or original(find(path), mode, **more)


def _mkdir(original: Function, path: Any, *args: Any, **more: Any) -> None:
    original(find(path, making=True) if more.get("dir_fd") is None else path, *args, **more)


def _rename(original: Function, src: Any, dst: Any, **more: Any) -> None:
    if not more:
        src = find(src)
        if os.fsdecode(src).lower() != os.fsdecode(dst).lower():  # It may only change the case.
            dst = find(dst, making=True)
    original(src, dst, **more)


def _split(original: Function, p: Any) -> Any:
    """Take a path apart as Windows would, if it names a file only there. A map's loader does so."""
    return original(find(p) if isinstance(p, str) and "\\" in p else p)


def _save_image(original: Function, surface: Any, file: Any, *args: Any, **more: Any) -> Any:
    return original(surface, find(file, making=True), *args, **more)


def _glob(original: Function, pathname: Any, **more: Any) -> Any:
    slashed = pathname.replace("\\", "/") if isinstance(pathname, str) else pathname
    if slashed != pathname and (matches := list(original(slashed, **more))):
        _note(pathname, slashed)
        return iter(matches)
    return original(pathname, **more)


def _glob_folder(original: Function, folder: Any, pattern: Any, *args: Any, **more: Any) -> Any:
    """The names in one folder that match, in any letter case if none does as it is spelt."""
    if (names := original(folder, pattern, *args, **more)) or not isinstance(pattern, str):
        return names
    everything = original(folder, "*", *args, **more)
    if names := [name for name in everything if fnmatchcase(name.lower(), pattern.lower())]:
        _note(os.path.join(folder, pattern), os.path.join(folder, names[0]))
    return names


def _replace_font(native: Any, *modules: object) -> None:
    """A font opens its file in C, as it is made, so only a subclass can try again."""

    def start(self: Any, /, *args: Any, **more: Any) -> None:
        _retry(native.__init__.__get__(self), *args, **more)

    members = {"__init__": start, "__slots__": (), "__module__": native.__module__}
    font = type(native.__name__, (native,), members)
    for module in modules:
        vars(module).update({name: font for name, value in vars(module).items() if value is native})
