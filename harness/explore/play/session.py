"""The game that `harness play` shows: it changes device, reloads, and outlives crashes."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from harness.checks.allowances import apply_allowances
from harness.checks.cell_run import check_rules
from harness.declare.scene_spec import Cell, SceneSpec
from harness.devices import find_device, read_devices
from harness.imaging.grid import Pixels
from harness.project.project import Project
from harness.protocol.inputs import Input
from harness.report.words import printable
from harness.results.findings import Finding
from harness.runner import Game, Stopped
from harness.support.errors import UsageError
from harness.support.folders import DEVICES
from harness.viewport import Size


class Session:
    """Runs one scene of the project at `root`, on one of its devices at a time."""

    def __init__(self, root: Path, scene_id: str, first_device: str | None) -> None:
        devices = read_devices(root / DEVICES)
        first = None if first_device is None else find_device(first_device, devices, "--device")
        if first:
            devices[first.id] = first
        if not devices:
            raise UsageError(f"{root / DEVICES} names no device; add one, or give --device")
        self._project, self.scene = _open(root, scene_id)
        self._ring = [held for device in devices.values() for held in self.scene.held(device)]
        self._at = [device.id for device in self._ring].index(first.id) if first else 0
        self.device = self._ring[self._at]
        """The screen as it is now, after any resizing."""
        self.game: Game | None = None
        self.frame: Pixels | None = None
        self.trouble = ""
        """Why there is no game."""
        self._printed = 0
        self._start()

    def change_device(self, by: int) -> None:
        """Move `by` devices along, and restart: no game can follow a new pointer or scale."""
        self._at = (self._at + by) % len(self._ring)
        self._start()

    def reload(self) -> None:
        """Start afresh from the project's files as they are now."""
        old = self._project
        try:
            self._project, self.scene = _open(old.root, self.scene.id)
        except UsageError as error:
            self.game, self.trouble = None, "Cannot load the scene: see the terminal"
            print(printable(str(error)), flush=True)
        else:
            old.close()
            self._start()

    def close(self) -> None:
        self._project.close()

    def rotate(self) -> None:
        self.device = self.device.turned()

    def resize(self, size: Size) -> None:
        self.device = self._ring[self._at].window(size)

    def advance(self, inputs: Sequence[Input]) -> None:
        """Run one frame on `inputs`, and print the names that they activate."""
        if game := self.game:
            with self._surviving():
                before = game.view
                game.feed(*inputs, device=None if self.device == before.device else self.device)
                if game.view.digest != before.digest or game.view.device != before.device:
                    self.frame = game.frame()
                for name in game.view.activated[len(before.activated) :]:
                    print(f"activated {printable(name)}", flush=True)

    def findings(self) -> list[Finding]:
        """What the layout rules make of this frame, errors first."""
        if self.game is None:
            return []
        cell = Cell(self.scene, self.game.view.device)
        found = apply_allowances(cell, check_rules(self.game)[0]).findings
        return sorted(found, key=lambda finding: finding.severity)

    def _start(self) -> None:
        self.device, self.frame, self._printed = self._ring[self._at], None, 0
        with self._surviving():
            self.game = Game(self._project.runner, self.scene, self.device, cold=True)
            self.device, self.frame = self.game.view.device, self.game.frame()

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """Pass on what the game prints, which includes its traceback if it stops."""
        try:
            yield
        except Stopped as stop:
            self.game, self.trouble = None, f"Stopped: {stop.cause}"
        runner = self._project.runner
        if (size := runner.output_size()) > self._printed:
            print(printable(runner.output(self._printed)), end="", flush=True)
        self._printed = size
        if self.game is None:
            print(printable(self.trouble), flush=True)


def _open(root: Path, scene_id: str) -> tuple[Project, SceneSpec]:
    project = Project(root)
    try:
        return project, project.scene(scene_id)
    except BaseException:
        project.close()
        raise
