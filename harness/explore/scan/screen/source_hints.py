"""What a game's source says of the input that it reads. It only widens what the crawl tries."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

_MOST_FILES = 300
_KEY = re.compile(rb"(?:\bK_|\bkeys\.)([a-zA-Z0-9]|F[1-9]|TAB|BACKSPACE)\b")
_POINTER = re.compile(rb"mouse|finger|gui|pygame_menu|widgets|thorpy", re.IGNORECASE)
_NOT_THE_GAMES = {"site-packages", "node_modules", "venv", "tests"}


class SourceHints(NamedTuple):
    """The input that is worth trying, besides the usual."""

    keys: tuple[str, ...] = ()
    """The letters, digits and function keys that it names."""
    fingers: bool = False
    """Whether it names finger events, and so may take no mouse."""
    pointer: bool = True
    """False if it has a game's event loop, and no word of a mouse, a finger or a widget library."""


def read_hints(folder: Path) -> SourceHints:
    """From the Python files under `folder`."""
    files = islice(_python_files(folder), _MOST_FILES)
    code = b"\n".join(p.read_bytes() for p in files if p.is_file() and os.access(p, os.R_OK))
    keys = {name.decode().lower() for name in _KEY.findall(code)}
    pointer = b"KEYDOWN" not in code or bool(_POINTER.search(code))
    return SourceHints(tuple(sorted(keys)), b"FINGER" in code, pointer)


def _python_files(top: Path) -> Iterator[Path]:
    for folder, folders, files in os.walk(top):
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in _NOT_THE_GAMES)
        yield from (Path(folder, name) for name in sorted(files) if name.endswith(".py"))
