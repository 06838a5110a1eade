"""Colour, and a line that updates, on streams that can show them."""

import os
import time
from collections.abc import Callable, Iterable
from typing import TextIO, TypeAlias

from harness.report.words import printable
from harness.support.systems import obeys_escapes

PLAIN, BOLD, DIM, RED, GREEN, YELLOW = "0", "1", "2", "1;31", "1;32", "33"
Line: TypeAlias = list[tuple[str, str]]
"""Runs of text, each after its style."""
_QUIET_SECONDS, _REDRAW_SECONDS = 1, 0.1
"""On a terminal: before a status line first shows, sparing a short run; and between two."""
_LOG_SECONDS = 15
"""Between two status lines in a log, where each stays."""


def wants_colour(stream: TextIO) -> bool:
    """Whether `stream` is a terminal, and the user has not set NO_COLOR."""
    return _is_terminal(stream) and not os.environ.get("NO_COLOR") and obeys_escapes(stream)


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def paint(paragraphs: Iterable[list[Line]], colour: bool) -> str:
    """Join styled paragraphs into text to print, without a final newline."""

    def run(style: str, text: str) -> str:
        text = printable(text)
        return f"\x1b[{style}m{text}\x1b[0m" if colour and style != PLAIN else text

    return "\n\n".join(
        "\n".join("".join(run(*styled) for styled in line) for line in lines)
        for lines in paragraphs
        if lines
    )


class StatusLine:
    """Silent on a short run; then one updating line on a terminal, or a line now and then."""

    def __init__(self, stream: TextIO, clock: Callable[[], float] = time.monotonic) -> None:
        self._stream, self._clock = stream, clock
        self.live = _is_terminal(stream)
        self._width = 0
        self.restart()

    def restart(self) -> None:
        self._due = self._clock() + (_QUIET_SECONDS if self.live else _LOG_SECONDS)

    def show(self, line: str) -> None:
        if (now := self._clock()) < self._due:
            return
        self._due = now + (_REDRAW_SECONDS if self.live else _LOG_SECONDS)
        if self.live:
            self._width = max(self._width, len(line))
        text = f"\r{line:{self._width}}" if self.live else f"{line}\n"
        print(text, end="", file=self._stream, flush=True)

    def close(self) -> None:
        if self._width:
            print(f"\r{' ' * self._width}\r", end="", file=self._stream, flush=True)
            self._width = 0
