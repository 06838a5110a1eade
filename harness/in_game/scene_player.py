"""The main loop that the harness runs around a Scene."""

from collections.abc import Iterable

import pygame

from harness.declare.scene import Leg, Scene, Targets
from harness.devices.screen import Screen
from harness.in_game.fake_pygame import FakePygame
from harness.support.errors import UsageError
from harness.targets import Target


class ScenePlayer:
    usual_frames = 1

    def __init__(self, kind: type[Scene], machine: FakePygame, screen: Screen, fps: int) -> None:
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
        """Draw the present frame, unless that has been done."""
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
