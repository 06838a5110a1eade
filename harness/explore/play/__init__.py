"""A scene in a real window. It runs in its child process, exactly as it does under the gate."""

from collections.abc import Iterator
from typing import NamedTuple

import pygame

from harness.explore.play.session import Session
from harness.explore.play.window import PlayWindow
from harness.protocol.inputs import Input, KeyDown, KeyUp, PointerDown, PointerMove, PointerUp

__all__ = ["PlayWindow", "Player", "Session"]

_CLOSING = (pygame.QUIT, pygame.WINDOWCLOSE)
_KEYS = "F1 F2 device    F3 rotate    F4 outlines    F5 reload"
_OURS = (pygame.K_F1, pygame.K_F2, pygame.K_F3, pygame.K_F4, pygame.K_F5)


class Player(NamedTuple):
    """Carries a window's input to a session, and the session's frames back."""

    session: Session
    window: PlayWindow

    def run(self) -> None:
        """Play until the window is closed."""
        clock = pygame.Clock()
        self.window.fit(self.session.device)
        while self.step():
            clock.tick(self.session.scene.settings.fps)

    def step(self) -> bool:
        """Run one frame. Says whether the window is still open."""
        session, window = self
        inputs: list[Input] = []
        for event in pygame.event.get():
            if event.type in _CLOSING:
                return False
            if event.type == pygame.KEYDOWN and event.key in _OURS:
                self._command(event.key)
            else:
                inputs += self._inputs(event)
        if size := window.dragged_to():
            session.resize(size)
        session.advance(inputs)
        window.show(session, _KEYS)
        return True

    def _command(self, key: int) -> None:
        session, window = self
        match key:
            case pygame.K_F1 | pygame.K_F2:
                session.change_device(-1 if key == pygame.K_F1 else +1)
            case pygame.K_F3:
                session.rotate()
            case pygame.K_F4:
                window.outlines = not window.outlines
                return
            case pygame.K_F5:
                session.reload()
        window.fit(session.device)

    def _inputs(self, event: pygame.event.Event) -> Iterator[Input]:
        left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        match event.type:
            case pygame.MOUSEBUTTONDOWN if left and self.window.covers(event.pos):
                yield PointerDown(self.window.to_device(event.pos))
            case pygame.MOUSEBUTTONUP if left:
                yield PointerUp()
            # A finger does not hover.
            case pygame.MOUSEMOTION if event.buttons[0] or self.session.device.pointer != "touch":
                yield PointerMove(self.window.to_device(event.pos))
            case pygame.KEYDOWN:
                yield KeyDown(event.key)
            case pygame.KEYUP:
                yield KeyUp(event.key)
