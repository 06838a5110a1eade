"""The main loop that the harness runs around a Scene."""

from collections.abc import Iterable

import pygame

from harness.declare.scene import Leg, Scene, Targets
from harness.devices.screen import Screen
from harness.in_game.fake_pygame import FakePygame
from harness.support.errors import UsageError
from harness.targets import Target

_USUAL_FRAMES = 1
"""Before the first step, unless `frames` is set. A Scene has no splash screen to wait for."""
_FOLLOW_UPS = 4
"""Rounds of events that a handler may post to itself, as interface libraries do."""


class ScenePlayer:
    """The `GamePlayer` of a Scene: it makes one of `kind`, and calls its methods on each frame."""

    names_taps = True
    fixed_size = None

    def __init__(self, kind: type[Scene], fake: FakePygame, screen: Screen, fps: int) -> None:
        self._fake, self._dt = fake, 1 / fps
        self._surface, self._size = fake.open(), screen.size
        pygame.event.clear()
        self.main = self._scene = kind()
        self._scene.screen = screen
        self._scene.setup()
        self._drawn = False
        self.activated: list[str] = []
        self.targets: Targets = self._targets
        self.legs = (Leg(self.targets, tuple(kind.steps), kind.design, kind.policy),)

    def _targets(self, screen: Screen) -> Iterable[Target | str]:
        targets: object = self._scene.targets
        return (targets() if callable(targets) else targets) or ()  # type: ignore[return-value]

    def opening_frames(self, asked: int | None) -> int:
        return _USUAL_FRAMES if asked is None else asked

    def before_input(self) -> None:
        """Nothing to do: a Scene has no loop of its own in which to catch an error and quit."""

    def handle_input_now(self) -> bool:
        for _ in range(_FOLLOW_UPS):
            if not self._pump():
                break
        return True

    def advance(self) -> None:
        self._pump()
        self._scene.update(self._dt)
        self._fake.end_frame()
        self._drawn = False

    def _pump(self) -> bool:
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
            self._surface = self._fake.open()
        self._scene.draw(self._surface)
        self._drawn = True
        if self._surface.size != self._size:
            raise UsageError(
                "draw() called pygame.display.set_mode; draw on the surface that it is given"
            )

    def resized(self, screen: Screen) -> None:
        self._surface, self._size = self._fake.open(), screen.size
        self._scene.screen = screen

    def capture(self) -> pygame.Surface:
        return self._fake.capture() if self._fake.renderer else self._surface
