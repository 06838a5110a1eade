"""Telling whether two findings that are worded differently have one cause."""

import re

from harness.results.findings import Finding

_ROUNDING = 1
"""Design units by which a game's rounding to each device's pixels alters a move or a size."""
_SAME_EDGE = 3
"""Design units by which rounding and smoothing shift the edge of one change between devices."""

_CALL = re.compile(r'File ".*", line \d+')
_LAST_CALL = re.compile(r'^ *(File ".*", line \d+).*\n(?: .*\n)*([\w.]+)', re.MULTILINE)
_MOVE = re.compile(
    r"moved (\d+ (?:right|left))?(?:(?: and )?(\d+ (?:down|up)))?(?: and changed(?! colour))?"
)
_QUOTE_OR_FIGURE = re.compile(r'(".*?"|#\w+)|(-?\d+(?:\.\d+)?)')


def traceback_cause(finding: Finding) -> str:
    """For a crash, the line that raised and the type of its exception. For a hang, its stack.

    Empty for any other finding, whose output may hold an error that the game caught and logged.
    """
    if finding.code == "crashed" and (calls := _LAST_CALL.findall(finding.output)):
        return " ".join(calls[-1])
    return "\n".join(_CALL.findall(finding.output)) if finding.code == "timed-out" else ""


def is_same_change(one: Finding, other: Finding) -> bool:
    """Whether two changed pictures of one scene, on different devices, show the same edit."""
    (words, figures), (other_words, other_figures) = _parts(one.kind), _parts(other.kind)
    if one.kind and words == other_words and one.targets == other.targets:
        return _are_near(figures, other_figures, _ROUNDING)
    # Redrawn at another resolution, what moved may keep none of its pixels, and only be "changed".
    unnamed = [kind for kind in (one.kind, other.kind) if kind.startswith("changed")]
    if not unnamed or unnamed[0].endswith("stage") or not (one.regions and other.regions):
        return False
    return _are_near(_edges(one), _edges(other), _SAME_EDGE)


def _parts(kind: str) -> tuple[str, list[float]]:
    """A kind of change without its figures, and those figures. Each move has two, signed."""
    figures: list[float] = []

    def signed(move: re.Match[str]) -> str:
        ways = ((way or "0 right").split() for way in move.groups())
        return "moved " + " ".join("-" * (way in ("left", "up")) + by for by, way in ways) + " "

    def taken_out(match: re.Match[str]) -> str:
        figures.extend([float(match[2])] if match[2] else [])
        return match[1] or ""

    return "".join(_QUOTE_OR_FIGURE.sub(taken_out, _MOVE.sub(signed, kind)).split()), figures


def _edges(finding: Finding) -> list[float]:
    lefts, tops, rights, bottoms = zip(
        *((x, y, x + width, y + height) for x, y, width, height in finding.regions), strict=True
    )
    return [min(lefts), min(tops), max(rights), max(bottoms)]


def _are_near(some: list[float], others: list[float], slack: float) -> bool:
    return len(some) == len(others) and all(
        abs(one - other) <= slack for one, other in zip(some, others, strict=True)
    )
