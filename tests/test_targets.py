import math

import pytest

from harness.targets import Affine, PlacedTarget, Target

QUARTER_TURN = Affine(0, -1, 1, 0)


@pytest.mark.parametrize(
    "shape",
    [
        {"nth": -1},
        {"enabled": "false"},
        {"nth": "first"},
        {"rect": (0, 0, 10, 10), "nth": 0},
        {"rect": (0, 0, 10)},
        {"rect": (0, 0, 0, 10)},
        {"rect": (math.nan, 0, 10, 10)},
        {"rect": ("0", 0, 10, 10)},
        {"rect": 10},
        {"center": (5, 5)},
        {"center": 5, "radius": 5},
        {"center": (5, 5), "radius": -1},
        {"rect": (0, 0, 10, 10), "radius": 5},
        {"rect": (0, 0, 10, 10), "center": (5, 5)},
        {"rect": (0, 0, 10, 10), "slop": -1},
        {"rect": (0, 0, 10, 10), "slop": math.nan},
    ],
)
def test_an_impossible_target_is_refused_by_name(shape):
    with pytest.raises(ValueError, match="target 'play'"):
        Target("play", **shape)


def test_a_circle_leaves_out_the_corners_of_its_bounds():
    circle, double = Target("a", center=(10, 10), radius=10), Affine(2, 0, 0, 2)
    assert PlacedTarget(Target("a", circle.rect), double).contains((2, 2))
    assert not PlacedTarget(circle, double).contains((2, 2))
    assert PlacedTarget(circle, double).contains((20, 2))


def test_maps_compose_in_order_and_invert():
    both = Affine(2, 0, 0, 3, 10, 0).then(QUARTER_TURN)
    assert both.apply((1, 1)) == (-3, 12)
    assert both.inverse().apply((-3, 12)) == pytest.approx((1, 1))


def test_a_turned_target_keeps_its_own_size():
    placed = PlacedTarget(Target("a", (0, 0, 30, 10)), QUARTER_TURN)
    assert (placed.size, placed.bounds) == ((30, 10), (-10, 0, 10, 30))
