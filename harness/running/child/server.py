"""Answering the harness's commands, between one frame of the game and the next."""

import gc
import os
from collections.abc import Generator
from pathlib import Path

from harness.errors import UsageError
from harness.running.child import bytecode, loading
from harness.running.child.driver import Driver, Player, first_device, raw
from harness.running.child.link import Link
from harness.running.child.program_player import ProgramPlayer
from harness.running.child.scene_player import ScenePlayer
from harness.running.child.trying import attempt
from harness.running.isolation import Checkpoint, Scratch, outside
from harness.running.machine import Machine
from harness.running.messages import (
    FRAME_FILE,
    GAME_FOLDER,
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
from harness.scene import Program
from harness.screen import Screen
from harness.trials import Trial
from harness.viewport import Rect, Viewport

_NO_DEVICE = Screen((800, 600), 1, Rect(0, 0, 800, 600), Viewport.of(None, (800, 600), "screen"))


class Server:
    def __init__(self, link: Link, root: Path, folder: Path) -> None:
        self._link, self._root, self._folder = link, root, folder
        self._frame_file = (folder / FRAME_FILE).open("w+b")
        self._machine = Machine()
        self._driver: Driver
        self._scratch: Scratch | None = None
        self._checkpoint: Checkpoint | None = None
        self._conversation = self._converse()
        outside.install()
        bytecode.compile_afresh(root)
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
                value = yield from self._perform(command)
                if self._machine.refusal:
                    link.fail(self._machine.refusal)
                link.send(Reply(value))
                if not stay:
                    link.end()

    def _branch(self) -> int | None:
        """Fork. The copy gets None; the original waits, and gets the copy's exit status."""
        if self._scratch and not self._checkpoint:
            self._checkpoint = self._scratch.checkpoint()
        if not (pid := self._machine.fork()):
            return None
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        if self._checkpoint:
            self._checkpoint.restore()
        return status

    def _perform(self, command: Command) -> Generator[None, None, object]:
        match command:
            case Describe(files, settings):
                self._boot_without_device()
                try:
                    return loading.describe(
                        self._root, files, settings, lambda file: self._link.send(Opening(file))
                    )
                except UsageError as error:
                    return error
            case Load(file):
                self._boot_without_device()
                loading.load(self._root, file)
                consulted = self._machine.consulted
                self._machine.open()  # Starts pygame once, for all the copies.
                gc.freeze()
                return consulted
            case Start():
                self._release()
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

    def _release(self) -> None:
        """Free the last cell's surfaces, so that the next one's can take their memory."""
        if vars(self).pop("_driver", None):
            self._boot_without_device()
            gc.collect()

    def _boot_without_device(self) -> None:
        self._machine.boot(
            _NO_DEVICE, None, "screen", pointer="mouse", fps=60, seed=0, on_frame=None
        )

    def _launch(self, start: Start) -> Player:
        scene, device, root = start.scene, first_device(start), self._root
        screen, settings = device.screen(scene.design, scene.policy), scene.settings
        if scene.is_program:
            self._scratch = Scratch(root, self._folder / GAME_FOLDER, start.skip)
            self._scratch.reset()
            self._scratch.enter()
            root = self._scratch.project
            os.chdir(root)
        self._machine.boot(
            screen,
            scene.design,
            scene.policy,
            pointer="touch" if device.pointer == "touch" else "mouse",
            fps=settings.fps,
            seed=settings.seed,
            on_frame=self._on_frame if scene.is_program else None,
            device=device,
            fonts=[self._root / path for path in settings.fonts],
        )
        source = scene.source
        member = (
            getattr(loading.load(root, scene.file), source) if isinstance(source, str) else source
        )
        if isinstance(member, Program):
            return ProgramPlayer(member, self._machine, self._root, root)
        return ScenePlayer(member, self._machine, screen, settings.fps)
