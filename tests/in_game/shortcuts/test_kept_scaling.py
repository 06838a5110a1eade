"""A smoothly scaled picture that was kept is just as a new one would be."""

import inspect

import pygame
import pytest

from harness.in_game.shortcuts.kept_scaling import keeping

NATIVE = inspect.unwrap(pygame.transform.smoothscale)


def described(surface):
    look = surface.get_flags(), surface.get_masks(), surface.get_alpha(), surface.get_colorkey()
    return surface.size, look, pygame.image.tobytes(surface, "RGBA")


@pytest.mark.parametrize(("flags", "depth"), [(0, 24), (0, 32), (pygame.SRCALPHA, 32)])
@pytest.mark.parametrize(
    "change",
    [
        lambda picture: picture.fill("blue", (0, 0, 30, 1)),
        lambda picture: picture.set_alpha(90),
        lambda picture: picture.set_alpha(None),
        lambda picture: picture.set_colorkey("red"),
        lambda picture: picture.set_colorkey("red", pygame.RLEACCEL),
    ],
)
def test_each_result_is_of_the_picture_as_it_is_now(flags, depth, change):
    calls, spared = [], []
    scale = keeping(lambda *args: calls.append(0) or NATIVE(*args))
    picture = pygame.Surface((130, 131), flags, depth)
    picture.fill("red", (20, 20, 40, 40))
    for _ in range(2):
        for size in [(5, 5), (12, 5)] * 4:
            made = scale(picture, size)
            assert described(made) == described(NATIVE(picture, size))
            made.fill("green")
        spared.append(8 - len(calls))
        change(picture)
    assert spared[0] == 4


def test_parts_of_one_sheet_are_told_apart():
    scale, sheet = keeping(NATIVE), pygame.Surface((260, 260), 0, 32)
    sheet.fill("red", (150, 0, 30, 200))
    for area in [(0, 0, 130, 130), (130, 0, 130, 130), (130, 130, 130, 130), (0, 0, 260, 130)] * 3:
        part = sheet.subsurface(area)
        assert described(scale(part, (4, 4))) == described(NATIVE(part, (4, 4)))


@pytest.mark.parametrize(("depth", "size"), [(8, (4, 4)), (32, (-1, 4)), (32, ("4", 4))])
def test_a_bad_call_raises_each_time(depth, size):
    scale = keeping(NATIVE)
    for _ in range(3):
        with pytest.raises((ValueError, TypeError)):
            scale(pygame.Surface((130, 130), 0, depth), size)
