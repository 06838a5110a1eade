"""Running a project's games in child processes, and choosing the process for each."""

import math
import pickle
import tempfile
import time
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from harness.declare.scene_spec import SceneSpec
from harness.declare.settings import Settings
from harness.devices import Device
from harness.protocol.lettering import LETTERING_FILE
from harness.protocol.messages import (
    GUESSED,
    SKIP_FILE,
    Branch,
    Command,
    Describe,
    Load,
    Observation,
    Opening,
    Start,
)
from harness.protocol.sightings import OriginalRun
from harness.runner.lettering_log import LetteringLog
from harness.runner.parked_games import ParkedGames
from harness.runner.process_stack import Exchange, OutOfTime, ProcessStack, Stopped
from harness.support.errors import UsageError
from harness.support.systems import CAN_FORK

_CELL = "cell"
"""The label of the process in which a game runs."""


class Runner:
    """Runs one game at a time for the project at `root`."""

    def __init__(self, root: Path, skip: Sequence[Path] = (), deadline: float = math.inf) -> None:
        """From `deadline` on the `monotonic` clock, whatever needs the game raises OutOfTime."""
        self.root = root
        self._temporary = tempfile.TemporaryDirectory(prefix="harness-", ignore_cleanup_errors=True)
        self.folder = Path(self._temporary.name).resolve()
        (self.folder / SKIP_FILE).write_bytes(pickle.dumps(list(skip)))
        self.lettering = LetteringLog(self.folder / LETTERING_FILE)
        self._stack = ProcessStack(root, self.folder)
        self._stack.deadline = deadline
        self._parked = ParkedGames(self._stack)
        self._owner: object = None
        """Whoever started the game that the top of the stack is playing."""
        self._keeps_presented: set[str] = set()
        """The ids of scenes that are started with `keeps_presented`."""
        self._waited: dict[tuple[str, str], int] = {}
        """The longest wait of a step, by scene and device, when none was withheld."""
        self._originals: dict[Hashable, OriginalRun] = {}
        """Where the original of a variant has its labels, by scene and device."""
        self._screen_bound: set[str] = set()
        """Scene files whose import depends on the cell, and that so load again for each."""
        self.free_threads: defaultdict[str, dict[str, str]] = defaultdict(dict)
        """By scene: why each thread that has run out of turn, in any launch or probe, did so."""

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        """Bring the deadline forward, for this block, to no more than `seconds` from now."""
        deadline = self._stack.deadline
        self._stack.deadline = min(deadline, time.monotonic() + seconds)
        try:
            yield
        finally:
            self._stack.deadline = deadline

    def describe(self, files: list[str], settings: Settings) -> list[SceneSpec]:
        """The scenes that `files` declare. Raises UsageError if one cannot be loaded."""
        self._owner = None
        self._parked.clear()
        self._stack.unwind([])
        self._stack.online = settings.network
        timeout = max(settings.timeout, Settings().timeout)
        try:
            found = self._stack.push(object(), Describe(files, settings), timeout, _forks(settings))
        except Stopped as stop:
            opened = [note.file for note in stop.notes if isinstance(note, Opening)]
            what = (
                f"{self.root / opened[-1]} cannot be loaded"
                if opened
                else "the harness cannot start"
            )
            raise UsageError(f"{what}: {stop.cause}\n{stop.output}".strip()) from None
        if isinstance(found, UsageError):
            raise found
        return list(found)

    def start(
        self, owner: object, start: Start, cold: bool, take: int | None = None
    ) -> Observation:
        """Launch a scene for `owner`, from a fresh state. `cold` imports it in a new process.

        With a number for `take`, a Program may go on from a parked game of that same number.
        """
        self._owner = None
        self._stack.free_threads = self.free_threads[start.scene.id]
        cell = start.scene.id, start.device.id
        if start.withheld is not None:
            # A step that then has to wait longer has shown that the withheld one did something.
            start = start._replace(patience=self._waited.get(cell))
        start = start._replace(lettering=self.lettering.for_launch(start.device))
        if start.scene.original:
            original = self.play_original(start.scene, start.device, start.steady)
            start = start._replace(original=original)
        observation: Observation = self._launch(start, cold, take)
        if start.withheld is None:
            self._waited[cell] = max(observation.waited, self._waited.get(cell, 0))
        self._owner = owner
        return observation

    def play_original(self, variant: SceneSpec, device: Device, steady: bool) -> OriginalRun:
        """Where the original of `variant` has its labels on `device`. It is played only once."""
        assert variant.original
        scene = variant.original._replace(later_steps=variant.later_steps, renamed=variant.renamed)
        key = scene.id, scene.source, scene.later_steps, scene.renamed, device, steady
        if key not in self._originals:
            self._owner = None
            try:
                self._originals[key] = self._launch(Start(scene, device, steady, None), cold=False)
            except Stopped as stop:
                if stop.cause == GUESSED:
                    raise
                # The original's own cell reports that. The variant may draw the same words.
                self._originals[key] = OriginalRun({}, {}, [])
        return self._originals[key]

    def is_running(self, owner: object) -> bool:
        """Whether the game that `owner` started is still there to take commands."""
        return self._owner is owner and bool(self._stack.labels)

    def keep_presented(self, scene: SceneSpec) -> None:
        """Drop the running game, and start `scene` with `Start.keeps_presented` from now on."""
        self._keeps_presented.add(scene.id)
        self._owner = None

    def ask(self, command: Command, timeout: float) -> Any:
        """The running game's reply to `command`. Raises Stopped if it crashes, hangs or quits."""
        return self._stack.ask(command, timeout)

    def play(self, command: Command, timeout: float) -> Any:
        """As `ask`, for a command that changes the game."""
        return self._stack.ask_to_play(command, timeout)

    def ask_aside(self, command: Command, timeout: float, fork: bool) -> Exchange:
        """Perform `command` and lose its effects: in a forked copy, or by dropping the game."""
        if not fork:
            self._owner = None
            return self._stack.exchange(command, timeout)
        printed = self._stack.printed
        try:
            return self._stack.exchange(Branch(command, stay=False), timeout, ends=True)
        except Stopped:
            self._stack.printed = printed  # The copy's traceback is no part of a later crash.
            raise

    def output_size(self) -> int:
        """How many bytes the latest game has printed."""
        return self._stack.output_size()

    def output(self, since: int = 0) -> str:
        """The end of what the latest game has printed, after an earlier `output_size`."""
        return self._stack.output(since)

    def close(self) -> None:
        """End the child processes, and delete the copy of the project."""
        with suppress(OutOfTime):
            self._parked.clear()  # Killed, they would be left for the system to collect.
        self._stack.close()
        self._temporary.cleanup()

    def _launch(self, start: Start, cold: bool, take: int | None = None) -> Any:
        scene = start.scene
        start = start._replace(keeps_presented=scene.id in self._keeps_presented)
        stack, timeout, fork = self._stack, scene.settings.timeout, _forks(scene.settings)
        if take is not None and fork and _can_go_on_from_another(start):
            if stack.online != scene.settings.network:
                stack.unwind([])
                stack.online = scene.settings.network
            others = tuple(one for one in start.lettering or () if one.packed)
            alike = take, scene.traced, start.keeps_presented, scene.uses_gamepad, others
            # A picture is recorded only if a second take has it too, so that one is all painted.
            return self._parked.start(start, alike, skips_pixels=not take)
        if not fork:
            self._parked.clear()
        loaded: list[Hashable] = []
        # A scene file may read its environment, or a saved game, as it is imported.
        prepared = scene.env or scene.settings.files or scene.is_original or scene.traced
        if not (scene.is_program or prepared or scene.file in self._screen_bound):
            renderers = frozenset(answers.renderer for answers in start.lettering or ())
            terms = scene.file, fork, scene.settings.network, scene.settings.fonts, renderers
            loaded = [object() if cold else terms]
        if loaded and stack.labels == [*loaded, _CELL]:
            stack.clear_output()
            if reused := stack.ask(start, timeout):
                return reused
        stack.unwind(loaded)
        stack.online = scene.settings.network  # Only now, when the last game has gone.
        stack.clear_output()
        if loaded and not stack.labels:
            load = Load(scene.file, scene.settings, start.lettering)
            if stack.push(loaded[0], load, max(timeout, Settings().timeout), fork):
                self._screen_bound.add(scene.file)
                return self._launch(start, cold)
        return stack.push(_CELL, start, timeout, fork)


def _can_go_on_from_another(start: Start) -> bool:
    """Whether the launch is a plain one, which sees and does nothing more on its way."""
    scene = start.scene
    special = scene.resizes or scene.original or scene.is_original or scene.renamed
    return bool(scene.stops) and not (special or start.filmed)


def _forks(settings: Settings) -> bool:
    return settings.fork and CAN_FORK
