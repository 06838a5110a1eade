"""Running a Program's own main loop, as the interpreter would."""

import os
import runpy
import sys
import traceback
from pathlib import Path
from typing import NoReturn

import pygame

from harness.declare.scene import Program
from harness.devices.screen import Screen
from harness.in_game import environment
from harness.in_game.fake_pygame import FakePygame
from harness.in_game.fake_pygame.patching import replace
from harness.in_game.isolation import side_effects
from harness.in_game.players.handled_errors import HandledErrors, fault_behind
from harness.in_game.scene_files import loading
from harness.support.errors import UsageError
from harness.support.vendoring import require_current
from harness.viewport import Size

_native_exit = os._exit
_USUAL_FRAMES = 10
"""Before the first step, unless `frames` is set: time for a game to get its menu up."""


class ProgramPlayer:
    """The `GamePlayer` of a Program, which runs in `copy`, the copy of the project at `root`."""

    names_taps = False
    activated: tuple[str, ...] = ()

    def __init__(self, program: Program, fake: FakePygame, root: Path, copy: Path) -> None:
        self._program, self._fake, self._root, self._copy = program, fake, root, copy
        self.targets, self.legs = program.targets, program.legs
        self._seen = False
        self.errors = HandledErrors(excused=self._trips_over_quit)

    @property
    def main(self) -> object:
        return sys.modules["__main__"]

    @property
    def fixed_size(self) -> Size | None:
        return self._fake.fixed_size

    def opening_frames(self, asked: int | None) -> int:
        return _USUAL_FRAMES if asked is None else max(asked, 1)  # Before one, there is no window.

    def before_input(self) -> None:
        self.errors.forgive()

    def handle_input_now(self) -> bool:
        return False

    def advance(self) -> None:
        """Run the whole game, as the interpreter would. `on_frame` is called on each frame."""
        program = self._program
        script = self._place(program.path) if program.path else None
        folder = script and (script if script.is_dir() else script.parent)
        os.chdir(self._place(program.cwd) if program.cwd else folder or self._copy)
        loading.forget(self._copy)
        libraries = [self._place(path) for path in environment.import_path(program.env)]
        first = [folder or Path.cwd(), *libraries]
        sys.path[:] = [*map(str, first), *sys.path, str(self._copy)]
        for path in first:
            _make_way(path)
            require_current(path)
        sys.argv = [str(script), *program.args]
        environment.export(program.env)
        self._fake.forget_hints()  # The scene file may have started pygame before the game does.
        replace(os, _exit=self._exit_at_once)
        if program.setup:
            program.setup()
        self._play(script)

    def _play(self, script: Path | None) -> None:
        """Always raises: SystemExit, or else the error that ended the game."""
        program = self._program
        fault: Exception | None = None
        try:
            if program.module:
                runpy.run_module(program.module, run_name="__main__", alter_sys=True)
            else:
                runpy.run_path(str(script), run_name="__main__")
        except SystemExit as stop:
            fault = self._fault_behind(stop)
            if fault is None and not self._fake.refusal:
                raise
            if isinstance(stop.code, str):
                print(stop.code, file=sys.stderr)
        except Exception as error:
            if not self._trips_over_quit(error):
                fault = error
        if self._fake.refusal:
            raise UsageError(self._fake.refusal)
        raise fault or self.errors.latest or SystemExit

    def _exit_at_once(self, status: int) -> NoReturn:
        """`os._exit`, with the status that tells a quit from a crash."""
        ours = sys._getframe(1).f_globals.get("__name__", "").startswith("harness.")
        if not (ours or side_effects.in_child_process):
            stop = SystemExit(status)
            stop.__context__ = handled = sys.exception()
            if fault := self._fault_behind(stop):
                traceback.print_exception(fault)
                status = status or 1
            elif isinstance(handled, SystemExit) and not handled.code:
                status = 0  # pygame-menu follows `sys.exit(0)` with `os._exit(1)`.
        _native_exit(status)

    def _fault_behind(self, stop: SystemExit) -> Exception | None:
        fault = fault_behind(stop)
        return fault if fault and not self._trips_over_quit(fault) else self.errors.latest

    def _trips_over_quit(self, error: Exception) -> bool:
        """Many games quit by calling pygame.quit() and tripping over it a few lines later."""
        return self._seen and self._fake.follows_quit(error)

    def _place(self, path: str) -> Path:
        real = Path(os.path.normpath(self._root / path))
        inside = real.is_relative_to(self._root)
        return self._copy / real.relative_to(self._root) if inside else real

    def draw(self) -> None:
        self._seen = True
        self.errors.loop.note_frame()

    def resized(self, screen: Screen) -> None:
        """A Program learns of it from its events."""

    def capture(self) -> pygame.Surface:
        return self._fake.capture()


def _make_way(folder: Path) -> None:
    """A game's own `token.py` or `select.py` must win, as it would had we not imported Python's."""
    names = {name.removesuffix(".py") for name in os.listdir(folder)} if folder.is_dir() else set()
    for name in (names & sys.modules.keys()) - {"__main__", "harness", "pygame"}:
        spec = getattr(sys.modules[name], "__spec__", None)
        is_code = (folder / f"{name}.py").is_file() or (folder / name / "__init__.py").is_file()
        if is_code and spec and spec.has_location:  # Nothing shadows a built-in or frozen module.
            del sys.modules[name]
