from types import SimpleNamespace

import pygame
import pytest

from harness.canvas import Canvas

NOTCHED = SimpleNamespace(scale=2, safe_area=(0, 60, 200, 500))


def layout(policy, size=(200, 600), screen=NOTCHED):
    canvas = Canvas((100, 200), policy)
    canvas.resize(size, screen)
    return canvas.layout


@pytest.mark.parametrize(
    ("area", "rect"),
    [("stage", (0, 0, 100, 200)), ("visible", (0, -50, 100, 300)), ("safe", (0, -20, 100, 250))],
)
@pytest.mark.parametrize(
    "name",
    [
        *("topleft", "midtop", "topright"),
        *("midleft", "center", "midright"),
        *("bottomleft", "midbottom", "bottomright"),
    ],
)
def test_anchors_are_named_as_on_a_pygame_rect(name, area, rect):
    assert layout("expand").anchor(name, to=area) == getattr(pygame.Rect(rect), name)


def test_an_offset_is_in_units_or_a_share_of_the_area():
    assert layout("expand").anchor("topright", (-8, "10%")) == (92, 5)


def test_bars_are_neither_visible_nor_safe():
    assert layout("fit").visible == layout("fit").safe == (0, 0, 100, 200)


def test_insets_reach_the_stage_where_there_are_no_bars():
    screen = SimpleNamespace(scale=2, safe_area=(0, 60, 200, 300))
    assert layout("fit", (200, 400), screen).safe == (0, 30, 100, 150)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: layout("fit").anchor("top-left"), "unknown anchor 'top-left'"),
        (lambda: layout("fit").anchor("center", to="viewport"), "unknown area 'viewport'"),
        (lambda: layout("fit").anchor("center", ("10", 0)), "such as \"10%\", not '10'"),
        (lambda: Canvas((100, 200), sampling="nearest"), "unknown sampling 'nearest'"),
        (lambda: Canvas((100, 200), "letterbox"), "unknown policy 'letterbox'"),
        (lambda: Canvas(), "needs a design size"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
