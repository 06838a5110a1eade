"""A scene on a device, running in a child process."""

from __future__ import annotations

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from harness.declare.scene_spec import SceneSpec
from harness.declare.steps import Step
from harness.devices import Device
from harness.protocol.messages import (
    FRAME_FILE,
    GUESSED,
    Activated,
    Branch,
    Command,
    Do,
    Dump,
    Feed,
    Input,
    Observation,
    Shown,
    Start,
)
from harness.protocol.trials import Trial, TrialResult
from harness.runner.process_stack import Answer, Stopped
from harness.runner.runner import Runner

if TYPE_CHECKING:
    from harness.imaging.grid import Pixels

P = ParamSpec("P")
T = TypeVar("T")


def _as_presented(method: Callable[Concatenate[Game, P], T]) -> Callable[Concatenate[Game, P], T]:
    """Replay a game whose picture had to be guessed, this time copying each frame that it flips."""

    @wraps(method)
    def retrying(game: Game, /, *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return method(game, *args, **kwargs)
        except Stopped as stop:
            if stop.cause != GUESSED:
                raise
        game._runner.keeping.add(game.scene.id)
        game._runner.running = None
        return method(game, *args, **kwargs)

    return retrying


class Game:
    """A runner plays one game at a time. One that has been displaced replays when next used."""

    @_as_presented
    def __init__(
        self,
        runner: Runner,
        scene: SceneSpec,
        device: Device,
        *,
        cold: bool = False,
        steady: bool = False,
        withheld: int | None = None,
    ) -> None:
        """Launch `scene` and take its steps. `Runner.start` and `Start` explain the options."""
        self.scene, self.device, self._runner = scene, device, runner
        self._launch = Start(scene, device, steady, withheld), cold
        self._steps: tuple[Step, ...] = ()
        self.view = runner.start(*self._launch)
        runner.running = self

    @property
    def names_taps(self) -> bool:
        """Whether the game's own handler says what a tap activated, as a Scene's does."""
        return not self.scene.is_program

    @property
    def can_repaint(self) -> bool:
        """Whether `repainted` means something: a Scene is not asked to paint a frame again."""
        return self.scene.is_program

    @_as_presented
    def do(self, *steps: Step) -> None:
        self.view = self._ask(Do(steps))
        self._steps += steps

    def feed(self, *inputs: Input, device: Device | None = None) -> None:
        """Run one frame on live input, which a replay does not repeat."""
        self.view = self._ask(Feed(inputs, device))

    @property
    def output(self) -> str:
        """What the game has printed."""
        self._resume()
        return self._runner.host.output()

    def frame(self) -> Pixels:
        """The device's frame. Its top byte is not colour, but shows what was never painted."""
        self._ask(Dump(repainted=False))
        return self._dumped()

    @_as_presented
    def repainted(self) -> Pixels | None:
        """The next frame, with whatever it did not paint afresh marked as never painted."""
        return self._dumped() if self._aside(Dump(repainted=True)).quit is None else None

    @_as_presented
    def attempt(self, trial: Trial) -> TrialResult:
        self._resume()
        host, watched = self._runner.host, self.scene.is_program
        printed = host.output_size() if watched else 0
        _, notes, status = self._aside(trial)
        if status or (status is not None and not watched):
            raise Stopped("crashed", f"exited with status {status}", host.output())
        frames = [note for note in notes if isinstance(note, Shown)]
        return TrialResult(
            names=tuple(note.name for note in notes if isinstance(note, Activated)),
            digests=tuple(frame.digest for frame in frames),
            pictures=tuple(frame.picture for frame in frames if frame.picture),
            output=host.output(printed) if watched else "",
            quit=status is not None,
        )

    def _aside(self, command: Command) -> Answer:
        """Perform `command` and lose its effects: in a forked copy, or else by a later replay."""
        self._resume()
        runner, timeout = self._runner, self.scene.settings.timeout
        if self.scene.settings.fork and self.view.forkable:
            return runner.host.exchange(Branch(command, stay=False), timeout, ends=True)
        runner.running = None
        return runner.host.exchange(command, timeout)

    def _ask(self, command: Command) -> Observation:
        self._resume()
        view: Observation = self._runner.host.ask(command, self.scene.settings.timeout)
        return view

    def _resume(self) -> None:
        runner = self._runner
        if runner.running is not self or not runner.host.labels:
            runner.start(*self._launch)
            runner.running = self
            if self._steps:
                self._ask(Do(self._steps))

    def _dumped(self) -> Pixels:
        import numpy as np

        width, height = self.view.screen.size
        pixels = np.fromfile(self._runner.folder / FRAME_FILE, np.uint32, width * height)
        return pixels.reshape(height, width)
