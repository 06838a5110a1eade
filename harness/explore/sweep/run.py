"""Sweeping one scene over a range of screens, with the checks that need no baseline."""

from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from harness.checks.cell import CellChecker
from harness.checks.options import Options
from harness.declare.scene_spec import Cell, SceneSpec
from harness.devices import Device
from harness.explore.runner_pool import RunnerPool
from harness.explore.sweep.search import FoundProblem, Search
from harness.explore.sweep.space import ANY_PHONE, Space, Span, Spot
from harness.results.findings import Finding, any_fails
from harness.runner import Runner


class NotChecked(NamedTuple):
    """A check that could not run, on some of the screens or on all."""

    check: str
    why: str
    everywhere: bool


class Swept(NamedTuple):
    """What a sweep found in one scene, in one orientation."""

    scene: SceneSpec
    space: Space
    found: list[FoundProblem]
    screens: int
    not_checked: list[NotChecked]

    @property
    def failed(self) -> bool:
        return any_fails((found.finding for found in self.found), strict=False)


def spaces(
    scene: SceneSpec, like: Device | None, shapes: Span | None, sizes: Span | None
) -> list[Space]:
    """The ranges of screens to sweep: one for each orientation that `scene` has on `like`."""
    natural = [like] if like else [ANY_PHONE, ANY_PHONE.turned()]
    turns = {held.orientation: held for device in natural for held in scene.held(device)}
    return [Space.around(device, shapes, sizes) for device in turns.values()]


def sweep(
    pool: RunnerPool, scene: SceneSpec, space: Space, on_screen: Callable[[Device], None]
) -> Swept:
    """Search `space` for screens that break `scene`. `on_screen` is told of each that is tried."""
    versions = {True: scene, False: scene._replace(takes_taps=False)}
    screens: set[str] = set()
    skipped: list[dict[str, str]] = []

    @cache  # A checker remembers one scene's references, so each version has its own.
    def checker(runner: Runner, probed: bool) -> CellChecker:
        return CellChecker(runner, None, Options(pictures=False))

    def look(spots: Sequence[Spot], probed: bool) -> Iterator[list[Finding]]:
        cells = [Cell(versions[probed], space.device(spot)) for spot in spots]
        results = pool.map(lambda runner, cell: checker(runner, probed).check(cell), cells)
        for cell, result in zip(cells, results, strict=True):
            on_screen(cell.device)
            screens.add(cell.device.id)
            if probed:
                skipped.append(result.why_not)
            yield result.findings

    found = Search(space, look).run()
    not_checked = [
        NotChecked(check, why, all(check in reasons for reasons in skipped))
        for check, why in ChainMap(*skipped).items()
    ]
    return Swept(scene, space, found, len(screens), not_checked)
