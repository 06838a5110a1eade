"""Reads a command line, to say what it would do."""

import os
import re
import shlex
from typing import Any

_OPENERS = frozenset(
    {"xdg-open", "open", "start", "explorer", "gio", "gnome-open", "kde-open", "wslview"}
    | {"sensible-browser", "x-www-browser", "firefox", "chrome", "google-chrome", "chromium"}
    | {"chromium-browser", "msedge"}
)
_LAUNCHERS = re.compile(r"(ba|z|da)?sh|cmd|env|nohup|setsid|exec")
_LOOKUPS = frozenset({"fc-list", "fc-match", "uname", "sw_vers", "getconf", "lsb_release"})


def words(command: Any) -> list[str]:
    """A command as `subprocess` takes it, one string or several, as a list."""
    single = isinstance(command, str | bytes | os.PathLike)
    return [os.fsdecode(word) for word in ([command] if single else command)]


def opened(command: list[str]) -> str | None:
    """What the command would show in a browser or a file manager, if anything."""
    for part in _parts(command):
        while part and (_LAUNCHERS.fullmatch(_program(part[0])) or _is_option(part[0])):
            part = part[1:]
            if part and " " in part[0] and (inner := opened(part[:1])):
                return inner
        if part and (_program(part[0]) in _OPENERS or part[1:3] == ["-m", "webbrowser"]):
            return part[-1]
    return None


def is_lookup(command: list[str]) -> bool:
    """Whether the command only asks about the system."""
    return any(_program(word) in _LOOKUPS for word in single(command)[:1])


def single(command: list[str]) -> list[str]:
    """The words of a command that runs one program. None of them, if it may do more."""
    parts = _parts(command)
    substitutes = len(command) == 1 and ("`" in command[0] or "$(" in command[0])
    return parts[0] if len(parts) == 1 and not substitutes else []


def _parts(command: list[str]) -> list[list[str]]:
    """The simple commands in a shell line. A redirection counts as the start of another."""
    if len(command) != 1:
        return [command]
    lexer = shlex.shlex(command[0].replace("\n", ";"), posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    try:
        tokens = list(lexer)
    except ValueError:  # An unclosed quotation mark.
        tokens = command[0].split()
    parts: list[list[str]] = [[]]
    for token in tokens:
        if token and not token.strip(lexer.punctuation_chars):
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _program(word: str) -> str:
    return os.path.basename(word).lower().removesuffix(".exe")


def _is_option(word: str) -> bool:
    return re.fullmatch(r"-\S*|/[cCkK]|\w+=\S*", word) is not None
