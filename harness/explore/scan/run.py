"""A whole scan: survey the game, crawl it, and check each new screen on the devices."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import msgspec

from harness.checks.cell import CellChecker
from harness.checks.options import Options
from harness.declare.scene_spec import Cell, SceneSpec
from harness.devices import Device
from harness.explore.runner_pool import RunnerPool
from harness.explore.scan.covered import Cover, coverage
from harness.explore.scan.crashes import Crash, crashes_of, unrepeated
from harness.explore.scan.crawl import Crawl, Visited
from harness.explore.scan.drafts.bench import Bench, home_screen
from harness.explore.scan.drafts.draft import SceneDraft
from harness.explore.scan.drafts.naming import scene_name
from harness.explore.scan.remarks import with_remarks
from harness.explore.scan.screen.source_hints import read_hints
from harness.explore.scan.survey.run import Request, Survey, sized_up, survey
from harness.explore.scan.survey.sizing import FIXED
from harness.project.project import Project
from harness.results import output
from harness.results.cell import CellResult
from harness.runner import Runner
from harness.support.errors import legible
from harness.support.folders import DEVICES, has_scenes


class Limits(NamedTuple):
    """Where a crawl stops."""

    screens: int
    seconds: float


class Scanned(NamedTuple):
    """All that a scan found."""

    found: Survey
    crawl: Crawl
    covers: dict[Visited, Cover]
    """The screens that the project had scenes for. They are not checked."""
    crashes: list[Crash]
    scenes: list[SceneDraft]
    """Those that are new, for the scene file."""
    cells: list[CellResult]


class Listener(NamedTuple):
    """Who is told of a scan as it goes. `checked` may be called from any thread."""

    doing: Callable[[str], None]
    surveyed: Callable[[Survey], None]
    visited: Callable[[Visited], None]
    checked: Callable[[CellResult], None]


def scan_game(
    bench: Bench,
    request: Request,
    here: Path,
    devices: Sequence[Device],
    limits: Limits,
    folder: Path,
    tell: Listener,
) -> Scanned:
    """Scan the game of `request`. The pictures of its checks go in the results `folder`."""
    deadline = time.monotonic() + limits.seconds
    existing = project_scenes(bench.root)
    taken = [scene.id for scene in existing]
    found, crawl = _begin(bench, request, here, taken, deadline, tell)
    first = crawl.screens[0]
    tell.surveyed(found)
    tell.visited(first)
    with closing(RunnerPool(bench)) as pool:

        def check(scenes: Sequence[SceneDraft]) -> Iterator[list[CellResult]]:
            specs = [bench.declare(found.game, scene) for scene in scenes]
            return pool.map(lambda r, spec: _check(r, spec, devices, folder, tell), specs)

        early = [] if existing else [first.scene]  # So that the first findings come at once.
        checking = check(early)
        tell.doing("exploring")
        for screen in crawl.explore(pool, limits.screens, taken):
            tell.visited(screen)
        covers = coverage(pool, existing, home_screen(found.game, crawl.pointer), crawl.screens)
        crashes = crashes_of(crawl.screens, covers, taken)
        scenes = [with_remarks(s, crashes) for s in crawl.screens if s not in covers]
        scenes += [crash.scene for crash in crashes if crash.scene]
        cells = [cell for own in (*checking, *check(scenes[len(early) :])) for cell in own]
    cells += unrepeated(crashes, cells, home_screen(found.game))
    return Scanned(found, crawl, covers, crashes, scenes, cells)


def project_scenes(root: Path) -> list[SceneSpec]:
    """The scenes that the project at `root` has. There are none if it is no project yet."""
    if not (has_scenes(root) and (root / DEVICES).exists()):
        return []
    with closing(Project(root)) as project:
        return list(project.scenes.values())


def _begin(
    bench: Bench,
    request: Request,
    here: Path,
    taken: Sequence[str],
    deadline: float,
    tell: Listener,
) -> tuple[Survey, Crawl]:
    """Size the game up, and examine its first screen."""
    tell.doing("working out its size and policy")
    found = survey(bench, request, here)
    hints, id = read_hints(found.folder), scene_name([found.name, "title", "start"], taken)
    tell.doing("tapping its first screen")
    crawl = Crawl(bench, found.game, hints, deadline)
    steps = crawl.begin(id, found.opening).scene.steps
    if steps != found.opening and found.why != FIXED:  # A splash says little of how a menu scales.
        found = sized_up(bench, found._replace(opening=steps), request)
        if found.game != crawl.game:
            crawl = Crawl(bench, found.game, hints, deadline)
            crawl.begin(id, steps)
    return found, crawl


def _check(
    runner: Runner, scene: SceneSpec, devices: Sequence[Device], folder: Path, tell: Listener
) -> list[CellResult]:
    """Every check that needs no baseline, on each device."""
    checker, cells = CellChecker(runner, None, Options(gallery=True)), []
    (folder / output.PICTURES).mkdir(exist_ok=True)
    for device in (held for one in devices for held in scene.held(one)):
        result = checker.check(Cell(scene, device))
        for name, data in checker.pictures.take_new().items():
            (folder / name).write_bytes(data)
        cells.append(msgspec.convert(legible(msgspec.to_builtins(result)), CellResult))
        tell.checked(cells[-1])
    return cells
