import numpy as np
import pygame
import pygame.gfxdraw
import pytest

from harness.imaging.compare.difference import compare
from tests.imaging.frames import frame_of, picture_of, pixels_of
from tests.in_game.fake_pygame.rig import boot

DESIGN, WHITE = (80, 60), (255, 255, 255)
CURVES = {
    "arc": lambda page: pygame.draw.arc(page, "white", (10, 10, 40, 40), 0, 4, width=3),
    "gfx arc": lambda page: pygame.gfxdraw.arc(page, 30, 30, 20, 120, 350, WHITE),
    "bezier": lambda page: pygame.gfxdraw.bezier(page, [(9, 50), (30, 0), (50, 50)], 20, WHITE),
    "circle": lambda page: pygame.draw.circle(page, "white", (30, 30), 20, 3),
}


def forgiven(machine, page, speck, screen):
    changed = page.copy()
    changed.set_at(speck, "white")
    frames = [frame_of(pixels_of(side), screen) for side in (page, changed)]
    pictures = [picture_of(frame, DESIGN) for frame in frames]
    found = compare(*pictures, frames[1], tolerance=2, masks=(), forgive=machine.cpu_dependent)
    assert found.count + found.forgiven == 1
    return bool(found.forgiven)


@pytest.mark.parametrize("on_sprite", [False, True])
@pytest.mark.parametrize("curve", CURVES)
def test_a_speck_is_forgiven_on_a_curve_and_not_on_a_digit_inside_it(curve, on_sprite):
    boot()
    page, drawn = pygame.Surface(DESIGN), pygame.Surface((55, 55) if on_sprite else DESIGN)
    CURVES[curve](drawn)
    page.blit(drawn, (0, 0))
    for index, bit in enumerate("111100111001111"):
        page.set_at((29 + index % 3, 35 + index // 3), "white" if bit == "1" else "black")
    above_curve = 30, int(np.flatnonzero(pixels_of(page)[:, 30])[0]) - 1
    machine = boot()  # What a file draws as it is imported is drawn before the cell begins.
    for screen in (DESIGN, (200, 300)):
        assert forgiven(machine, page, above_curve, screen) == (curve != "circle")
        assert not forgiven(machine, page, (29, 38), screen)


def test_a_speck_on_a_long_line_elsewhere_or_of_another_colour_is_not_forgiven():
    machine, page = boot(), pygame.Surface(DESIGN)
    pygame.draw.arc(page, "gold", (10, 10, 40, 40), 0, 3)
    pygame.draw.arc(page, "white", (60, 0, 16, 16), 0, 3)
    page.fill("white", (0, 40, 80, 2))
    assert not forgiven(machine, page, (30, 39), DESIGN)


def test_a_curve_in_the_backdrops_colour_forgives_nothing_on_the_backdrop():
    machine, page = boot(), pygame.Surface(DESIGN)
    pygame.draw.arc(pygame.Surface((20, 20)), "black", (0, 0, 20, 20), 0, 3)
    page.fill("white", (30, 30, 3, 5))
    assert not forgiven(machine, page, (29, 31), DESIGN)


def test_a_curve_that_others_cross_is_still_one_curve():
    machine, page = boot(), pygame.Surface(DESIGN)
    pygame.draw.arc(page, "white", (10, 10, 40, 40), 0, 3.2, 3)
    pygame.draw.arc(page, "gold", (22, 0, 16, 24), 0, 7, 2)
    above_curve = 30, int(np.flatnonzero(pixels_of(page)[:, 30] == 0xFFFFFF)[0]) - 1
    assert forgiven(machine, page, above_curve, DESIGN)
