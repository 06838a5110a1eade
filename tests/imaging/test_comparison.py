import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.imaging.compare.difference import compare
from harness.imaging.grid import Grid
from harness.imaging.mapping import map_back
from harness.protocol.curves import Curve
from harness.viewport import Viewport
from tests.imaging.frames import CREAM, GOLD, NIGHT, frame_of, noisy, painted, sprites

DESIGN = (64, 48)
BLOCK = painted(np.full((48, 64), NIGHT, np.uint32), (10, 10, 40, 20), GOLD)


def difference(before, after, design=DESIGN, *, tolerance=2, masks=(), forgive=()):
    grid = Grid.of(Viewport.of(design, before.shape[::-1]))
    pictures = map_back(before, grid), map_back(after, grid)
    return compare(*pictures, after, tolerance=tolerance, masks=masks, forgive=forgive)


@pytest.mark.parametrize(
    ("colour", "options", "count"),
    [
        (NIGHT + 0x020202, {}, 0),
        (NIGHT + 3, {}, 12),
        (NIGHT + 1, {"tolerance": 0}, 12),
        (NIGHT + 0x090000, {"tolerance": 9}, 0),
        (CREAM, {"masks": [(2, 2, 4, 3)]}, 0),
        (CREAM, {"masks": [(2, 2, 3, 3)]}, 3),
        (CREAM, {"masks": [(-50, -50, 52.5, 99)]}, 9),
        (CREAM, {"masks": [(500, 500, 9, 9)]}, 12),
    ],
)
@pytest.mark.parametrize("screen", [DESIGN, (200, 300)])
def test_pixels_are_counted_in_design_space(screen, colour, options, count):
    frames = (frame_of(pixels, screen) for pixels in (BLOCK, painted(BLOCK, (2, 2, 4, 3), colour)))
    found = difference(*frames, **options)
    assert (found.count, found.identical) == (count, False)


def test_equal_frames_are_identical():
    assert difference(BLOCK, BLOCK.copy()).identical


screens = st.tuples(st.integers(100, 700), st.integers(80, 700))
SUBTLE = {
    "sliver": lambda frame, x, y, width, height: painted(frame, (x, y + height - 1, width, 1), 0),
    "seam": lambda frame, x, y, width, height: frame + painted(frame * 0, (x + 9, y, 1, height), 3),
    "tint": lambda frame, *stage: frame + 0x000300,
    "linear filtering": lambda frame, *stage: frame_of(
        sprites(), frame.shape[::-1], scale=pygame.transform.smoothscale
    ),
    "comma": lambda frame, *stage: frame_of(
        painted(sprites(), (3, 45, 1, 2), CREAM), frame.shape[::-1]
    ),
}


@pytest.mark.parametrize("change", SUBTLE)
@settings(derandomize=True, max_examples=12, deadline=None)
@given(screen=screens)
def test_a_subtle_change_stays_visible_at_any_scale(change, screen):
    frame = frame_of(sprites(), screen)
    changed = SUBTLE[change](frame, *Viewport.of(DESIGN, screen).stage)
    curves = [Curve(colour, (9, 9), (0, 0, 9, 9), 4) for colour in (CREAM, GOLD, NIGHT)]
    assert difference(frame, changed, forgive=curves).count > 0


@settings(derandomize=True, max_examples=20, deadline=None)
@given(screens, st.sampled_from([pygame.transform.scale, pygame.transform.smoothscale]))
def test_noise_of_2_levels_passes(screen, scale):
    frame = frame_of(sprites(), screen, scale=scale)
    assert difference(frame, noisy(frame, 2)).count == 0


@pytest.mark.parametrize(
    ("box", "colour", "count", "forgiven"),
    [
        pytest.param((20, 9, 1, 1), GOLD, 0, 1, id="a bump on an edge"),
        pytest.param((20, 10, 2, 1), NIGHT, 0, 2, id="a nick of two"),
        pytest.param((20, 9, 3, 1), GOLD, 3, 0, id="a bump of three"),
        pytest.param((20, 9, 1, 1), CREAM, 1, 0, id="a new colour"),
        pytest.param((3, 3, 1, 1), GOLD, 1, 0, id="a star"),
    ],
)
def test_only_a_ragged_edge_is_forgiven_and_only_on_request(box, colour, count, forgiven):
    changed = painted(BLOCK, box, colour)
    for pair in ((BLOCK, changed), (changed, BLOCK)):
        found = difference(*pair, forgive=[Curve(GOLD, DESIGN, (10, 10, 40, 20), 40)])
        assert (found.count, found.forgiven) == (count, forgiven)
        assert difference(*pair).count == count + forgiven


@pytest.mark.parametrize(("specks", "count"), [(50, 0), (51, 51)])
def test_at_most_50_pixels_are_forgiven(specks, count):
    edge = painted(np.full((9, 160), NIGHT, np.uint32), (0, 3, 160, 3), GOLD)
    ragged = edge.copy()
    ragged[2, : 3 * specks : 3] = GOLD
    curve = Curve(GOLD, (160, 9), (0, 3, 160, 3), 160)
    assert difference(edge, ragged, (160, 9), forgive=[curve]).count == count
