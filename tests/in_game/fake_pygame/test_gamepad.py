"""The gamepad, beside one of SDL's own virtual joysticks."""

import ctypes
import os

import pygame
import pytest

from harness.declare.pad_controls import CONTROLS
from harness.in_game.fake_pygame.input.gamepad_state import MAPPING, as_joystick
from tests.in_game.fake_pygame.rig import DESIGN, SCREEN, names, outcome, screen, the_machine

PRESSES = [(one, down) for one in CONTROLS for down in (True, False)]
PRESSES += [("up", True), ("left", True), ("lt", True), ("up", False)]


def start(gamepad=True):
    machine = the_machine()
    options = {"pointer": "mouse", "fps": 60, "seed": 0, "on_frame": None}
    machine.boot(screen(SCREEN), DESIGN, "fit", gamepad=gamepad, **options)
    pygame.init()
    return machine


def test_each_control_gives_sdls_events_and_state():
    from pygame._sdl2 import controller

    def watch(work):
        joystick, pad = pygame.Joystick(0), controller.Controller(0)
        for press in PRESSES:
            work(*press)
            yield (
                [(event.type, event.dict) for event in pygame.event.get()],
                [outcome(joystick.get_axis, number) for number in range(-1, 7)],
                [outcome(joystick.get_button, number) for number in range(12)],
                [outcome(joystick.get_hat, number) for number in range(2)],
                [outcome(pad.get_axis, number) for number in range(7)],
                [outcome(pad.get_button, number) for number in range(23)],
            )
        yield pad.as_joystick() is joystick, outcome(pygame.Joystick, 1), outcome(type(pad), 1)
        joystick.quit()
        yield joystick.get_init(), outcome(joystick.get_axis, 0), pad.attached()

    os.environ["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] = "1"
    pygame.init()
    controller.init()
    sdl, held = ctypes.CDLL(pygame.base.__file__), set()
    if sdl.SDL_JoystickAttachVirtual(1, 6, 11, 1) != 0:
        return  # A real pad is plugged in, and has the first place.
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    handle = ctypes.c_void_p(sdl.SDL_JoystickOpen(0))
    mapping = ",".join(f"{part}:{source}" for part, source in MAPPING.items())
    sdl.SDL_GameControllerAddMapping(f"{pygame.Joystick(0).get_guid()},Pad,{mapping},".encode())

    def work_real(control, down):
        (held.add if down else held.discard)(control)
        buttons, axes, hat = as_joystick(held)
        for number, value in enumerate(buttons):
            sdl.SDL_JoystickSetVirtualButton(handle, number, value)
        for number, value in enumerate(axes):
            sdl.SDL_JoystickSetVirtualAxis(handle, number, value)
        sdl.SDL_JoystickSetVirtualHat(handle, 0, hat)

    work_real("a", False)
    pygame.event.clear()
    real = list(watch(work_real))
    pygame.quit()

    machine = start()
    controller.init()
    pygame.event.clear()
    for ours, theirs in zip(watch(machine.pad), real, strict=True):
        assert ours == theirs


@pytest.mark.parametrize(
    ("control", "constant"),
    [
        ("a", "A"),
        ("start", "START"),
        ("lb", "LEFTSHOULDER"),
        ("rs", "RIGHTSTICK"),
        ("left", "DPAD_LEFT"),
    ],
)
def test_a_name_is_the_button_that_a_game_knows_by_it(control, constant):
    machine = start()
    from pygame._sdl2 import controller

    controller.init()
    pad = controller.Controller(0)
    machine.pad(f"{control}+right-stick-up+rt", down=True)
    pygame.event.pump()
    assert pad.get_button(getattr(pygame, f"CONTROLLER_BUTTON_{constant}"))
    assert pad.get_axis(pygame.CONTROLLER_AXIS_RIGHTY) == -32768
    assert pad.get_axis(pygame.CONTROLLER_AXIS_TRIGGERRIGHT) == 32767


def test_a_pad_is_announced_once_and_heard_only_while_it_is_kept_open():
    machine = start()
    assert names(pygame.event.get()) == ["JoyDeviceAdded"]
    pygame.joystick.Joystick(0)
    machine.pad("a", down=True)
    assert pygame.event.get() == []
    kept = pygame.joystick.Joystick(0)
    machine.pad("a", down=False)
    assert names(pygame.event.get()) == ["JoyButtonUp"]
    pygame.quit()
    assert not kept.get_init()
    assert outcome(pygame.joystick.get_count) == (pygame.error, "joystick system not initialized")


def test_a_pad_that_is_opened_twice_stays_open_as_in_pygame():
    machine = start()
    first = pygame.Joystick(0)
    assert pygame.Joystick(0) is first
    del first
    machine.pad("a", down=True)
    assert names(pygame.event.get()) == ["JoyDeviceAdded", "JoyButtonDown"]


def test_without_a_pad_there_is_none_to_open():
    start(gamepad=False)
    assert (pygame.joystick.get_count(), pygame.event.get()) == (0, [])
    assert outcome(pygame.Joystick, 0) == (pygame.error, "Invalid joystick device number")
