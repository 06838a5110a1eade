"""Replaying a failing cell, to give each of its findings the lines of code behind it."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, zip_longest
from pathlib import Path

from msgspec.structs import replace

from harness.checks.source_lines.drawing import choices, drawing_of, literals, whole_screen_calls
from harness.checks.source_lines.hit_tests import TapCode, hit_tests
from harness.checks.source_lines.origins import Origin
from harness.checks.source_lines.sources import Sources
from harness.checks.source_lines.subjects import is_about_input, names_in, tap_place, things_in
from harness.declare.scene_spec import Cell
from harness.engine import gestures
from harness.engine.experimenter import Attempt
from harness.protocol.experiments import Experiment, Gesture, SourceLine
from harness.results.cell import CellResult, ProbeResult
from harness.results.evidence import CodeLine, Role
from harness.results.findings import LAYOUT, RUN, TAP_CHANGED, Finding
from harness.runner import Game, Observation, SceneRuns, Stopped
from harness.viewport import Point, Rect

_MOST_LINES = 6
"""For one finding: as many as can be read at a glance."""
_MOST_IN_ROLE: dict[Role, int] = {
    "tested": 2, "mapped": 3, "hit area": 2, "handled": 2,
    "words": 2, "placed": 3, "font": 1, "drawn": 2,
}  # fmt: skip
_MOST_REPLAYS = 4
"""For one scene, however many ways it fails. Each costs a launch of the game."""
_MOST_FINDINGS = 12
"""For one replay. A tap's finding costs three experiments."""
_LONGEST_TEXT = 200
"""Characters that are kept of a line, which may be generated data."""


class Locator:
    """Adds `lines` to findings. Of a scene's cells that fail alike, it replays only the first."""

    def __init__(self, root: Path) -> None:
        self._sources = Sources(root)
        self._found: dict[Hashable, tuple[CodeLine, ...]] = {}
        self._replays: Counter[str] = Counter()

    def with_lines(self, cell: Cell, runs: SceneRuns, result: CellResult) -> CellResult:
        """`result`, with the lines behind its findings. A replay that goes wrong gives none."""
        scene = cell.scene.id
        keyed = [
            ((scene, one.code, *(names_in(one) or [one.kind])), one) for one in result.findings
        ]
        new = [(key, one) for key, one in keyed if _has_a_place(one) and key not in self._found]
        if new and result.layout and self._replays[scene] < _MOST_REPLAYS:
            self._replays[scene] += 1
            new.sort(key=lambda pair: pair[1].severity != "error")
            with suppress(Stopped):
                game = runs.traced(cell.device)
                self._sources.use(game.view.inspected)
                attempt = cache(game.attempt)
                for key, finding in new[:_MOST_FINDINGS]:
                    origins = self._origins(game, attempt, finding, result.probes)
                    self._found[key] = _shortlist(origins)
        findings = [replace(one, lines=one.lines or self._found.get(key, ())) for key, one in keyed]
        return replace(result, findings=findings)

    def _origins(
        self, game: Game, attempt: Attempt, finding: Finding, probes: Sequence[ProbeResult]
    ) -> dict[Role, list[Origin]]:
        """The expressions behind `finding`, by role. The roles likeliest to be at fault lead."""
        sources, names = self._sources, names_in(finding)
        things, shared = things_in(finding, game, attempt), whole_screen_calls(game.drawn())
        drawings = [drawing_of(sources, thing, shared) for thing in things]
        found: dict[Role, list[Origin]] = {}
        if not is_about_input(finding):
            gone = (name for name, thing in zip(names, things, strict=False) if not thing)
            words = [*(one.words for one in drawings), *(literals(sources, name) for name in gone)]
            found["words"] = _in_turn(words)
        elif code := _tap_code(game.view, attempt, finding, probes):
            placing = {one.node for one in drawings[0].places}
            tests = hit_tests(sources, code, placing)
            if finding.code == TAP_CHANGED:
                return {"handled": tests.handlers, "tested": tests.tests}
            found["tested"], found["mapped"] = tests.tests, tests.mappings
            found["hit area"] = choices([one for one in tests.inputs if one.node not in placing])
        found["placed"] = _in_turn(choices(one.places) for one in drawings)
        resized = any(edit.how == "resized" for edit in finding.edits)
        if resized or finding.code.startswith(("text-", "glyph-")):
            found["font"] = _in_turn(choices(one.fonts) for one in drawings)
        calls = _in_turn(one.calls for one in drawings)
        found["drawn"] = calls[-1:] if is_about_input(finding) else calls
        if lead := _leading_role(finding):
            found = {lead: found.get(lead, []), **found}
        return found


def _leading_role(finding: Finding) -> Role | None:
    """The role whose lines should be listed first, for a finding in which no words changed."""
    hows = {edit.how for edit in finding.edits} - {"changed"}
    if hows == {"resized"} or finding.code == "text-small":
        return "font"
    return "placed" if hows == {"moved"} or finding.code in LAYOUT else None


def _has_a_place(finding: Finding) -> bool:
    """Whether `finding` is about something on the screen. A crash has its traceback instead."""
    return bool(names_in(finding) or finding.regions) and finding.code not in RUN


def _tap_code(
    view: Observation, attempt: Attempt, finding: Finding, probes: Sequence[ProbeResult]
) -> TapCode | None:
    """The lines that run for a tap where a finding's button answers, and where it does not."""
    name = next(iter(finding.targets), "")
    if not (middle := tap_place(finding, view)):
        return None
    touch, viewport = view.device.pointer == "touch", view.screen.viewport
    answers: Point = next((one.at for one in probes if name in one.answered), middle)
    if finding.hit_box and finding.hit_box.target == name:
        answers = viewport.to_device(Rect(*finding.hit_box.answers).center)
    ignores = next((one.at for one in probes if not one.answered), viewport.to_device((1, 1)))
    hit, miss = (gestures.tap((int(x), int(y)), touch) for x, y in (answers, ignores))
    return TapCode(
        *(_lines_run(attempt, one) for one in (hit, miss, gestures.only("nothing", miss)))
    )


def _lines_run(attempt: Attempt, gesture: Gesture) -> frozenset[SourceLine]:
    with suppress(Stopped):
        samples = attempt(Experiment((gesture,), traces_code=True)).samples
        return frozenset().union(*(sample.code for sample in samples))
    return frozenset()


def _in_turn(lists: Iterable[Sequence[Origin]]) -> list[Origin]:
    """The first of each list, then the second of each, and so on."""
    return [origin for origin in chain(*zip_longest(*lists)) if origin]


def _shortlist(found: dict[Role, list[Origin]]) -> tuple[CodeLine, ...]:
    """A few lines, each once. Every role gets its first before any gets its second."""
    lines: dict[tuple[str, int], CodeLine] = {}
    waiting = {role: _lines(role, origins) for role, origins in found.items()}
    for turn in range(max(_MOST_IN_ROLE.values())):
        for role in (role for role in found if turn < _MOST_IN_ROLE[role]):
            line = next((one for one in waiting[role] if (one.file, one.line) not in lines), None)
            if line and len(lines) < _MOST_LINES:
                lines[line.file, line.line] = line
    return tuple(sorted(lines.values(), key=lambda line: list(found).index(line.role)))


def _lines(role: Role, origins: Iterable[Origin]) -> Iterator[CodeLine]:
    for file, node, _ in origins:
        text = file.lines[node.lineno - 1].strip()[:_LONGEST_TEXT]
        yield CodeLine(file.name, node.lineno, role, text)
