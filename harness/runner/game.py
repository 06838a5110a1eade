"""A scene on a device, running in a child process."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from harness.declare.scene_spec import SceneSpec
from harness.declare.steps import Step
from harness.devices import Device
from harness.protocol.conditions import Conditions
from harness.protocol.deeds import Deed
from harness.protocol.drawn import Drawn
from harness.protocol.experiments import (
    DoubtfulQuit,
    Experiment,
    Sample,
    SawScreen,
    Trace,
)
from harness.protocol.inputs import Input
from harness.protocol.messages import (
    FRAME_FILE,
    GUESSED,
    Activated,
    Command,
    Do,
    Dump,
    Feed,
    ListDrawn,
    Missing,
    Observation,
    ReadPixels,
    Start,
)
from harness.runner.process_stack import Exchange, Stopped
from harness.runner.runner import Runner
from harness.targets import PlacedTarget

if TYPE_CHECKING:
    from harness.imaging.grid import Pixels

T = TypeVar("T")


class Game:
    """A running game to step, tap and look at. Its methods raise `Stopped` if it crashes or hangs.

    A runner plays one game at a time. One that has been displaced replays when next used.
    """

    def __init__(
        self,
        runner: Runner,
        scene: SceneSpec,
        device: Device,
        *,
        cold: bool = False,
        steady: bool = False,
        withheld: int | None = None,
        inspect: Callable[[], object] | None = None,
        filmed: bool = False,
        stops_before: int | None = None,
        take: int | None = None,
    ) -> None:
        """Launch `scene` and take its steps. `Runner.start` and `Start` explain the options."""
        self.scene, self.device, self._runner = scene, device, runner
        start = Start(scene, device, steady, withheld, inspect=inspect, filmed=filmed)
        self._launch = start._replace(stops_before=stops_before), cold, take
        self._takes_shortcuts = take is not None
        self._steps: tuple[Step, ...] = ()
        self._drawn: tuple[Observation, Drawn] | None = None
        self.view: Observation = self._as_presented(lambda: runner.start(self, *self._launch))
        """The game as it was after the last step."""

    @property
    def names_taps(self) -> bool:
        """Whether the game's own handler says what a tap activated, as a Scene's does."""
        return not self.scene.is_program

    @property
    def can_repaint(self) -> bool:
        """Whether `repainted` means something: a Scene is not asked to paint a frame again."""
        return self.scene.is_program

    def do(self, *steps: Step) -> None:
        """Take more steps."""
        self.view = self._as_presented(lambda: self._play(Do(steps)))
        self._steps += steps

    def feed(self, *inputs: Input, device: Device | None = None) -> None:
        """Run one frame on live input, which a replay does not repeat."""
        self.view = self._play(Feed(inputs, device))

    @property
    def output(self) -> str:
        """What the game has printed."""
        self._resume()
        return self._runner.output()

    def frame(self) -> Pixels:
        """The device's frame. Its top byte is not colour, but shows what was never painted."""
        self._ask(Dump(repainted=False))
        return self._dumped()

    def drawn(self) -> Drawn:
        """The whole list of what the frame shows."""
        if self._drawn is None or self._drawn[0] is not self.view:
            self._drawn = self.view, self._list(text_only=False)
        return self._drawn[1]

    def set_targets(self, targets: list[PlacedTarget], missing: list[Missing]) -> None:
        """Give the present frame targets that the harness has found for it."""
        drawn, self.view = self.drawn(), self.view._replace(targets=targets, missing=missing)
        self._drawn = self.view, drawn

    def drawn_text(self) -> Drawn:
        """That list less its images and shapes. It costs nothing in a scene with targets."""
        return self.view.listed_text or self._list(text_only=True)

    def drawn_later(self, frames: Sequence[int]) -> list[Drawn]:
        """The text that is drawn after each count of `frames`. The game is left as it was.

        The list is shorter if the game quits, crashes or hangs meanwhile.
        """
        listing = Experiment((), follow=max(frames), lists_text_at=tuple(sorted(frames)))
        if self._takes_shortcuts and self.scene.is_program:
            listing = listing._replace(paints="nothing", skips_standstill=True)
        else:
            listing = listing._replace(paints="all")
        try:
            notes: Sequence[object] = self.attempt(listing).samples
        except Stopped as stop:
            notes = stop.notes
        return [note.drawn for note in notes if isinstance(note, Sample) and note.drawn]

    def repainted(self) -> Pixels | None:
        """The next frame, with whatever it did not paint afresh marked as never painted."""
        answer = self._as_presented(lambda: self._aside(Dump(repainted=True)))
        return self._dumped() if answer.quit is None else None

    def attempt(self, experiment: Experiment) -> Trace:
        """Carry out `experiment`, and leave the game as it was.

        If the game could tell that frames went unpainted, it is made again with more painted.
        """
        try:
            trace = self._as_presented(lambda: self._attempt(experiment))
        except Stopped as stop:
            if stop.code != "crashed" or not experiment.skips_pixels:
                raise
            # This raises too, unless the skipping was to blame.
            return self.attempt(experiment._replace(paints="all"))
        if trace is None:
            is_unpainted = experiment.paints == "nothing"
            return self.attempt(experiment._replace(paints="samples" if is_unpainted else "all"))
        return trace._replace(painted=experiment.paints != "nothing")

    def _as_presented(self, action: Callable[[], T]) -> T:
        """Do `action`. If a picture had to be guessed, replay with each flipped frame copied."""
        try:
            return action()
        except Stopped as stop:
            if stop.cause != GUESSED:
                raise
        self._runner.keep_presented(self.scene)
        return action()

    def _list(self, text_only: bool) -> Drawn:
        drawn: Drawn = self._as_presented(lambda: self._ask(ListDrawn(text_only)))
        return drawn

    def _attempt(self, experiment: Experiment) -> Trace | None:
        self._resume()
        runner, prints = self._runner, not experiment.freezes_time
        printed = runner.output_size() if prints else 0
        _, notes, status = self._aside(experiment)
        if any(isinstance(note, ReadPixels) for note in notes):
            return None
        if status or (status is not None and self.names_taps):
            raise Stopped("crashed", f"exited with status {status}", runner.output())
        trace = _trace(notes, runner.output(printed) if prints else "", quit=status is not None)
        if any(isinstance(note, DoubtfulQuit) for note in notes):
            untraced = experiment._replace(traces_code=False, tracks_place=False)
            self._attempt(untraced._replace(watches_errors=True))  # It raises if that was a crash.
        return trace

    def _aside(self, command: Command) -> Exchange:
        """Perform `command` and lose its effects: in a forked copy, or else by a later replay."""
        self._resume()
        settings = self.scene.settings
        fork = settings.fork and self.view.forkable
        return self._runner.ask_aside(command, settings.timeout, fork)

    def _ask(self, command: Command) -> Any:
        self._resume()
        return self._runner.ask(command, self.scene.settings.timeout)

    def _play(self, command: Command) -> Any:
        self._resume()
        return self._runner.play(command, self.scene.settings.timeout)

    def _resume(self) -> None:
        if not self._runner.is_running(self):
            self._runner.start(self, *self._launch)
            if self._steps:
                self._play(Do(self._steps))

    def _dumped(self) -> Pixels:
        import numpy as np

        width, height = self.view.screen.size
        pixels = np.fromfile(self._runner.folder / FRAME_FILE, np.uint32, width * height)
        return pixels.reshape(height, width)


def _trace(notes: Sequence[object], output: str, quit: bool) -> Trace:
    """Put together the `notes` that a game's process sent during an experiment."""
    samples: list[Sample] = []
    deeds: list[Deed] = []
    for note in notes:
        if isinstance(note, Deed):
            deeds.append(note)
        elif isinstance(note, Sample):
            samples.append(note._replace(deeds=tuple(deeds)))
            deeds = []
    names = tuple(note.name for note in notes if isinstance(note, Activated))
    saw = any(isinstance(note, SawScreen) for note in notes)
    conditions = next((note for note in notes if isinstance(note, Conditions)), None)
    return Trace(tuple(samples), output, quit, tuple(deeds), names, saw, conditions)
