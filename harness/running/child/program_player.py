"""Running a Program's own main loop, as the interpreter would."""

import os
import runpy
import sys
from pathlib import Path

import pygame

from harness.errors import UsageError
from harness.running.child import loading
from harness.running.machine import Machine
from harness.scene import Program
from harness.screen import Screen


class ProgramPlayer:
    usual_frames = 10
    activated: tuple[str, ...] = ()

    def __init__(self, program: Program, machine: Machine, root: Path, copy: Path) -> None:
        self._program, self._machine, self._root, self._copy = program, machine, root, copy
        self.targets, self.legs = program.targets, program.legs
        self._seen = False

    def advance(self) -> None:
        """Run the whole game, as the interpreter would. The machine calls back on each frame."""
        program = self._program
        script = self._place(program.path) if program.path else None
        folder = script and (script if script.is_dir() else script.parent)
        os.chdir(self._place(program.cwd) if program.cwd else folder or self._copy)
        loading.forget(self._copy)
        sys.path[:] = [str(folder or os.getcwd()), *sys.path, str(self._copy)]
        _make_way(Path(sys.path[0]))
        sys.argv = [str(script), *program.args]
        os.environ.update(program.env)
        if program.setup:
            program.setup()
        try:
            if program.module:
                runpy.run_module(program.module, run_name="__main__", alter_sys=True)
            else:
                runpy.run_path(str(script), run_name="__main__")
        except Exception as error:
            if self._machine.refusal:
                raise UsageError(self._machine.refusal) from None
            # Many games quit by calling pygame.quit() and tripping over it a few lines later.
            if not (self._seen and self._machine.follows_quit(error)):
                raise
        sys.exit()

    def _place(self, path: str) -> Path:
        real = Path(os.path.normpath(self._root / path))
        inside = real.is_relative_to(self._root)
        return self._copy / real.relative_to(self._root) if inside else real

    def draw(self) -> None:
        self._seen = True

    def resized(self, screen: Screen) -> None:
        """A Program learns of it from its events."""

    def capture(self) -> pygame.Surface:
        return self._machine.capture()


def _make_way(folder: Path) -> None:
    """A game's own `token.py` or `select.py` must win, as it would had we not imported Python's."""
    own = {path.stem for path in folder.glob("*.py")}
    own |= {path.parent.name for path in folder.glob("*/__init__.py")}
    for name in own - {"__main__", "harness", "pygame"}:
        spec = getattr(sys.modules.get(name), "__spec__", None)
        if spec and spec.has_location:  # Nothing shadows a built-in or frozen module.
            del sys.modules[name]
