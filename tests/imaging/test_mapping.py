import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.imaging.grid import Grid, area
from harness.imaging.mapping import find_grid, groups, map_back, scale_forward
from harness.imaging.pixels import channels
from harness.viewport import Viewport
from tests.imaging.frames import frame_of, menu, painted, picture_of, shown, static

sizes = st.tuples(st.integers(1, 90), st.integers(1, 90))
extras = st.tuples(st.integers(0, 400), st.integers(0, 400))


@settings(derandomize=True, max_examples=80, deadline=None)
@given(sizes, extras, st.sampled_from(["fit", "stretch", "integer"]))
def test_a_point_scaled_frame_maps_back_identical(design, extra, policy):
    original = static(design)
    frame = frame_of(original, (design[0] + extra[0], design[1] + extra[1]), policy)
    picture = picture_of(frame, design, policy)
    assert picture.exact
    assert np.array_equal(picture.pixels[area(picture.grid.shown)], original)
    assert np.array_equal(scale_forward(picture), frame)


@pytest.mark.parametrize("rounding", [(0, 0, 0, -1), (0, 1, 0, -1), (0, 1, 0, 0), (0, 0, -1, 0)])
def test_a_stage_rounded_differently_is_found_and_shares_its_picture(rounding):
    stage = tuple(np.add((0, 295, 1179, 1965), rounding).tolist())
    picture = picture_of(shown(menu(), (1179, 2556), stage), (480, 800))
    assert (picture.grid.stage, picture.exact) == (stage, True)
    assert np.array_equal(picture.pixels[area(picture.grid.shown)], menu())


def test_a_redraw_keeps_the_intended_stage():
    grid = Grid.of(Viewport.of((480, 800), (750, 1334)))
    assert find_grid(shown(menu(grid.stage[2:]), grid.screen, grid.stage), grid) == grid


def test_each_group_is_averaged():
    frame = painted(np.zeros((4, 4), np.uint32), (0, 0, 1, 1), 0x4080FF)
    picture = map_back(frame, Grid.of(Viewport.of((2, 2), (4, 4))))
    assert (picture.pixels.tolist(), picture.exact) == ([[0x102040, 0], [0, 0]], False)


def test_below_scale_1_the_devices_own_pixels_are_kept():
    frame = static((60, 120))
    assert np.array_equal(picture_of(frame, (480, 800)).pixels, frame)


def test_a_frame_of_another_size_is_refused():
    with pytest.raises(ValueError, match=r"\(5, 4\) is not on a screen of \(4, 4\)"):
        map_back(static((5, 4)), Grid.of(Viewport.of((2, 2), (4, 4))))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(sizes, extras, st.integers(0, 3))
def test_the_top_byte_of_a_frame_changes_nothing(design, extra, specks):
    frame = frame_of(static(design) & 0x800000, (design[0] + extra[0], design[1] + extra[1]))
    random = np.random.default_rng(specks)
    frame.flat[random.integers(0, frame.size, specks)] = 0x40FF40
    clean = picture_of(frame, design)
    marked = picture_of(frame | random.integers(0, 2, frame.shape, np.uint32) << 24, design)
    assert (marked.grid, marked.exact) == (clean.grid, clean.exact)
    assert np.array_equal(marked.pixels, clean.pixels)
    assert np.array_equal(clean.pixels, plainly_averaged(frame, clean.grid))


def plainly_averaged(frame, grid):
    total = channels(frame).astype(float)
    for axis, along in enumerate((groups(grid.y), groups(grid.x))):
        total = np.add.reduceat(total, along.first, axis)
    counts = np.outer(groups(grid.y).size, groups(grid.x).size)[..., None]
    return (total / counts + 0.5).astype(np.uint8).view(np.uint32)[..., 0]
