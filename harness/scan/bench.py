"""Running a draft on screens of the scan's own choosing."""

from pathlib import Path

from harness.declared import Declared
from harness.declaring import declare
from harness.devices import Device, Pointer
from harness.running import Game, Runner
from harness.scan import spy
from harness.scan.draft import Draft
from harness.settings import Settings
from harness.viewport import Size

DESKTOP = (1720, 1080)
"""No game asks for a window of just this size, so one that has it has followed the screen."""


def screen_of(size: Size, pointer: Pointer = "mouse") -> Device:
    return Device(id="x".join(map(str, size)), size=size, pointer=pointer)


class Bench:
    def __init__(self, root: Path, runner: Runner, settings: Settings) -> None:
        self.root, self.runner, self._settings = root, runner, settings

    def declare(self, draft: Draft, **changes: object) -> Declared:
        return declare(self.root, draft.id, "", draft.id, draft.program(**changes), self._settings)

    def play(self, draft: Draft, device: Device) -> Game:
        return Game(self.runner, self.declare(draft), device)

    def spy_on(self, draft: Draft, device: Device) -> Game:
        """The game's targets are what the spy has seen. Nothing is judged on such a run."""
        return Game(self.runner, self.declare(draft, setup=spy.install, targets=spy.seen), device)
