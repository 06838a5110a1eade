"""The two kinds of main loop: ours around a Scene, and a Program's own."""

import os
import runpy
import sys
from collections.abc import Iterable
from pathlib import Path

import pygame

from harness.errors import UsageError
from harness.running.child import loading
from harness.running.machine import Machine
from harness.scene import Leg, Program, Scene, Targets
from harness.screen import Screen
from harness.targets import Target


class ScenePlayer:
    usual_frames = 1

    def __init__(self, kind: type[Scene], machine: Machine, screen: Screen, fps: int) -> None:
        self._machine, self._dt = machine, 1 / fps
        self._surface, self._size = machine.open(), screen.size
        pygame.event.clear()
        self._scene = kind()
        self._scene.screen = screen
        self._scene.setup()
        self._drawn = False
        self.activated: list[str] = []
        self.targets: Targets = self._targets
        self.legs = (Leg(self.targets, tuple(kind.steps)),)

    def _targets(self, screen: Screen) -> Iterable[Target]:
        targets: object = self._scene.targets
        return (targets() if callable(targets) else targets) or ()  # type: ignore[return-value]

    def advance(self) -> None:
        self.pump()
        self._scene.update(self._dt)
        self._machine.end_frame()
        self._drawn = False

    def pump(self) -> bool:
        """Hand the scene its events, and say whether there were any."""
        events = pygame.event.get()
        for event in events:
            if isinstance(name := self._scene.handle(event), str):
                self.activated.append(str(name))
        return bool(events)

    def draw(self) -> None:
        """Frames that nobody looks at or touches are never drawn."""
        if self._drawn:
            return
        if self._surface.size != self._size:  # Code shared with the game has called set_mode.
            self._surface = self._machine.open()
        self._scene.draw(self._surface)
        self._drawn = True
        if self._surface.size != self._size:
            raise UsageError(
                "draw() called pygame.display.set_mode; draw on the surface that it is given"
            )

    def resized(self, screen: Screen) -> None:
        self._surface, self._size = self._machine.open(), screen.size
        self._scene.screen = screen

    def capture(self) -> pygame.Surface:
        return self._surface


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
