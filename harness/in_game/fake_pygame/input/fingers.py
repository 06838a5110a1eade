"""Finger and gesture events, and the replacement for `pygame._sdl2.touch`."""

import cmath
from collections.abc import Hashable
from itertools import count
from operator import index as integer
from typing import NamedTuple

import pygame

from harness.in_game.fake_pygame.display.window_manager import WindowManager
from harness.in_game.fake_pygame.events import Events, require_video
from harness.in_game.fake_pygame.patching import replace_with_methods, when_imported
from harness.viewport import Point

TOUCH_SCREEN = 1
MOUSE_AS_TOUCH = -1
"""The `touch_id` of fingers that SDL makes from the mouse."""


class _Finger(NamedTuple):
    device: int
    id: int
    at: Point


class Fingers:
    """The fingers that are down, by the harness's names for them. Places are from 0 to 1."""

    def __init__(self, events: Events, manager: WindowManager) -> None:
        self._events, self._manager = events, manager
        self.reset(touch=False)
        names = "get_num_devices get_device get_num_fingers get_finger"
        when_imported("pygame._sdl2.touch", lambda touch: replace_with_methods(touch, self, names))

    def reset(self, touch: bool) -> None:
        self.down: dict[Hashable, _Finger] = {}
        self._devices = [TOUCH_SCREEN] * touch

    def plug(self, touch: bool) -> None:
        """Have a touch screen from now on, or none."""
        self._devices = [TOUCH_SCREEN] * touch + [
            one for one in self._devices if one != TOUCH_SCREEN
        ]

    def add_device(self, device: int) -> None:
        """List a touch device, if it is new."""
        if device not in self._devices:
            self._devices.append(device)

    def land(self, name: Hashable, device: int, at: Point) -> None:
        """Put a finger down. It takes the lowest id that is free, as on Android."""
        self.add_device(device)
        taken = {finger.id for finger in self.down.values()}
        self.down[name] = _Finger(device, next(id for id in count() if id not in taken), at)
        self._emit(pygame.FINGERDOWN, self.down[name], at)

    def move(self, name: Hashable, to: Point) -> None:
        """Slide a finger, if it is down."""
        if (before := self.down.get(name)) and before.at != to:
            self.down[name] = before._replace(at=to)
            self._emit(pygame.FINGERMOTION, self.down[name], before.at)
            self._gesture(self.down[name], before.at)

    def lift(self, name: Hashable) -> None:
        """Lift a finger, if it is down."""
        if finger := self.down.pop(name, None):
            self._emit(pygame.FINGERUP, finger, finger.at)

    def _on(self, device: int) -> list[_Finger]:
        return [finger for finger in self.down.values() if finger.device == device]

    def _emit(self, type: int, finger: _Finger, before: Point) -> None:
        x, y = finger.at
        self._events.emit(
            type,
            touch_id=finger.device,
            finger_id=finger.id,
            x=x,
            y=y,
            dx=x - before[0],
            dy=y - before[1],
            pressure=float(type != pygame.FINGERUP),
            window=self._manager.focus,
        )

    def _gesture(self, moved: _Finger, before: Point) -> None:
        """With several fingers down, SDL tells how each move turns and stretches their spread."""
        places = [complex(*finger.at) for finger in self._on(moved.device)]
        if len(places) < 2:
            return
        now, was, middle = complex(*moved.at), complex(*before), sum(places) / len(places)
        arm, earlier_arm = now - middle, was - (middle - (now - was) / len(places))
        self._events.emit(
            pygame.MULTIGESTURE,
            touch_id=moved.device,
            x=middle.real,
            y=middle.imag,
            rotated=cmath.phase(arm / earlier_arm) if earlier_arm else 0.0,
            pinched=abs(arm) - abs(earlier_arm) if earlier_arm else 0.0,
            num_fingers=len(places),
        )

    # What follows is pygame's own interface.

    def get_num_devices(self) -> int:
        self._manager.consulted = self._manager.felt_pointer = True
        return len(self._devices)

    def get_device(self, index: int, /) -> int:
        if not 0 <= integer(index) < self.get_num_devices():
            raise pygame.error(f"Unknown touch device index {index}")
        return self._devices[index]

    def get_num_fingers(self, device_id: int, /) -> int:
        require_video()
        if not (fingers := self._on(integer(device_id))):
            raise pygame.error("no finger is down")  # pygame takes SDL's count of 0 for an error.
        return len(fingers)

    def get_finger(self, touchid: int, index: int) -> dict[str, float] | None:
        fingers, index = self._on(integer(touchid)), integer(index)
        require_video()
        if not 0 <= index < len(fingers):
            return None
        _, id, (x, y) = fingers[index]
        return {"id": id, "x": x, "y": y, "pressure": 1.0}
