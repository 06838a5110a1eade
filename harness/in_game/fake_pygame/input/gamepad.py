"""The one gamepad: turns the harness's presses into joystick and controller events.

As in SDL, it sends nothing until the game opens it, nor once the game drops what it opened.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import pygame

from harness.in_game.fake_pygame.display.window_manager import WindowManager
from harness.in_game.fake_pygame.events import Events
from harness.in_game.fake_pygame.input.gamepad_modules import GUID, Controller, Joystick, PadModule
from harness.in_game.fake_pygame.input.gamepad_state import (
    LEAST,
    PadState,
    as_controller,
    as_joystick,
)
from harness.in_game.fake_pygame.patching import replace, replace_with_methods, when_imported

_FUNCTIONS = "init quit get_init get_count"


class Gamepad:
    """Replaces `pygame.joystick` and `pygame._sdl2.controller`, and works the pad behind both."""

    def __init__(self, events: Events, manager: WindowManager) -> None:
        self._events, self._manager = events, manager
        self._joysticks = Joystick.module = PadModule("joystick", self._count)
        self._controllers = Controller.module = PadModule("Controller", self._count)
        self._joysticks.started_by = self._controllers
        self.reset(plugged=False)
        events.on_pump.append(self._announce)
        replace_with_methods(pygame.joystick, self._joysticks, _FUNCTIONS)
        replace(pygame.joystick, Joystick=Joystick, JoystickType=Joystick)
        replace(pygame, Joystick=Joystick)
        when_imported("pygame._sdl2.controller", self._replace_controllers)

    def _replace_controllers(self, module: Any) -> None:
        replace_with_methods(module, self._controllers, f"{_FUNCTIONS} is_controller")
        replace(module, Controller=Controller)

    def reset(self, plugged: bool) -> None:
        """Begin a cell. The modules stay started, as a scene file may have done that on import."""
        self._plugged = plugged
        self._hold(frozenset())
        for module in (self._joysticks, self._controllers):
            module.forget()

    def announce_again(self) -> None:
        """Send the events of a pad that has just been found, in the game's next pump."""
        self._joysticks.announced = self._controllers.announced = False

    def quit(self) -> None:
        """Close both modules, as `pygame.quit` does."""
        self._controllers.quit()
        self._joysticks.quit()

    def send(self, controls: Sequence[str], down: bool) -> None:
        """Press or release `controls`, one after another, in the game's next pump."""
        for control in controls:
            self._events.send(partial(self._change, control, down), switch=("pad", control))

    def _count(self) -> int:
        self._manager.consulted = True  # What a scene file finds on import depends on the device.
        return int(self._plugged)

    def _announce(self) -> None:
        for module, type in (
            (self._controllers, pygame.CONTROLLERDEVICEADDED),
            (self._joysticks, pygame.JOYDEVICEADDED),
        ):
            if self._plugged and module.get_init() and not module.announced:
                module.announced = True
                self._events.emit(type, device_index=0, guid=GUID)

    def _hold(self, controls: frozenset[str]) -> None:
        self._joysticks.held = self._controllers.held = controls

    def _change(self, control: str, down: bool) -> None:
        held = self._joysticks.held
        self._hold(held | {control} if down else held - {control})
        before, now = as_joystick(held), as_joystick(self._joysticks.held)
        if self._controllers.is_open:
            mapping = self._controllers.mapping
            self._emit_controller(as_controller(before, mapping), as_controller(now, mapping))
        if self._joysticks.is_open or self._controllers.is_open:  # A controller opens its joystick.
            self._emit_joystick(before, now, joy=0 if self._joysticks.is_open else -1)

    def _emit_controller(self, before: PadState, now: PadState) -> None:
        for button, down in _changes(before.buttons, now.buttons):
            type = pygame.CONTROLLERBUTTONDOWN if down else pygame.CONTROLLERBUTTONUP
            self._events.emit(type, instance_id=0, button=button)
        for axis, value in _changes(before.axes, now.axes):
            self._events.emit(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=axis, value=value)

    def _emit_joystick(self, before: PadState, now: PadState, joy: int) -> None:
        emit = partial(self._events.emit, joy=joy, instance_id=0)
        for button, down in _changes(before.buttons, now.buttons):
            emit(pygame.JOYBUTTONDOWN if down else pygame.JOYBUTTONUP, button=button)
        for axis, value in _changes(before.axes, now.axes):
            emit(pygame.JOYAXISMOTION, axis=axis, value=value / -LEAST)
        if before.hat != now.hat:
            emit(pygame.JOYHATMOTION, hat=0, value=now.hat_position)


def _changes(before: Sequence[int], now: Sequence[int]) -> Iterator[tuple[int, int]]:
    return ((number, value) for number, value in enumerate(now) if value != before[number])
