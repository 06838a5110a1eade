"""Several fingers and the wheel. Where SDL can be driven, it is run first and gives the answer."""

import ctypes
import os
import struct

import pygame
import pytest

from tests.in_game.fake_pygame.rig import DESIGN, SCREEN, boot, names, outcome, start


def told():
    """The events since the last call, with each finger's id."""
    events = pygame.event.get()
    ids = (getattr(event, "finger_id", "") for event in events)
    return " ".join(f"{name}{id}" for name, id in zip(names(events), ids, strict=True))


def test_only_the_first_finger_down_is_also_the_mouse():
    machine = start()
    machine.press((10, 10), finger=7)
    assert told() == "MouseMotion MouseButtonDown FingerDown0"
    machine.press((90, 90))
    machine.move((95, 95))
    assert told() == "FingerDown1 FingerMotion1 MultiGesture"
    assert pygame.mouse.get_pos() == (10, 10)
    machine.release()
    assert (told(), pygame.mouse.get_pressed()[0]) == ("FingerUp1", True)
    machine.press((90, 90))
    machine.release(7)
    machine.move((50, 50))
    assert told() == "FingerDown1 MouseButtonUp FingerUp0 FingerMotion1"
    machine.press((20, 20), finger=8)
    assert told() == "MouseMotion MouseButtonDown FingerDown0"


def test_beside_a_held_mouse_button_a_press_is_a_finger():
    machine = start(pointer="mouse")
    machine.press((10, 10), finger=1)
    machine.move((90, 90))
    machine.press((90, 90))
    machine.release()
    machine.release(1)
    assert told() == "MouseMotion MouseButtonDown FingerDown0 FingerUp0 MouseButtonUp"


def test_a_touch_screen_is_a_device_whose_fingers_can_be_polled():
    start(pointer="mouse")
    from pygame._sdl2 import touch

    assert touch.get_num_devices() == 0
    machine = start()
    device = touch.get_device(0)
    machine.press((49, 29), finger=1)
    machine.press((99, 149))
    assert touch.get_finger(device, 0) is None
    *_, event = pygame.event.get()
    assert (touch.get_num_devices(), touch.get_num_fingers(event.touch_id)) == (1, 2)
    assert touch.get_finger(device, 1) == {"id": 1, "x": event.x, "y": event.y, "pressure": 1}


def test_the_touch_module_and_gestures_are_as_in_sdl():
    from pygame._sdl2 import touch

    strokes = [(0, 80, 150), (1, 120, 150), (0, 60, 120), (1, 150, 160), (2, 9, 9), (2, 30, 70)]

    def reading():
        gestures = pygame.event.get(pygame.MULTIGESTURE)
        return [(e.x, e.y, e.rotated, e.pinched, e.num_fingers) for e in gestures]

    def polled():
        idle = outcome(touch.get_num_fingers, touch.get_device(0))[0]
        return touch.get_num_devices(), touch.get_device(0), outcome(touch.get_device, 1), idle

    os.environ["SDL_MOUSE_TOUCH_EVENTS"] = "1"  # The dummy driver's one way to a touch device.
    pygame.init()
    pygame.display.set_mode(SCREEN)
    sdl, places = ctypes.CDLL(pygame.base.__file__), {}
    for finger, *pixel in strokes:
        x, y = ((side + 0.5) / whole for side, whole in zip(pixel, SCREEN, strict=True))
        type = pygame.FINGERMOTION if finger in places else pygame.FINGERDOWN
        was, places[finger] = places.get(finger, (x, y)), (x, y)
        event = struct.pack("IIqq5f12x", type, 0, -1, finger, x, y, x - was[0], y - was[1], 1)
        sdl.SDL_PushEvent(ctypes.create_string_buffer(event))
    real, real_polled = reading(), polled()
    pygame.quit()

    machine, down = start(pointer="mouse"), set()
    assert polled() == real_polled
    for finger, *pixel in strokes:
        machine.move(pixel, finger) if finger in down else machine.press(pixel, "finger", finger)
        down.add(finger)
    assert len(real) == 3
    assert reading() == [pytest.approx(gesture, abs=1e-5) for gesture in real]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(("x", "y"), [(0, -1), (0, 2), (1, 0)])
def test_the_wheel_is_as_in_sdl_under_scaled(x, y):
    at, size = (140, 210), (320, 240)

    def reading():
        events = [(e.type, e.dict | {"window": None}) for e in pygame.event.get()]
        mouse = pygame.mouse
        return events, mouse.get_pos(), mouse.get_pressed(5), mouse.get_just_pressed()

    def game():
        pygame.init()
        pygame.display.set_mode(DESIGN, pygame.SCALED | pygame.RESIZABLE)

    game()
    window = pygame.Window.from_display_module()
    window.size = size
    pygame.event.clear()
    sdl = ctypes.CDLL(pygame.base.__file__)
    sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
    sdl.SDL_WarpMouseInWindow(ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id)), *at)
    event = struct.pack("4I2iI2f2i12x", pygame.MOUSEWHEEL, 0, window.id, 0, x, y, 0, x, y, *at)
    sdl.SDL_PushEvent(ctypes.create_string_buffer(event))
    real = reading()

    machine = boot(size)
    game()
    pygame.event.clear()
    machine.turn_wheel(at, x, y)
    assert reading() == real
