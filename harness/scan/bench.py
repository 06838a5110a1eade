"""Running and checking a draft on screens of the scan's own choosing."""

from pathlib import Path

import msgspec

from harness import output
from harness.check import Checker, Options
from harness.declared import Cell, Declared
from harness.declaring import declare
from harness.devices import Device, Pointer
from harness.errors import legible
from harness.results import CellResult
from harness.running import Game, Runner
from harness.scan import spy
from harness.scan.draft import Draft
from harness.scene import Targets
from harness.settings import read_settings
from harness.viewport import Size

DESKTOP = (1720, 1080)
"""No game asks for a window of just this size, so one that has it has followed the screen."""


def screen_of(size: Size, pointer: Pointer = "mouse") -> Device:
    return Device(id="x".join(map(str, size)), size=size, pointer=pointer, kind="plain")


class Bench:
    def __init__(self, runner: Runner, results: Path) -> None:
        """The pictures of each check go in the folder `results`."""
        self._runner, self._results = runner, results
        self._settings = read_settings(runner.root)
        self._checker = Checker(runner, None, Options(gallery=True))
        self._latest: tuple[Draft, Declared] | None = None

    def declare(self, draft: Draft) -> Declared:
        """The same object for the same draft, so that the checker keeps what it has learnt."""
        if self._latest is None or self._latest[0] is not draft:
            self._latest = draft, self._declared(draft)
        return self._latest[1]

    def play(self, draft: Draft, device: Device) -> Game:
        return Game(self._runner, self._declared(draft), device)

    def spy_on(self, draft: Draft, device: Device, hints: Targets) -> Game:
        """The game's targets are the spy's `hints`. Nothing is judged on such a run."""
        return Game(self._runner, self._declared(draft, setup=spy.install, targets=hints), device)

    def check(self, draft: Draft, device: Device) -> CellResult:
        """Every check that needs no baseline."""
        result = self._checker.check(Cell(self.declare(draft), device))
        (self._results / output.PICTURES).mkdir(exist_ok=True)
        for name, data in self._checker.album.take_new().items():
            (self._results / name).write_bytes(data)
        return msgspec.convert(legible(msgspec.to_builtins(result)), CellResult)

    def _declared(self, draft: Draft, **changes: object) -> Declared:
        program = draft.program(**changes)
        return declare(self._runner.root, draft.id, "", draft.id, program, self._settings)
