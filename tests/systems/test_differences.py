"""The small things that are done another way on Windows."""

import ctypes
import ntpath
import sys
from types import SimpleNamespace

import pytest

from harness.support import systems


@pytest.mark.parametrize(
    ("windows", "line"),
    [
        (False, r"harness accept --from 'C:\a b' 'x\y' 'a*'"),
        (True, r'harness accept --from "C:\a b" x\y "a*"'),
    ],
)
def test_a_command_is_quoted_for_the_systems_shell(monkeypatch, windows, line):
    monkeypatch.setattr(systems, "WINDOWS", windows)
    assert systems.command_line(["harness", "accept", "--from", r"C:\a b", r"x\y", "a*"]) == line


def test_a_file_in_use_is_tried_again_but_not_for_ever(monkeypatch):
    def busy(times):
        tries.append(times)
        if len(tries) <= times:
            raise PermissionError
        return len(tries)

    monkeypatch.setattr(systems, "WINDOWS", True)
    monkeypatch.setattr(systems, "_PAUSES", (0, 0))
    tries = []
    assert systems.when_free(busy, 2) == 3
    tries = []
    with pytest.raises(PermissionError):
        systems.when_free(busy, 3)


@pytest.mark.parametrize(("path", "shown"), [(r"C:\game\out", "out"), (r"D:\out", r"D:\out")])
def test_a_path_on_another_drive_is_shown_whole(monkeypatch, path, shown):
    paths = SimpleNamespace(relpath=lambda p: ntpath.relpath(p, r"C:\game"), abspath=ntpath.abspath)
    monkeypatch.setattr(systems, "os", SimpleNamespace(path=paths))
    assert systems.shown_path(path) == shown


@pytest.mark.parametrize("agrees", [True, False])
def test_a_windows_console_is_asked_for_colour(monkeypatch, agrees):
    modes = []
    kernel = SimpleNamespace(
        GetConsoleMode=lambda _, mode: setattr(mode._obj, "value", 3) or 1,
        SetConsoleMode=lambda _, mode: modes.append(mode) or agrees,
    )
    monkeypatch.setattr(systems, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "WinDLL", lambda _: kernel, raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
    assert (systems.obeys_escapes(sys.__stdout__), modes) == (agrees, [7])
