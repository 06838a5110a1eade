"""Finding the problems in a space of screens, and where each one starts and ends."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from itertools import groupby, product
from typing import NamedTuple, TypeAlias

from harness.findings import LAYOUT, RUN, TAPS, Finding
from harness.sweep.space import Axis, Space, Span, Spot

Look: TypeAlias = Callable[[Spot, bool], list[Finding]]
"""Checks one screen. The flag says whether to probe it, which is most of the cost."""

PRECISION = 0.003
MOST_SCREENS = 600
"""Past this many, problems are still reported, but their edges are not looked for."""
_LINE_GAPS: dict[Axis, int] = {"shape": 15, "size": 8}
_GRID_GAPS: dict[Axis, int] = {"shape": 3, "size": 2}
_MOST_SPANS = 3
_HOPELESS = 3
"""A scene that breaks on this many screens, before it runs on any, is given up."""


class Problem(NamedTuple):
    """What is the same about a finding from one screen to the next."""

    code: str
    severity: str
    targets: tuple[str, ...]

    @staticmethod
    def of(finding: Finding) -> Problem:
        # One wrong mapping misses different targets, and a text may quote the screen's size.
        own = finding.code in LAYOUT and finding.code != "text-small"
        return Problem(finding.code, finding.severity, finding.targets if own else ())

    @property
    def needs_probes(self) -> bool:
        return self.code in (*TAPS, *RUN, "resize-stale")


class Reach(NamedTuple):
    """Where a problem occurs on one line of screens: those through its example, along `axis`."""

    axis: Axis
    spans: list[Span]
    patchy: bool
    """Whether it comes and goes within its one span."""
    decides: bool
    """Whether these spans agree with every screen that was tried, on the line or off it."""


class Found(NamedTuple):
    problem: Problem
    spot: Spot
    """An example, as near as was tried to an ordinary screen."""
    finding: Finding
    reaches: list[Reach]


class _Sample(NamedTuple):
    findings: dict[Problem, Finding]
    probed: bool

    @property
    def broke(self) -> bool:
        return any(problem.code in RUN for problem in self.findings)

    def shows(self, problem: Problem) -> bool | None:
        """None where this screen cannot tell. A warning does not end by becoming an error."""
        if problem in self.findings or problem._replace(severity="error") in self.findings:
            return True
        hidden = self.broke and problem.code not in RUN
        return None if hidden or (problem.needs_probes and not self.probed) else False


class Search:
    def __init__(self, space: Space, look: Look) -> None:
        self._space, self._look = space, look
        self._samples: dict[Spot, _Sample] = {}

    def run(self) -> list[Found]:
        hopeless = not self._survey()
        found: dict[Problem, Found] = {}
        # Tracing one problem tries new screens, which may show another.
        while waiting := self._problems() - found.keys():
            problem = min(waiting)
            having = [spot for spot, sample in self._samples.items() if problem in sample.findings]
            spot = min(having, key=self._space.home.distance)
            finding = self._samples[spot].findings[problem]
            traced = not hopeless and len(self._samples) < MOST_SCREENS
            reaches = [self._trace(problem, spot, axis) for axis in _LINE_GAPS if traced]
            found[problem] = Found(problem, spot, finding, reaches)
        return list(found.values())

    def _problems(self) -> set[Problem]:
        return {problem for sample in self._samples.values() for problem in sample.findings}

    def _survey(self) -> bool:
        """A coarse grid, and two fine lines through home. Says whether the scene runs at all."""
        space = self._space
        stops = [space.span(axis).stops(gaps) for axis, gaps in _GRID_GAPS.items()]
        grid = [Spot(*values) for values in product(*stops)]
        lines = [spot for axis in _LINE_GAPS for spot in self._line(space.home, axis)]
        for spot in (space.home, grid[0], grid[-1], *grid, *lines):
            self._sample(spot, probed=True)
            samples = self._samples.values()
            if len(samples) == _HOPELESS and all(sample.broke for sample in samples):
                return False
        return True

    def _line(self, through: Spot, axis: Axis) -> Iterator[Spot]:
        for value in self._space.span(axis).stops(_LINE_GAPS[axis]):
            yield through.moved(axis, value)

    def _sample(self, spot: Spot, probed: bool) -> _Sample:
        known = self._samples.get(spot)
        if known is None or (probed and not known.probed):
            findings = {Problem.of(finding): finding for finding in self._look(spot, probed)[::-1]}
            self._samples[spot] = _Sample((known.findings if known else {}) | findings, probed)
        return self._samples[spot]

    def _answers(self, problem: Problem) -> dict[Spot, bool]:
        answers = {spot: sample.shows(problem) for spot, sample in self._samples.items()}
        return {spot: shows for spot, shows in answers.items() if shows is not None}

    def _trace(self, problem: Problem, through: Spot, axis: Axis) -> Reach:
        def shows(value: float) -> bool:
            sample = self._sample(through.moved(axis, value), problem.needs_probes)
            return bool(sample.shows(problem))

        for spot in self._line(through, axis):
            shows(spot.along(axis))
        line = sorted(
            (spot.along(axis), answer)
            for spot, answer in self._answers(problem).items()
            if spot == through.moved(axis, spot.along(axis))
        )
        runs = [list(run) for hit, run in groupby(range(len(line)), lambda at: line[at][1]) if hit]
        if patchy := len(runs) > _MOST_SPANS:
            runs = [[runs[0][0], runs[-1][-1]]]

        def edge(at: int, step: int) -> float:
            beyond = at + step if 0 <= at + step < len(line) else at
            return _bisect(shows, line[at][0], line[beyond][0])

        spans = [Span(edge(run[0], -1), edge(run[-1], +1)) for run in runs]
        decides = all(
            answer == any(span.holds(spot.along(axis)) for span in spans)
            for spot, answer in self._answers(problem).items()
        )
        return Reach(axis, spans, patchy, decides)


def _bisect(shows: Callable[[float], bool], inside: float, outside: float) -> float:
    """The value furthest towards `outside` that is known to show the problem."""
    while abs(math.log(inside / outside)) > PRECISION:
        if shows(middle := math.sqrt(inside * outside)):
            inside = middle
        else:
            outside = middle
    return inside
