"""What a scan prints as it goes."""

import sys
import threading

from harness.explore.scan.output.screen_map import map_screen, map_setup
from harness.explore.scan.run import Scan
from harness.explore.scan.visit import Visited
from harness.report.console import BOLD, DIM, PLAIN, RED, Line, StatusLine, paint
from harness.report.scan import setup_sections
from harness.report.terminal import section_lines
from harness.report.words import screen_of, some
from harness.results.cell import CellResult
from harness.results.screen_map import MapScreen
from harness.support.wording import count

_MOST_BUTTONS = 8


class Commentary:
    """Prints each screen as it is found, and each kind of failure once, over a status line."""

    def __init__(self, colour: bool) -> None:
        self._colour, self._status, self._lock = colour, StatusLine(sys.stderr), threading.Lock()
        self._screens = 0
        self._cells: set[str] = set()
        self._codes: set[str] = set()

    def doing(self, what: str) -> None:
        with self._lock:
            self._status.show(f"Scanning: {what}")

    def surveyed(self, scan: Scan) -> None:
        self._print(*section_lines(setup_sections(map_setup(scan))))

    def visited(self, screen: Visited) -> None:
        self._screens += 1
        self._print(_screen_line(map_screen(screen)))
        self._progress()

    def checked(self, cell: CellResult) -> None:
        self._cells.add(cell.id)
        for finding in cell.findings:
            if finding.severity == "error" and finding.code not in self._codes:
                self._codes.add(finding.code)
                where = f" in {cell.scene} on {screen_of(cell)}"
                self._print([(RED, f"  First {finding.code}"), (PLAIN, where)])
        self._progress()

    def close(self) -> None:
        self._status.close()

    def _progress(self) -> None:
        screens, cells = count(self._screens, "screen"), count(len(self._cells), "cell")
        self.doing(f"{screens} found, {cells} checked")

    def _print(self, *lines: Line) -> None:
        with self._lock:
            self._status.close()
            print(paint([list(lines)], self._colour), flush=True)


def _screen_line(screen: MapScreen) -> Line:
    """A screen, the way to it and its buttons."""
    way = f" ({' > '.join(screen.way)})" if screen.way else ""
    buttons = some(screen.buttons, _MOST_BUTTONS) + " ..." * screen.cut_short
    return [(BOLD, f"  {screen.scene}"), (DIM, way), (PLAIN, f": {buttons or 'no buttons'}")]
