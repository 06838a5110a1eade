"""Reading a crash's exception, and the place that raised it, from Python's traceback."""

import linecache
import os
import re
from pathlib import Path

from msgspec.structs import replace

from harness.results.evidence import CodeLine, Crash
from harness.results.findings import Finding
from harness.support.systems import is_installed

_FRAME = re.compile(r'^  File "(.*)", line (\d+),? in (.*)\n(?:    (.*)\n)?', re.MULTILINE)
_EXCEPTION = re.compile(r"^(\w[\w.<>]*)(?:: (.*))?$", re.MULTILINE)
_NUMBER = re.compile(r"0x[0-9a-fA-F]+|\b\d+")
_SUGGESTION = re.compile(r"\. Did you (mean|forget).*")
"""Python adds these from version 3.12, and they vary with the names that are nearby."""
_MOST_LINES = 3
"""Of a traceback: the line that raised, and its nearest callers."""


def with_crash_site(finding: Finding, root: Path) -> Finding:
    """`finding`, with its exception and the game's lines, if it is a crash or a hang."""
    crash = crash_of(finding, root)
    if not (crash or finding.code == "timed-out"):
        return finding
    frames = [(Path(frame[1]), int(frame[2])) for frame in _FRAME.finditer(finding.output)]
    # A traceback ends with the innermost call, and the stack of a hang starts with it.
    own = [one for one in (frames[::-1] if crash else frames) if _is_the_games(one[0], root)]
    lines = tuple(
        CodeLine(
            file.relative_to(root).as_posix(),
            number,
            "raised" if crash and not depth else "called",
            linecache.getline(os.fspath(file), number).strip(),
        )
        for depth, (file, number) in enumerate(dict.fromkeys(own[:_MOST_LINES]))
    )
    return replace(finding, crash=crash, lines=lines)


def crash_of(finding: Finding, root: Path) -> Crash | None:
    """The crash that `finding` reports, in the game at `root`. None if it was no exception."""
    frames = list(_FRAME.finditer(finding.output)) if finding.code == "crashed" else []
    if not (frames and (raised := _EXCEPTION.search(finding.output, frames[-1].end()))):
        return None
    exception = raised[1].rpartition(".")[2]
    if exception not in finding.what:
        return None  # The game logged this one earlier, and then ended in some other way.
    own = (frame for frame in reversed(frames) if _is_the_games(Path(frame[1]), root))
    _, _, function, statement = next(own, frames[-1]).groups("")
    message = _SUGGESTION.sub("", raised[2] or "").replace(os.fspath(root), "")
    return Crash(exception, _NUMBER.sub("#", message), function, statement.strip())


def _is_the_games(file: Path, root: Path) -> bool:
    return file.is_relative_to(root) and not is_installed(file)
