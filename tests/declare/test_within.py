"""What `within=` may be, and the screens that it gives."""

from pathlib import Path

import pygame
import pytest

from harness import Scene
from harness.canvas import Canvas
from harness.declare.settings import Settings
from harness.declare.validation import declare
from harness.declare.within import staged
from harness.devices import Device
from harness.support.errors import UsageError
from harness.viewport import POLICIES, Viewport

DESIGN = (120, 200)


def declared(within):
    scene = type("Level", (Scene,), {"design": DESIGN, "within": within})
    return declare(Path(), "level", "", "Level", scene, Settings())


@pytest.mark.parametrize("policy", POLICIES)
def test_a_policy_does_in_a_part_what_it_would_on_a_screen_of_that_size(policy):
    alone = Viewport.of(DESIGN, (300, 410), policy, 2)
    inside = Viewport.of(DESIGN, (350, 500), policy, 2, within=(20, 60, 300, 410))

    def moved(box):
        return box[0] + 20, box[1] + 60, *box[2:]

    assert (inside.stage, inside.bars) == (moved(alone.stage), list(map(moved, alone.bars)))
    assert inside.visible == pytest.approx(alone.visible)
    assert sum(width * height for *_, width, height in inside.outside) == 350 * 500 - 300 * 410


@pytest.mark.parametrize(
    ("within", "screen"),
    [
        ("safe", DESIGN),
        (lambda screen: (0, 300, screen.size[0], screen.size[1] - 300), (120, 500)),
        (lambda screen: pygame.Rect(0, 0, screen.size[0] * 0.75, screen.size[1]), (160, 200)),
        (lambda screen: (0, 0, 100, 100), DESIGN),
        (lambda screen: (0, 60, 240, 400), (240, 460)),
    ],
)
def test_the_design_size_run_gets_a_screen_with_room_for_the_design(within, screen):
    assert declared(within).design_screens == ((DESIGN, screen),)


@pytest.mark.parametrize(
    ("within", "says"),
    [
        ("save", "must be \"safe\", or a function .* not 'save'"),
        ((0, 60, 320, 420), "or a function"),
        (lambda screen: None, "must give .x, y, width, height., not None"),
        (lambda screen: (0, 0, float("nan"), 1), "must give"),
        (lambda screen: (0, 60, *screen.size), "not a part of a 120x200 screen"),
        (lambda screen: screen.width, "within raised AttributeError"),
        (lambda: (0, 0, 1, 1), "within raised TypeError"),
        (lambda self, screen: (0, 0, 1, 1), "@staticmethod"),
    ],
)
def test_a_bad_one_is_refused_as_the_scene_loads(within, says):
    with pytest.raises(UsageError, match=f"Level: .*{says}"):
        declared(within)


def test_a_scenes_own_method_of_that_name_is_left_alone():
    assert declared(lambda self, x, y: True).design_screens == ()


@pytest.mark.parametrize("rect", [(0, 60, 240, 520), (0, 600, 240, -80), (-1, 0, 9, 9)])
def test_a_rectangle_must_lie_on_the_screen(rect):
    screen = Device(size=(240, 520)).screen(DESIGN, "fit")
    with pytest.raises(UsageError, match="not a part of a 240x520 screen"):
        staged(screen, DESIGN, "fit", lambda screen: rect)


@pytest.mark.parametrize("sampling", ["point", "linear", "crisp"])
@pytest.mark.parametrize("policy", ["fill", "expand", "stretch"])
def test_a_canvas_draws_and_answers_only_in_its_part(policy, sampling):
    surface, part = pygame.Surface((300, 300)), pygame.Rect(10, 50, 280, 240)
    canvas = Canvas(
        DESIGN, policy, within=lambda screen: part, sampling=sampling, background="red", bars="blue"
    )
    with canvas.frame(surface) as pen:
        pen.target("all", (-500, -500, 1000, 1000))
    red = pygame.mask.from_threshold(surface, "red", (9, 9, 9))
    assert red.get_bounding_rects() == [part]
    assert surface.get_at((5, 5)) == pygame.Color("blue")
    assert canvas.layout.safe == pytest.approx(canvas.layout.viewport.rect_to_design(part))
    clicks = (pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(150, y), button=1) for y in (49, 50))
    assert list(map(canvas.hit, clicks)) == [None, "all"]
