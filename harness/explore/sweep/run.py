"""Sweeping one scene over a range of screens, with the checks that need no baseline."""

from collections import ChainMap
from collections.abc import Callable
from typing import NamedTuple

from harness.checks.cell import CellChecker
from harness.checks.options import Options
from harness.declare.scene_spec import Cell, SceneSpec
from harness.devices import Device
from harness.explore.sweep.search import Found, Search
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
    found: list[Found]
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
    runner: Runner, scene: SceneSpec, space: Space, on_screen: Callable[[Device], None]
) -> Swept:
    """Search `space` for screens that break `scene`. `on_screen` is told of each that is tried."""
    # A checker remembers one scene's references, so each version of the scene has its own.
    versions = {True: scene, False: scene._replace(takes_taps=False)}
    options = Options(pictures=False)
    checkers = {probed: CellChecker(runner, None, options) for probed in versions}
    screens: set[str] = set()
    skipped: list[dict[str, str]] = []

    def look(spot: Spot, probed: bool) -> list[Finding]:
        device = space.device(spot)
        on_screen(device)
        screens.add(device.id)
        result = checkers[probed].check(Cell(versions[probed], device))
        if probed:
            skipped.append(result.why_not)
        return result.findings

    found = Search(space, look).run()
    not_checked = [
        NotChecked(check, why, all(check in reasons for reasons in skipped))
        for check, why in ChainMap(*skipped).items()
    ]
    return Swept(scene, space, found, len(screens), not_checked)
