"""A whole scan: survey the game, crawl it, and check each new screen on the devices."""

from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Protocol

import msgspec
from msgspec.structs import replace

from harness.checks.cell import CellChecker
from harness.checks.options import Options
from harness.declare.scene_spec import Cell, SceneSpec
from harness.explore.runner_pool import RunnerPool
from harness.explore.scan.check_queue import CheckQueue
from harness.explore.scan.covered import Cover, cover_of, show_scenes
from harness.explore.scan.crashes import Crash, crashes_on, unrepeated
from harness.explore.scan.crawl import Crawl
from harness.explore.scan.drafts.bench import Bench, home_screen
from harness.explore.scan.drafts.draft import SceneDraft
from harness.explore.scan.exits import WAITING
from harness.explore.scan.hidden_buttons import with_hidden_buttons
from harness.explore.scan.survey import spy
from harness.explore.scan.survey.devices import ChosenDevices, suited_devices
from harness.explore.scan.survey.run import Request, Survey, sized_up, survey
from harness.explore.scan.survey.sizing import FIXED, still_fits
from harness.explore.scan.visit import Visited
from harness.project.project import Project
from harness.protocol.experiments import SourceLine
from harness.report.words import some
from harness.results import output
from harness.results.cell import CellResult
from harness.results.findings import MOUSE_ONLY, RUN, STEPS, TAPS, Finding
from harness.runner import OutOfTime, Runner, Stopped
from harness.support.errors import legible
from harness.support.folders import DEVICES, has_scenes


class Listener(Protocol):
    """Whoever is told of a scan as it goes. `checked` may be called from any thread."""

    def doing(self, what: str) -> None: ...
    def surveyed(self, scan: "Scan") -> None: ...
    def visited(self, screen: Visited) -> None: ...
    def checked(self, cell: CellResult) -> None: ...


class Scan:
    """One scan of a game. Making it starts the game and visits its first screen; then call `run`.

    It raises Stopped or OutOfTime if it does not get as far as that screen.
    """

    def __init__(
        self,
        bench: Bench,
        request: Request,
        here: Path,
        devices: ChosenDevices | None,
        listener: Listener,
    ) -> None:
        self._bench, self._listener = bench, listener
        self._existing = project_scenes(bench.root)
        options = Options(gallery=True, all_new=True)
        self._checker_of = cache(lambda runner: CellChecker(runner, None, options))
        """Each runner keeps one, which remembers the steps that it has seen to work."""
        self._taken = [scene.id for scene in self._existing]
        listener.doing("working out its size and policy")
        self.found = survey(bench, request, here)
        listener.doing("tapping its first screen")
        self.crawl = self._begin(request)
        self.devices = devices or suited_devices(self.found, here)
        self.covers: dict[Visited, Cover] = {}
        """The screens that the project had scenes for. They are not checked."""
        self.crashes: list[Crash] = []
        self.scenes: list[SceneDraft] = []
        """Those that are new, for the scene file."""
        self.cells: list[CellResult] = []
        self.unchecked: list[str] = []
        """The ids of scenes that time ran out for before they had been on every device."""
        self.lines_run: set[SourceLine] | None = None
        """The lines of the game that were seen to run. None if time ran out first."""

    def run(self, most_screens: int, folder: Path) -> None:
        """Crawl on, and check each screen as it is found. Pictures go in the results `folder`."""
        crawl, home = self.crawl, home_screen(self.found.game.fit)
        self._listener.surveyed(self)
        (folder / output.PICTURES).mkdir(exist_ok=True)
        with closing(RunnerPool(self._bench)) as pool:
            shown, checks = [], CheckQueue(pool, self._bench)
            with suppress(OutOfTime):
                shown = show_scenes(pool, self._existing, home)
            first = crawl.screens[0]
            pictured = [] if cover_of(first, shown) else self._check_picture(first, folder)
            for screen in chain(crawl.screens[:1], crawl.explore(pool, most_screens)):
                self._listener.visited(screen)
                if cover := cover_of(screen, shown):
                    self.covers[screen] = cover
                crashes = list(crashes_on(screen, bool(cover), self.crashes, self._taken))
                is_only_a_way = screen.is_blank and screen is not first and not crashes
                scenes = [_with_remarks(screen, crashes)] * (not (cover or is_only_a_way))
                scenes += [crash.scene for crash in crashes if crash.scene]
                self.crashes += crashes
                self.scenes += scenes
                checks.add(partial(self._check, screen, folder, draft=one) for one in scenes)
            cells = self._repeatable(checks.results())
            every = [*self._existing, *(self._bench.declare(crawl.game, s) for s in self.scenes)]
            found = {one.scene.id: one.known_buttons for one in crawl.screens}
            cells = with_hidden_buttons(pool, every, found, self.devices.devices, cells)
            done = {cell.id for cell in cells}
            self.cells = [*map(_legible, cells), *(one for one in pictured if one.id not in done)]
            with suppress(OutOfTime):
                passed = {one.scene.parent.id for one in crawl.screens if one.scene.parent}
                ends = [one for one in crawl.screens if one.scene.id not in passed]
                on_routes = pool.map(self._lines_on_the_way_to, ends)
                self.lines_run = set().union(*on_routes, *(one.code for one in crawl.screens))
        self.cells += unrepeated(self.crashes, self.cells, home)

    def _repeatable(self, cells: list[CellResult]) -> list[CellResult]:
        """`cells`, less each screen whose route fails on some device with no fault to blame.

        The route is the scan's own guess. How a game plays out may depend on its screen.
        """
        by_place = {(cell.scene, cell.device): cell for cell in cells}
        screens = {screen.scene.id: screen for screen in self.crawl.screens}
        touched = {one.id for one in self.devices.devices if one.pointer == "touch"}
        for cell in cells:
            if not ((screen := screens.get(cell.scene)) and screen.by):
                continue
            way = (by_place.get((one.id, cell.device)) for one in screen.scene.lineage()[:-1])
            new_pointer = cell.device in touched and screen.pointer != "touch"
            waits = screen.by.move.name == WAITING.name
            source = screens[screen.scene.lineage()[-2].id]
            must_act = new_pointer or len({one.digest for one in source.samples}) == 1
            if _fails_for_no_fault(cell, list(filter(None, way)), must_act, waits):
                gone = self.crawl.drop(screen, Stopped("step-failed", f"not on {cell.device}"))
                self.crashes = [crash for crash in self.crashes if crash.screen not in gone]
                self.scenes = [
                    scene
                    for scene in self.scenes
                    if all(one.id != cell.scene for one in scene.lineage())
                ]
        kept = {scene.id for scene in self.scenes}
        self.unchecked = [id for id in self.unchecked if id in kept]
        # Where the input of a crash does nothing instead, there is no fault to show.
        of_crashes = {crash.scene.id for crash in self.crashes if crash.scene}
        idle = {c.id for c in cells if c.scene in of_crashes and any(map(_is_idle, c.findings))}
        return [cell for cell in cells if cell.scene in kept and cell.id not in idle]

    def _begin(self, request: Request) -> Crawl:
        """Visit the first screen. A splash says little of how that scales, so it is sized again."""

        def begin(found: Survey) -> Crawl:
            crawl = Crawl(self._bench, found.game, self._taken)
            crawl.begin(found.name, found.opening)
            self.found = found
            return crawl

        crawl = begin(self.found)
        if (first := crawl.screens[0]).follows_splash and self.found.why != FIXED:
            with suppress(OutOfTime):
                if still_fits(self._bench, crawl.game, first.scene, first.picture):
                    return crawl
                opened = self.found._replace(opening=first.scene.steps)
                if (found := sized_up(self._bench, opened, request)).game != crawl.game:
                    self._taken.pop()
                    return begin(found)
        return crawl

    def _check_picture(self, screen: Visited, folder: Path) -> list[CellResult]:
        """The quick checks of `screen`, which need no taps. So the first failure shows early.

        These cells stand in for any that time runs out for.
        """
        draft = screen.scene._replace(targets=(), all_targets=False)
        checker = CellChecker(self._bench.runner, None, Options(gallery=True, only=("pictures",)))
        late = dict.fromkeys(("probes", "layout"), "time ran out")
        cells, _ = self._cells(checker, draft, folder)
        return [replace(cell, not_checked=[*late], why_not=late) for cell in cells]

    def _check(
        self, screen: Visited, folder: Path, runner: Runner, draft: SceneDraft
    ) -> list[CellResult]:
        """Make every check that needs no baseline, on each device. `draft` came of `screen`."""
        checker = self._checker_of(runner)
        checker.shared.buttons[screen.scene.id] = screen.known_buttons
        cells, is_whole = self._cells(checker, draft, folder)
        self.unchecked += [draft.id] * (not is_whole)
        return cells

    def _cells(
        self, checker: CellChecker, draft: SceneDraft, folder: Path
    ) -> tuple[list[CellResult], bool]:
        """The results of `checker` on each device, and whether there was time for them all."""
        scene, cells = self._bench.declare(self.found.game, draft), []
        with suppress(OutOfTime):
            for device in (held for one in self.devices.devices for held in scene.held(one)):
                result = checker.check(Cell(scene, device))
                for name, data in checker.pictures.take_new().items():
                    (folder / name).write_bytes(data)
                cells.append(_legible(result))
                self._listener.checked(cells[-1])
            return cells, True
        return cells, False

    def _lines_on_the_way_to(self, runner: Runner, screen: Visited) -> set[SourceLine]:
        """The lines that run from the launch until `screen` shows."""
        game, scene = self.found.game, screen.scene._replace(targets=())
        home = home_screen(scene.fit_in(game), screen.pointer)
        with suppress(Stopped):
            played = self._bench.play(game, scene, home, runner, spy.lines, setup=spy.trace_lines)
            return set(played.view.inspected)
        return set()


def _fails_for_no_fault(
    cell: CellResult, way: Sequence[CellResult], must_act: bool, waits: bool
) -> bool:
    """Whether a step of `cell` failed, and no fault of the game's explains that.

    One would be an error in the taps or the steps of the cells on the `way`, or input that does
    nothing though it `must_act`: only the pointer is new, or its screen stands still. No fault of
    a tap explains a step that only `waits`.
    """
    own = [one for one in cell.findings if one.code in STEPS]
    if not own or (must_act and any(map(_is_idle, own))):
        return False
    errors = {one.code for each in way for one in each.findings if one.severity == "error"}
    of_taps = () if waits else (*TAPS, MOUSE_ONLY, "target-missing", "target-offscreen")
    return errors.isdisjoint((*STEPS, *RUN, *of_taps))


def _is_idle(finding: Finding) -> bool:
    return finding.code in STEPS and finding.step is not None


def _legible(result: CellResult) -> CellResult:
    return msgspec.convert(legible(msgspec.to_builtins(result)), CellResult)


def project_scenes(root: Path) -> list[SceneSpec]:
    """The scenes that the project at `root` has. There are none if it is no project yet."""
    if not (has_scenes(root) and (root / DEVICES).exists()):
        return []
    with closing(Project(root)) as project:
        return list(project.scenes.values())


def _with_remarks(screen: Visited, crashes: Sequence[Crash]) -> SceneDraft:
    """The screen's scene, with what a reader should know that its targets do not say."""
    remarks = [
        f'"{crash.move.name}" crashed when it was scanned: {crash.stop.cause}'
        for crash in crashes
        if crash.scene is None
    ]
    if screen.buttons.cut_short:
        remarks.append("The scan ran out of time here, so there may be more buttons.")
    if dead := some(f'"{target.name}"' for target in screen.buttons.dead):
        remarks.append(f"No tap did anything on {dead}.")
    return screen.scene._replace(remarks=tuple(remarks))
