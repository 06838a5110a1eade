"""Answering the harness's commands, between one frame of the game and the next."""

import gc
import os
import pickle
from collections.abc import Generator
from pathlib import Path
from time import monotonic, process_time

from harness.in_game import lettering, parking
from harness.in_game.crashes import CrashWatcher
from harness.in_game.driver import Driver
from harness.in_game.experiments import run_experiment
from harness.in_game.fake_pygame import FakePygame
from harness.in_game.isolation import Checkpoint, ProjectCopy, other_programs
from harness.in_game.launcher import GameLauncher
from harness.in_game.link import Link
from harness.in_game.observe import observe, play_original
from harness.in_game.pixels import raw_bytes
from harness.in_game.route_pixels import RoutePixels
from harness.in_game.scene_files import bytecode
from harness.in_game.shortcuts.repeated_work import spare_repeated_work
from harness.in_game.shortcuts.stale_pixels import watch_reading_functions
from harness.in_game.steps.take_steps import StepTaker
from harness.in_game.steps.take_stills import StillTaker
from harness.in_game.steps.wait_for import GaveUp
from harness.protocol.experiments import Experiment
from harness.protocol.lettering import LETTERING_FILE
from harness.protocol.messages import (
    FRAME_FILE,
    GAME_FOLDER,
    GUESSED,
    SKIP_FILE,
    Branch,
    Command,
    Describe,
    Do,
    Dump,
    Ended,
    Feed,
    Leave,
    ListDrawn,
    Load,
    Opening,
    Park,
    RanFreely,
    Reached,
    Reply,
    Resume,
    Start,
)
from harness.protocol.stills import STILLS_FILE
from harness.support.errors import UsageError

_RENEWED_AFTER = 0.05
"""The share of its time after which a command gets all of it again, if it finishes a frame."""


class Server:
    """Performs commands for the project at `root`, in a copy of it under `folder`."""

    def __init__(self, link: Link, root: Path, folder: Path) -> None:
        self._link = link
        self._frame_file = (folder / FRAME_FILE).open("w+b")
        self._stills_file = (folder / STILLS_FILE).open("ab")
        self._ledger = lettering.install(folder / LETTERING_FILE)
        self._fake = FakePygame()
        watch_reading_functions()
        self._crashes = CrashWatcher(link.crash)
        self._driver: Driver
        self._steps: StepTaker
        self._checkpoint: Checkpoint | None = None
        self._inherited: Checkpoint | None = None
        """The checkpoint of the process that forked this one."""
        self._turns = parking.Turns()
        self._seconds = self._renewal = 0.0
        """How long the present command may take over a frame, and when to start timing it again."""
        self._conversation = self._converse()
        skip = pickle.loads((folder / SKIP_FILE).read_bytes())
        self._scratch = ProjectCopy(root, folder / GAME_FOLDER, skip)
        self._launcher = GameLauncher(self._fake, root, self._scratch.project)
        other_programs.install()
        bytecode.compile_afresh(folder)
        self._scratch.reset()
        self._scratch.enter()
        os.chdir(self._scratch.project)
        gc.freeze()  # The collector would otherwise copy every page into each forked child.

    def run(self) -> None:
        """Serve until told to leave, running the game whenever a command needs a frame."""
        while True:
            next(self._conversation)
            self._driver.player.advance()

    def _on_frame(self) -> None:
        self._link.print_effects()
        if not self._conversation.gi_running:  # type: ignore[attr-defined]
            if monotonic() > self._renewal:  # A game that is only slow has not hung.
                self._allow(self._seconds)
            next(self._conversation)

    def _allow(self, seconds: float) -> None:
        self._seconds, self._renewal = seconds, monotonic() + seconds * _RENEWED_AFTER
        self._link.allow(seconds)

    def _converse(self) -> Generator[None, None, None]:
        link = self._link
        with link.ending_on_error():
            while True:
                command, seconds = link.receive()
                stay = True
                if isinstance(command, Branch):
                    if (status := self._branch()) is not None:
                        link.send(Ended(status))
                        continue
                    command, stay = command
                elif isinstance(command, Resume):
                    self._turns.wake(command.pid)
                    link.send(Ended(self._wait_for(command.pid)))
                    continue
                elif isinstance(command, Park):
                    self._park()
                    continue
                self._allow(seconds)
                frames, dropped = self._perform(command), isinstance(command, Experiment)
                goes_on = isinstance(command, Start) and command.upto is not None
                try:
                    value = yield from self._crashes.during(frames, seconds, dropped, goes_on)
                except GaveUp as error:
                    for note in (error.lost, *self._steps.taken):
                        link.send(note)
                    link.fail(*((GUESSED,) if self._fake.guessed else (str(error), "step-failed")))
                if self._fake.refusal:
                    link.fail(self._fake.refusal)
                if self._fake.guessed:
                    link.fail(GUESSED)
                for thread in self._fake.free_threads.items():
                    link.send(RanFreely(*thread))
                link.send(Reply(value))
                if not stay:
                    link.end()

    def _branch(self) -> int | None:
        """Fork. The copy gets None; the original waits, and gets the copy's exit status."""
        checkpoint = self._files_now()
        if not (pid := self._fake.fork()):
            self._turns.begin_copy()
            self._checkpoint, self._inherited = None, checkpoint
            return None
        return self._wait_for(pid)

    def _wait_for(self, pid: int) -> int:
        status = self._turns.wait_for(pid)
        self._files_now().restore()
        return status

    def _park(self) -> None:
        checkpoint = self._files_now()
        self._turns.park()
        checkpoint.restore()
        self._link.send(Reply(None))

    def _files_now(self) -> Checkpoint:
        self._checkpoint = self._checkpoint or self._scratch.checkpoint(self._inherited)
        return self._checkpoint

    def _perform(self, command: Command) -> Generator[None, None, object]:
        match command:
            case Describe():
                return self._describe(command)
            case Load(file, settings, offer):
                self._ledger.begin_import()
                return self._launcher.preload(file, settings) or self._ledger.import_differs(offer)
            case Start():
                return (yield from self._start(command))
            case Do(steps):
                self._checkpoint = None
                self._steps.waiter.finder.leave_scene()
                for step in steps:
                    yield from self._steps.take(step, self._driver.player.targets)
                self._steps.stills.take()
                return observe(self._driver, self._steps)
            case Feed():
                self._checkpoint = None
                yield from self._driver.feed(command)
                return observe(self._driver, self._steps)
            case Dump(repainted):
                yield from self._dump(repainted)
            case ListDrawn(text_only):
                return self._driver.drawn(text_only, with_lost=not text_only)
            case Experiment():
                yield from run_experiment(command, self._driver, self._link)
                return self._driver.frames_run
            case Leave():
                self._link.end()
        return None

    def _describe(self, command: Describe) -> object:
        try:
            return self._launcher.describe(*command, lambda file: self._link.send(Opening(file)))
        except UsageError as error:
            return UsageError(self._scratch.rewrite(str(error)))

    def _start(self, start: Start) -> Generator[None, None, object]:
        self._ledger.begin_game(start.lettering)
        self._ledger.remembers = start.upto is not None
        if hasattr(self, "_driver") and start.scene.is_program:
            self._launcher.go_on(self._driver.player, start.scene)
            self._driver.go_on(start)
        else:
            if hasattr(self, "_driver"):
                self._checkpoint = None
                del self._driver, self._steps
                if not self._launcher.undo_last_cell(start.scene):
                    return None
            self._driver = Driver(start, self._fake, self._launcher.launch(start, self._on_frame))
            self._steps = StepTaker(self._driver, StillTaker(self._driver, self._stills_file))
        if start.scene.is_original:
            return (yield from play_original(self._driver, self._steps))
        if start.skips_pixels:
            spare_repeated_work()
            self._driver.route_pixels = RoutePixels(self._fake.windows, self._link.give_up_skipping)
        yield from self._steps.reach_scene()
        if self._driver.route_pixels:
            self._driver.route_pixels.end()
            self._driver.route_pixels = None
        if start.upto is not None:
            held = parking.bytes_if_parked() if self._fake.forkable else None
            windows = self._fake.windows
            return Reached(held, process_time(), windows.least_screen, windows.felt_pointer)
        self._steps.stills.take()
        return observe(self._driver, self._steps)

    def _dump(self, repainted: bool) -> Generator[None, None, None]:
        if repainted:
            self._fake.mark_unpainted()
            yield from self._driver.frames(1)
        self._frame_file.seek(0)
        self._frame_file.write(raw_bytes(self._driver.player.capture()))
        self._frame_file.flush()
