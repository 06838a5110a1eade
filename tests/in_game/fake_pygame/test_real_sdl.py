"""Our scaling beside SDL's own. Each test runs real SDL first, and only then makes the machine."""

import ctypes
import random
import struct

import pygame
import pytest

from tests.in_game.fake_pygame.rig import boot, rgb

CASES = [
    ((480, 800), (1179, 2556)),
    ((320, 180), (844, 390)),
    ((320, 180), (1280, 720)),
    ((160, 144), (750, 1334)),
    ((256, 224), (1023, 767)),
    ((640, 480), (480, 272)),
]


def noise(size):
    return pygame.image.frombytes(random.Random(0).randbytes(size[0] * size[1] * 3), size, "RGB")


def points(size):
    chance = random.Random(1)
    corners = [(1, 1), (size[0] - 1, size[1] - 1)]
    return corners + [(chance.randrange(size[0]), chance.randrange(size[1])) for _ in range(200)]


def reading():
    events = pygame.event.get()
    *_, mouse = (event for event in events if event.type == pygame.MOUSEMOTION)
    (finger,) = (event for event in events if event.type == pygame.FINGERDOWN)
    return *mouse.pos, *pygame.mouse.get_pos(), finger.x, finger.y


def real_readings(window):
    sdl = ctypes.CDLL(pygame.base.__file__)
    sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
    handle = ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id))
    for x, y in points(window.size):
        sdl.SDL_WarpMouseInWindow(handle, x, y)
        share = (x + 0.5) / window.size[0], (y + 0.5) / window.size[1]
        finger = struct.pack("IIqq5fI8x", pygame.FINGERDOWN, 0, 1, 0, *share, 0, 0, 1, window.id)
        sdl.SDL_PushEvent(ctypes.create_string_buffer(finger))
        yield reading()


def compare(window, renderer, size, game):
    real = list(real_readings(window))
    renderer.logical_size = (0, 0)
    real_picture = rgb(renderer.to_surface())
    machine = boot(size)
    game()
    same_picture = rgb(machine.capture()) == real_picture
    assert same_picture
    for at, expected in zip(points(size), real, strict=True):
        machine.press(at)
        ours = reading()
        assert ours == pytest.approx(expected, abs=1e-5)
        machine.release()


@pytest.mark.parametrize(
    ("design", "size", "whole"),
    [(*case, False) for case in CASES] + [(*case, True) for case in CASES[:-1]],
)
def test_scaled_has_the_same_picture_and_pointer(design, size, whole):
    from pygame._sdl2.video import Renderer

    def game(flags):
        pygame.display.set_mode(design, pygame.SCALED | flags).blit(noise(design))
        pygame.event.clear()
        pygame.display.flip()

    if not whole:
        # The dummy driver has one full-screen size, but this makes a window scale the same way.
        ctypes.CDLL(pygame.base.__file__).SDL_SetHint(b"SDL_HINT_RENDER_SCALE_QUALITY", b"1")
    game(pygame.RESIZABLE)
    window = pygame.Window.from_display_module()
    window.minimum_size, window.size = (1, 1), size
    pygame.event.clear()
    pygame.display.flip()
    flags = pygame.RESIZABLE if whole else pygame.FULLSCREEN
    compare(window, Renderer.from_window(window), size, lambda: game(flags))


@pytest.mark.parametrize(("design", "size"), CASES)
def test_logical_size_has_the_same_picture_and_pointer(design, size):
    from pygame._sdl2 import video

    def game(opening_size):
        window = video.Window(size=opening_size, resizable=True)
        renderer = video.Renderer(window)
        renderer.logical_size = design
        pygame.event.clear()
        renderer.draw_color = "navy"
        renderer.clear()
        video.Texture.from_surface(renderer, noise(design)).draw()
        renderer.present()
        return window, renderer

    pygame.display.init()
    compare(*game(size), size, lambda: game(design))
