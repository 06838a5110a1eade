"""What a run prints: progress while it lasts, then a summary that ends with the next command."""

import os
import shlex
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import TextIO

from harness.output import DEFAULT
from harness.report.groups import Group, group_findings
from harness.report.words import count, notes, printable, tail, tally, verdict, where
from harness.results import CellResult, Results

_MOST_SCENES = 12
_MOST_GROUPS = 6
_MOST_LINES = 12
_MOST_OUTPUT_LINES = 20
_MOST_SCENE_FILTERS = 3

_PLAIN, _BOLD, _DIM, _RED, _GREEN, _YELLOW = "0", "1", "2", "1;31", "1;32", "33"
_Line = list[tuple[str, str]]
"""Runs of text, each after its style."""


def wants_colour(stream: TextIO) -> bool:
    return _is_terminal(stream) and not os.environ.get("NO_COLOR")


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def summary(results: Results, folder: Path, root: Path, colour: bool) -> str:
    """The text to print after a run, without a final newline."""
    groups = group_findings(results)
    outcome = _RED if results.exit_status else _GREEN
    paragraphs: list[list[_Line]] = [
        *_failures([group for group in groups if group.fails]),
        _first(list(_warnings([group for group in groups if not group.fails])), "warning"),
        _first([[(_PLAIN, note)] for note in notes(results)], "note"),
        [
            *([(_RED, "Problem: "), (_PLAIN, problem)] for problem in results.problems),
            [(outcome, f"{verdict(results)}: "), (_PLAIN, tally(results))],
            *(
                [(_PLAIN, f"{purpose}: "), (_BOLD, shlex.join(["harness", *arguments]))]
                for purpose, arguments in _next_commands(results, folder, root)
            ),
        ],
    ]
    return "\n\n".join(
        "\n".join(_paint(line, colour) for line in lines) for lines in paragraphs if lines
    )


def _paint(line: _Line, colour: bool) -> str:
    return "".join(
        f"\x1b[{style}m{printable(text)}\x1b[0m" if colour and style != _PLAIN else printable(text)
        for style, text in line
    )


def _first(lines: list[_Line], noun: str) -> list[_Line]:
    return lines[:_MOST_LINES] + _rest(len(lines) - _MOST_LINES, noun)


def _rest(left: int, noun: str, indent: str = "") -> list[_Line]:
    return [[(_DIM, f"{indent}... {count(left, f'more {noun}')} in the report")]] * (left > 0)


def _failures(groups: list[Group]) -> Iterator[list[_Line]]:
    scenes = [list(own) for _, own in groupby(groups, lambda group: group.scene)]
    for own in scenes[:_MOST_SCENES]:
        cells = [cell for group in own for cell in group.cells]
        width = max(len(group.finding.code) for group in own[:_MOST_GROUPS])
        lines = [[(_BOLD, f"{own[0].scene} on {where(cells)}: {count(len(own), 'problem')}")]]
        for group in own[:_MOST_GROUPS]:
            lines += _failure(group, width, alone=len({cell.id for cell in cells}) == 1)
        yield lines + _rest(len(own) - _MOST_GROUPS, "problem", "  ")
    yield _rest(len(scenes) - _MOST_SCENES, "failing scene")


def _failure(group: Group, width: int, alone: bool) -> list[_Line]:
    headline, *advice = group.finding.message.split("\n")
    output = tail(printable(group.finding.output), _MOST_OUTPUT_LINES)
    below = [
        *((_PLAIN, line) for line in advice),
        *([] if alone else [(_DIM, group.extent)]),
        *((_PLAIN, f"| {line}") for line in output),
    ]
    return [
        [(_RED, f"  {group.finding.code:{width}}  "), (_PLAIN, headline)],
        *([(_PLAIN, " " * (width + 4)), run] for run in below),
    ]


def _warnings(groups: list[Group]) -> Iterator[_Line]:
    def topic(group: Group) -> tuple[str, str]:
        return group.scene, group.finding.code

    for (scene, code), alike in groupby(sorted(groups, key=topic), topic):
        first, *others = alike
        cells = [cell for group in (first, *others) for cell in group.cells]
        yield [
            (_YELLOW, f"Warning: {code} "),
            (_PLAIN, f"in {scene} on {where(cells)}: "),
            (_PLAIN, first.finding.message.partition("\n")[0]),
            (_DIM, f" (and {len(others)} more)" if others else ""),
        ]


def _next_commands(results: Results, folder: Path, root: Path) -> Iterator[tuple[str, list[str]]]:
    failed = [cell for cell in results.cells if cell.status == "failed"]
    if not failed:
        return
    usual = folder.resolve() == (root / DEFAULT).resolve()
    yield "To review", ["report", *([] if usual else ["--output", str(folder)])]
    if candidates := [cell for cell in failed if cell.candidate]:
        one = len({cell.pictures and cell.pictures.actual for cell in candidates}) == 1
        yield (
            f"If the new {'picture is' if one else 'pictures are'} intended",
            ["accept", *_scene_filters(candidates), *([] if usual else ["--from", str(folder)])],
        )
    else:
        yield "After a fix", ["check", *_scene_filters(failed), *["--strict"] * results.strict]


def _scene_filters(cells: Sequence[CellResult]) -> list[str]:
    scenes = sorted({cell.scene for cell in cells})
    if len(scenes) > _MOST_SCENE_FILTERS:
        return []
    return [word for scene in scenes for word in ("--scene", scene)]


class Progress:
    """Silent on a short run; then one updating line on a terminal, or a line now and then."""

    def __init__(self, stream: TextIO, clock: Callable[[], float] = time.monotonic) -> None:
        self._stream = stream
        self._clock = clock
        self._live = _is_terminal(stream)
        self._quiet_seconds = 1 if self._live else 15
        self._gap_seconds = 0.1 if self._live else 15
        self._shown = ""
        self.start(0)

    def start(self, total: int) -> None:
        self._total, self._done, self._failed = total, 0, 0
        self._due = self._clock() + self._quiet_seconds

    def advance(self, cell: CellResult) -> None:
        self._done += 1
        self._failed += cell.status == "failed"
        if (now := self._clock()) < self._due:
            return
        self._due = now + self._gap_seconds
        line = f"{self._done:,} of {count(self._total, 'cell')}"
        line += f", {self._failed:,} failed" if self._failed else ""
        if self._live:
            # The counts only grow, so each line covers the last.
            filled = 20 * self._done // max(self._total, self._done)
            self._shown = f"[{'#' * filled:20}] {line}"
        print(f"\r{self._shown}" if self._live else f"{line}\n", end="", file=self._stream)
        self._stream.flush()

    def close(self) -> None:
        if self._shown:
            print(f"\r{' ' * len(self._shown)}\r", end="", file=self._stream, flush=True)
            self._shown = ""
