"""What a run prints: progress while it lasts, then a summary that ends with the next command."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from harness.report.annotations import annotations
from harness.report.console import BOLD, DIM, GREEN, PLAIN, RED, YELLOW, Line, StatusLine, paint
from harness.report.content import content_of
from harness.report.groups import Group, followers_title
from harness.report.notes import Section
from harness.report.same_cause import stop_cause
from harness.report.words import quoted_output, some, where
from harness.results.cell import CellResult
from harness.results.evidence import CodeLine
from harness.results.findings import COVERAGE_LOST, NEVER_KNOWN, RENAMED, TAP_CHANGED
from harness.results.output import DEFAULT
from harness.results.run import Results
from harness.results.snapshot_ids import snapshot_parts
from harness.support.systems import command_line
from harness.support.wording import count

_MOST_SCENES = 12
_MOST_GROUPS = 6
_MOST_WARNINGS = 12
_MOST_ITEMS = 8
_LONGEST_TITLE_BESIDE = 16
_MOST_SCENE_FILTERS = 3
_LONGEST_SOURCE = 80


def summary(results: Results, folder: Path, root: Path, colour: bool) -> str:
    """The text to print after a run, without a final newline."""
    content = content_of(results)
    groups, outcome = content.groups, {"passed": GREEN, "warned": YELLOW, "failed": RED}
    paragraphs: list[list[Line]] = [
        *_failures([group for group in groups if group.fails]),
        list(_warnings([group for group in groups if not group.fails])),
        list(section_lines(content.sections)),
        [
            *([(RED, "Problem: "), (PLAIN, problem)] for problem in content.problems),
            [(outcome[content.state], f"{content.verdict}: "), (PLAIN, content.tally)],
            *(
                [(PLAIN, f"{purpose}: "), (BOLD, command_line(["harness", *arguments]))]
                for purpose, arguments in _next_commands(results, folder, root)
            ),
        ],
    ]
    return "\n".join([*annotations(groups, root), paint(paragraphs, colour)])


def _rest(left: int, noun: str, indent: str = "") -> list[Line]:
    return [[(DIM, f"{indent}... {count(left, f'more {noun}')} in the report")]] * (left > 0)


def section_lines(sections: Sequence[Section]) -> Iterator[Line]:
    """Each section's first items, in a column beside its title, or under one that is long."""
    for section in sections:
        items, title = section.items[:_MOST_ITEMS], section.title and f"{section.title}: "
        body = DIM if section.minor else PLAIN
        style = YELLOW if section.tone == "warned" else body
        indent = " " * len(title)
        if items[1:] and len(title) > _LONGEST_TITLE_BESIDE:
            yield [(style, title.rstrip())]
            title = indent = "  "
        yield [(style, title), (body if title else style, items[0])]
        yield from ([(body, indent + item)] for item in items[1:])
        yield from _rest(len(section.items) - _MOST_ITEMS, "line", indent)


def _failures(groups: list[Group]) -> Iterator[list[Line]]:
    """A paragraph for each scene. A crash or a rename that scenes share is given in the first."""
    causes: dict[object, list[Group]] = defaultdict(list)
    for group in (group for group in groups if not group.follows):
        renamed = group.finding.code == RENAMED and group.finding.message
        causes[stop_cause(group.finding) or renamed or id(group)].append(group)
    scenes: dict[str, list[list[Group]]] = defaultdict(list)
    for alike in causes.values():
        scenes[alike[0].scene].append(alike)
    for own in list(scenes.values())[:_MOST_SCENES]:
        cells = [cell for group, *_ in own for cell in group.cells]
        width = max(len(group.finding.code) for group, *_ in own[:_MOST_GROUPS])
        lines = [[(BOLD, f"{cells[0].scene} on {where(cells)}: {count(len(own), 'problem')}")]]
        printed: set[tuple[CodeLine, ...]] = set()
        for group, *others in own[:_MOST_GROUPS]:
            lines += _failure(group, others, width, alone=len({cell.id for cell in cells}) == 1)
            if group.lines not in printed:  # The findings of one wrong mapping share their lines.
                lines += ([(PLAIN, " " * (width + 4)), *one] for one in _code_lines(group.lines))
                printed.add(group.lines)
            if upset := [one for one in groups if one.follows is group]:
                names = some(one.scene for one in upset)
                after = f"{followers_title(group, len(upset))}: {names}"
                lines.append([(BOLD, f"{'':{width + 4}}{after}")])
        yield lines + _rest(len(own) - _MOST_GROUPS, "problem", "  ")
    yield _rest(len(scenes) - _MOST_SCENES, "failing scene")


def _failure(group: Group, others: list[Group], width: int, alone: bool) -> list[Line]:
    """`group`'s problem, which `others` have too. A scene's only failing cell is `alone`."""
    finding, indent = group.finding, " " * (width + 4)
    below = [(PLAIN, line) for line in finding.fix.splitlines()]
    if (still := group.failed_step) and still.step is not None:
        below.insert(0, (PLAIN, f"at step {still.step + 1}: {still.action}"))
    if group.way:
        below.append((BOLD, f"To repeat it: {' > '.join(group.way)}"))
    if group.spread:
        below.insert(0, (BOLD, group.spread))
    if not alone:
        below.append((DIM, group.extent))
    if others:
        cells = [cell for other in others for cell in other.cells]
        below.append((BOLD, f"also in {some(map(_scene_and_tap, others))}, on {where(cells)}"))
    below += [(PLAIN, line) for line in quoted_output(finding)]
    return [
        [(RED, f"  {finding.code:{width}}  "), (PLAIN, finding.what.replace("\n", f"\n{indent}"))],
        *([(PLAIN, indent), run] for run in below),
    ]


def _scene_and_tap(group: Group) -> str:
    finding = group.finding
    tapped = finding.targets[:1] if finding.stops_a_tap else ()
    return group.scene + "".join(f' (a tap on "{name}")' for name in tapped)


def _code_lines(lines: Sequence[CodeLine]) -> Iterator[Line]:
    """A table of the lines' places, roles and source."""
    places = max((len(line.place) for line in lines), default=0)
    roles = max((len(line.role) for line in lines), default=0)
    for line in lines:
        source = line.text[:_LONGEST_SOURCE] + "..." * (len(line.text) > _LONGEST_SOURCE)
        yield [(BOLD, f"{line.place:{places}}"), (DIM, f"  {line.role:{roles}}  "), (PLAIN, source)]


def _warnings(groups: list[Group]) -> Iterator[Line]:
    """Each code once, whatever the scenes and devices: its widest case, and what to do about it."""
    by_code: dict[str, list[Group]] = defaultdict(list)
    for group in sorted(groups, key=lambda group: -len(group.cells)):
        by_code[group.finding.code].append(group)
    for code, own in sorted(by_code.items())[:_MOST_WARNINGS]:
        cells = [cell for group in own for cell in group.cells]
        more = len({group.finding.targets or group.finding.what for group in own}) - 1
        yield [
            (YELLOW, f"Warning: {code} "),
            (PLAIN, f"in {some(cell.scene for cell in cells)} on {where(cells)}: "),
            (PLAIN, own[0].finding.what),
            (DIM, f" (and {more} more in the report)" if more else ""),
        ]
        yield from ([(DIM, f"  {line}")] for line in own[0].finding.fix.splitlines())
    yield from _rest(len(by_code) - _MOST_WARNINGS, "warning")


def _next_commands(results: Results, folder: Path, root: Path) -> Iterator[tuple[str, list[str]]]:
    failed = [cell for cell in results.cells if cell.status == "failed"]
    if not failed:
        return
    usual = folder.resolve() == (root / DEFAULT).resolve()
    yield "To review", ["report", *([] if usual else ["--output", str(folder)])]
    reached = [finding for cell in failed if cell.layout for finding in cell.findings]
    if results.update and any(finding.code not in NEVER_KNOWN for finding in reached):
        source = [] if usual else ["--from", str(folder)]
        yield "To fail only on new faults", ["allow", "--reason", "Not fixed yet", *source]
    if candidates := [cell for cell in failed if cell.candidate]:
        which = ["--run", results.run_id, *([] if usual else ["--from", str(folder)])]
        yield _if_intended(candidates), ["accept", *_scene_filters(candidates), *which]
        return
    # `harness check` runs no test's snapshot, and after a scan it has no baselines.
    declared = [cell for cell in failed if not snapshot_parts(cell.scene)]
    if declared and not results.is_scan:
        yield "After a fix", ["check", *_scene_filters(declared), *["--strict"] * results.strict]


def _if_intended(candidates: Sequence[CellResult]) -> str:
    """The words before the command that accepts `candidates`."""
    codes = {finding.code for cell in candidates for finding in cell.findings}
    if codes & {COVERAGE_LOST, RENAMED, TAP_CHANGED}:
        return "If these changes are intended"
    one = len({cell.pictures and cell.pictures.actual for cell in candidates}) == 1
    return "If the new picture is intended" if one else "If the new pictures are intended"


def _scene_filters(cells: Sequence[CellResult]) -> list[str]:
    scenes = sorted({cell.scene for cell in cells})
    if len(scenes) > _MOST_SCENE_FILTERS:
        return []
    return [word for scene in scenes for word in ("--scene", scene)]


class Progress(StatusLine):
    """How many of a run's cells are done."""

    _total = _done = _failed = 0

    def start(self, total: int) -> None:
        self._total, self._done, self._failed = total, 0, 0
        self.restart()

    def advance(self, cell: CellResult) -> None:
        self._done += 1
        self._failed += cell.status == "failed"
        line = f"{self._done:,} of {count(self._total, 'cell')}"
        line += f", {self._failed:,} failed" if self._failed else ""
        filled = 20 * self._done // max(self._total, self._done)
        self.show(f"[{'#' * filled:20}] {line}" if self.live else line)
