"""Running and checking a draft on screens of the scan's own choosing."""

from collections.abc import Callable
from pathlib import Path

import msgspec

from harness.checks.cell import CellChecker
from harness.checks.options import Options
from harness.declare.scene_spec import Cell, SceneSpec
from harness.declare.settings import read_settings
from harness.declare.validation import declare
from harness.devices import Device, Pointer
from harness.explore.scan import spy
from harness.explore.scan.draft import Draft
from harness.results import output
from harness.results.cell import CellResult
from harness.runner import Game, Runner
from harness.support.errors import legible
from harness.viewport import Size

DESKTOP = (1720, 1080)
"""No game asks for a window of just this size, so one that has it has followed the screen."""


def screen_of(size: Size, pointer: Pointer = "mouse") -> Device:
    """A plain device of `size` pixels."""
    return Device(id="x".join(map(str, size)), size=size, pointer=pointer, kind="plain")


class Bench:
    """Plays and checks drafts with one runner."""

    def __init__(self, runner: Runner, results: Path) -> None:
        """The pictures of each check go in the folder `results`."""
        self._runner, self._results = runner, results
        self._settings = read_settings(runner.root)
        self._checker = CellChecker(runner, None, Options(gallery=True))
        self._latest: tuple[Draft, SceneSpec] | None = None

    def declare(self, draft: Draft) -> SceneSpec:
        """The same object for the same draft, so that the checker keeps what it has learnt."""
        if self._latest is None or self._latest[0] is not draft:
            self._latest = draft, self._scene_spec(draft)
        return self._latest[1]

    def play(self, draft: Draft, device: Device) -> Game:
        return Game(self._runner, self._scene_spec(draft), device)

    def spy_on(self, draft: Draft, device: Device, hints: Callable[[], list[spy.Hint]]) -> Game:
        """Play with the spy installed. The game's `view.inspected` is what `hints` returns."""
        scene = self._scene_spec(draft, setup=spy.install)
        return Game(self._runner, scene, device, inspect=hints)

    def check(self, draft: Draft, device: Device) -> CellResult:
        """Every check that needs no baseline."""
        result = self._checker.check(Cell(self.declare(draft), device))
        (self._results / output.PICTURES).mkdir(exist_ok=True)
        for name, data in self._checker.pictures.take_new().items():
            (self._results / name).write_bytes(data)
        return msgspec.convert(legible(msgspec.to_builtins(result)), CellResult)

    def _scene_spec(self, draft: Draft, **changes: object) -> SceneSpec:
        program = draft.program(**changes)
        return declare(self._runner.root, draft.id, "", draft.id, program, self._settings)
