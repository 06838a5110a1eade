import random
import subprocess
import sys

import pygame
import pytest

from harness.canvas import Canvas
from harness.viewport import Bounded, ExpandThenStretch, Viewport

DESIGN = (48, 80)
SCREENS = [(48, 80), (117, 255), (162, 216), (137, 77), (30, 41), (49, 81)]
WITH_MARGINS = ["expand", Bounded(DESIGN, (60, 100)), ExpandThenStretch()]
NOISE = pygame.image.frombytes(random.Random(0).randbytes(48 * 80 * 3), DESIGN, "RGB")
DIRT = pygame.Color("magenta")


def dirty(size, flags=0):
    surface = pygame.Surface(size, flags)
    surface.fill(DIRT)
    return surface


def rgb(surface):
    return pygame.image.tobytes(surface, "RGB")


def count(surface, color):
    return pygame.mask.from_threshold(surface, color, (1, 1, 1)).count()


@pytest.mark.parametrize("size", SCREENS)
@pytest.mark.parametrize("policy", ["fit", "fill", "stretch", "integer", *WITH_MARGINS], ids=str)
@pytest.mark.parametrize("flags", [0, pygame.SRCALPHA])
def test_point_sampling_is_pygames_scale_onto_the_stage(policy, size, flags):
    surface = dirty(size, flags)
    with Canvas(DESIGN, policy, background="navy", bars="navy").frame(surface) as pen:
        pen.image(NOISE, (0, 0))

    stage = pygame.Rect(Viewport.of(DESIGN, size, policy).stage)
    expected = pygame.Surface(size)
    expected.fill("navy")
    expected.blit(pygame.transform.scale(NOISE, stage.size), stage)
    assert rgb(surface) == rgb(expected)


@pytest.mark.parametrize("size", SCREENS)
@pytest.mark.parametrize("policy", ["fit", "fill", *WITH_MARGINS], ids=str)
@pytest.mark.parametrize("sampling", ["linear", "crisp"])
def test_nothing_of_the_last_frame_is_left(sampling, policy, size):
    surface = dirty(size)
    with Canvas(DESIGN, policy, sampling=sampling).frame(surface):
        pass
    assert count(surface, "black") == size[0] * size[1]


@pytest.mark.parametrize("sampling", ["point", "linear", "crisp"])
@pytest.mark.parametrize(("policy", "beside"), [("fit", "green"), ("expand", "red")])
def test_drawing_reaches_margins_but_not_bars(sampling, policy, beside):
    surface = dirty((96, 240))
    with Canvas(DESIGN, policy, sampling=sampling, bars="green").frame(surface) as pen:
        pen.rect("red", (-100, -100, 300, 300))
    assert surface.get_at((48, 0)) == surface.get_at((48, 239)) == pygame.Color(beside)


@pytest.mark.parametrize("sampling", ["point", "crisp"])
def test_a_shape_in_a_margin_is_where_the_viewport_says(sampling):
    surface = dirty((117, 255))
    with Canvas(DESIGN, "expand", sampling=sampling).frame(surface) as pen:
        pen.rect("red", (10, -11, 20, 6))
    (found,) = pygame.mask.from_threshold(surface, "red", (1, 1, 1)).get_bounding_rects()
    expected = Viewport.of(DESIGN, (117, 255), "expand").rect_to_device((10, -11, 20, 6))
    assert tuple(found) == pytest.approx(expected, abs=1)


@pytest.mark.parametrize(("sampling", "blurs"), [("point", False), ("linear", True)])
def test_only_linear_sampling_blurs_an_edge(sampling, blurs):
    surface = dirty((120, 200))
    with Canvas(DESIGN, sampling=sampling).frame(surface) as pen:
        pen.rect("white", (0, 0, 23, 80))
    assert (len({surface.get_at((x, 100)).r for x in range(120)}) > 2) == blurs


@pytest.mark.parametrize("sampling", ["point", "linear", "crisp"])
def test_a_clear_layer_covers_only_what_it_draws_this_frame(sampling):
    canvas = Canvas(DESIGN, sampling=sampling, background=None)
    for top in (10, 50):
        surface = dirty((96, 240))
        with canvas.frame(surface) as pen:
            pen.rect("white", (10, top, 20, 20))
    assert surface.get_at((40, 160)) == pygame.Color("white")
    assert surface.get_at((40, 80)) == surface.get_at((40, 5)) == DIRT
    # White over magenta keeps red at full, unless the edge picked up a dark fringe.
    assert min(surface.get_at((x, 160)).r for x in range(96)) >= 253


def test_the_canvas_imports_nothing_that_a_game_would_not_ship():
    code = (
        "import sys, pygame; before = set(sys.modules); import harness.canvas;"
        "print(*{m for m in set(sys.modules) - before"
        " if m.split('.')[0] not in sys.stdlib_module_names})"
    )
    output = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()[-1]
    others = {name for name in output.split() if not name.startswith(("harness.canvas", "pygame"))}
    assert others == {"harness", "harness.viewport", "harness.targets"}
