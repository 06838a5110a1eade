import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.imaging.grid import Axis, Grid
from harness.viewport import Viewport


@settings(derandomize=True, max_examples=150, deadline=None)
@given(design=st.integers(1, 2000), extra=st.integers(0, 3000))
def test_a_pixel_belongs_to_the_one_that_pygame_fills_it_from(design, extra):
    length = design + extra
    ramp = pygame.Surface((design, 1), depth=32)
    pygame.surfarray.blit_array(ramp, np.arange(design, dtype=np.uint32)[:, None])
    sources = pygame.surfarray.array2d(pygame.transform.scale(ramp, (length, 1)))[:, 0]
    assert np.array_equal(Axis(design, length, 0, length).cell(np.arange(length)), sources)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.integers(1, 900), st.integers(1, 2000), st.integers(-500, 500), st.integers(1, 2500))
def test_no_picture_pixel_is_left_empty(design, screen, start, length):
    axis = Axis(design, screen, start, length)
    cells = axis.cell(np.arange(screen)) + axis.origin
    assert np.array_equal(np.unique(cells), np.arange(axis.size))


@pytest.mark.parametrize(
    ("screen", "policy", "size", "shown"),
    [
        ((480, 800), "fit", (480, 800), (0, 0, 480, 800)),
        ((960, 2000), "fit", (480, 1000), (0, 100, 480, 800)),
        ((1179, 2556), "fit", (480, 1041), (0, 120, 480, 800)),
        ((960, 1200), "fill", (480, 600), (0, 0, 480, 600)),
        ((240, 500), "fit", (240, 500), (0, 50, 240, 400)),
        ((240, 1600), "stretch", (240, 800), (0, 0, 240, 800)),
    ],
)
def test_a_picture_is_the_whole_screen_and_never_larger(screen, policy, size, shown):
    grid = Grid.of(Viewport.of((480, 800), screen, policy))
    assert (grid.size, grid.shown) == (size, shown)


def test_a_part_of_the_picture_is_found_on_the_device():
    grid = Grid.of(Viewport.of((480, 800), (960, 2000)))
    assert grid.on_device((10, 100, 5, 5)) == (20, 200, 10, 10)
