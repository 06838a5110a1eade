"""Answering the harness's commands, between one frame of the game and the next."""

import _thread
import gc
import os
import pickle
from collections.abc import Generator
from pathlib import Path
from time import process_time

from harness.declare.scene import Program
from harness.declare.scene_spec import SceneSpec
from harness.declare.settings import Settings
from harness.devices.screen import Screen
from harness.in_game import isolation
from harness.in_game.crashes import Crashes
from harness.in_game.driver import Driver, Player, first_device, raw
from harness.in_game.fake_pygame import FakePygame
from harness.in_game.isolation import Checkpoint, Scratch, network, outside
from harness.in_game.link import Link
from harness.in_game.program_player import ProgramPlayer
from harness.in_game.run_trial import attempt
from harness.in_game.scene_files import bytecode, loading
from harness.in_game.scene_files.reimport import Reimporter
from harness.in_game.scene_player import ScenePlayer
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
    Load,
    Opening,
    Reply,
    Start,
)
from harness.protocol.trials import Trial
from harness.support.errors import UsageError
from harness.viewport import Rect, Viewport

_NO_DEVICE = Screen((800, 600), 1, Rect(0, 0, 800, 600), Viewport.of(None, (800, 600), "screen"))
_FORK_SECONDS = 0.005
"""About what a new process adds to a cell, and so the most that importing afresh may take."""
_FIRST_IMPORT_SECONDS = 0.15
"""A scene file that took longer, with its compilation, is not worth timing again."""


class Server:
    def __init__(self, link: Link, root: Path, folder: Path) -> None:
        self._link, self._root, self._folder = link, root, folder
        self._frame_file = (folder / FRAME_FILE).open("w+b")
        self._machine = FakePygame()
        self._crashes = Crashes(link.crash)
        self._driver: Driver
        self._checkpoint: Checkpoint | None = None
        self._reimporter: Reimporter | None = None
        """None unless the loaded scene file's cells can share a process."""
        self._conversation = self._converse()
        skip = pickle.loads((folder / SKIP_FILE).read_bytes())
        self._scratch = Scratch(root, folder / GAME_FOLDER, skip)
        self._copy = self._scratch.project
        outside.install()
        bytecode.compile_afresh(folder)
        self._scratch.reset()
        self._scratch.enter()
        os.chdir(self._copy)
        gc.freeze()  # The collector would otherwise copy every page into each forked child.

    def run(self) -> None:
        while True:
            next(self._conversation)
            self._driver.player.advance()

    def _on_frame(self) -> None:
        self._link.print_effects()
        if not self._conversation.gi_running:  # type: ignore[attr-defined]
            next(self._conversation)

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
                link.allow(seconds)
                frames, dropped = self._perform(command), isinstance(command, Trial)
                value = yield from self._crashes.during(frames, seconds, linger=dropped)
                if self._machine.refusal:
                    link.fail(self._machine.refusal)
                if self._machine.guessed:
                    link.fail(GUESSED)
                link.send(Reply(value))
                if not stay:
                    link.end()

    def _branch(self) -> int | None:
        """Fork. The copy gets None; the original waits, and gets the copy's exit status."""
        if not self._checkpoint:
            self._checkpoint = self._scratch.checkpoint()
        if not (pid := self._machine.fork()):
            self._checkpoint = None
            return None
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        self._checkpoint.restore()
        return status

    def _perform(self, command: Command) -> Generator[None, None, object]:
        match command:
            case Describe(files, settings):
                return self._describe(files, settings)
            case Load(file, settings):
                return self._preload(file, settings)
            case Start():
                if hasattr(self, "_driver") and not self._start_afresh(command.scene):
                    return None
                self._driver = Driver(command, self._machine, self._launch(command))
                yield from self._driver.reach()
                return self._driver.view()
            case Do(steps):
                self._checkpoint = None
                for step in steps:
                    yield from self._driver.perform(step, self._driver.player.targets)
                return self._driver.view()
            case Feed():
                self._checkpoint = None
                yield from self._driver.feed(command)
                return self._driver.view()
            case Dump(repainted):
                if repainted:
                    self._machine.mark_unpainted()
                    yield from self._driver.frames(1)
                self._frame_file.seek(0)
                self._frame_file.write(raw(self._driver.player.capture()))
                self._frame_file.flush()
            case Trial():
                yield from attempt(command, self._driver, self._link)
            case Leave():
                self._link.end()
        return None

    def _describe(self, files: list[str], settings: Settings) -> list[SceneSpec] | UsageError:
        self._boot_without_device(settings)
        try:
            return loading.describe(
                self._copy,
                files,
                settings,
                lambda file: self._link.send(Opening(file)),
                real_root=self._root,
            )
        except UsageError as error:
            return UsageError(self._scratch.rewrite(str(error)))

    def _preload(self, file: str, settings: Settings) -> bool:
        """Import a scene file for the forks to come. Says whether it asked about the screen."""
        self._reimporter = Reimporter(self._copy)
        quick = self._import(file, settings) < _FIRST_IMPORT_SECONDS
        if not (quick and self._drop_modules() and self._import(file, settings) < _FORK_SECONDS):
            self._reimporter = None
        consulted = self._machine.consulted
        self._machine.open()  # Starts pygame once, for all the copies.
        gc.freeze()
        return consulted

    def _start_afresh(self, scene: SceneSpec) -> bool:
        """Undo the last cell, if that can be done in this process."""
        self._checkpoint = None
        del self._driver
        if not self._drop_modules():
            return False
        self._import(scene.file, scene.settings)
        gc.collect()  # The next cell's surfaces can take the memory of the last one's.
        return True

    def _drop_modules(self) -> bool:
        clean = isolation.untouched() and not _thread._count()
        return bool(clean and self._reimporter and self._reimporter.drop_modules())

    def _import(self, file: str, settings: Settings) -> float:
        """Import a scene file, on no device. Gives the CPU seconds that it took."""
        self._boot_without_device(settings)
        started = process_time()
        loading.load(self._copy, file)
        return process_time() - started

    def _boot_without_device(self, settings: Settings) -> None:
        network.allow(settings.network)
        self._machine.boot(
            _NO_DEVICE,
            None,
            "screen",
            pointer="mouse",
            fps=60,
            seed=0,
            on_frame=None,
            fonts=self._fonts(settings),
        )

    def _fonts(self, settings: Settings) -> list[Path]:
        return [self._root / path for path in settings.fonts]

    def _launch(self, start: Start) -> Player:
        scene, device = start.scene, first_device(start)
        screen, settings = device.screen(scene.design, scene.policy), scene.settings
        network.allow(settings.network)
        self._machine.boot(
            screen,
            scene.design,
            scene.policy,
            pointer="touch" if device.pointer == "touch" else "mouse",
            fps=settings.fps,
            seed=settings.seed,
            on_frame=self._on_frame if scene.is_program else None,
            device=device,
            fonts=self._fonts(settings),
        )
        member = loading.find(self._copy, scene)
        if isinstance(member, Program):
            return ProgramPlayer(member, self._machine, self._root, self._copy)
        return ScenePlayer(member, self._machine, screen, settings.fps)
