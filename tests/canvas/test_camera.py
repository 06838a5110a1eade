import math

import pytest

from harness.canvas import Camera, Layout
from harness.viewport import Viewport

LAYOUT = Layout(Viewport.of((800, 480), (800, 480)))
WORLD = (0, 0, 2000, 1000)


def shown(camera, point, layout=LAYOUT, **parallax):
    return pytest.approx(camera.shot(**parallax)(layout).apply(point), abs=1e-6)


def test_it_scrolls_at_its_velocity():
    camera = Camera((400, 240), velocity=(120, -20))
    camera.update(0.5)
    assert shown(camera, (100, 100)) == (40, 110)


def test_it_follows_only_beyond_the_slack():
    camera = Camera((100, 100))
    camera.follow((130, 160), slack=(40, 40))
    assert camera.position == (100, 120)


def test_zoom_and_spin_are_about_the_pivot():
    camera = Camera((50, 50), zoom=2, angle=90, pivot=(100, 200))
    assert shown(camera, (50, 50)) == (100, 200)
    assert shown(camera, (60, 50)) == (100, 220)


@pytest.mark.parametrize(("speed", "moved"), [(1, 300), (2 / 3, 200), (1 / 3, 100), (0, 0)])
def test_a_far_layer_scrolls_more_slowly(speed, moved):
    assert shown(Camera((700, 240)), (0, 0), speed=speed) == (-moved, 0)


def test_a_far_layer_can_be_smaller_instead():
    assert shown(Camera((700, 240)), (900, 240), scale=0.5) == (500, 240)


@pytest.mark.parametrize("zoom", [1, 2])
def test_the_view_stops_at_the_edge_of_the_world(zoom):
    assert shown(Camera((-50, -50), zoom, world=WORLD), (0, 0)) == (0, 0)
    assert shown(Camera((5000, 5000), zoom, world=WORLD), (2000, 1000)) == (800, 480)


@pytest.mark.parametrize(("has_bars", "left"), [(True, 0), (False, -100)])
def test_margins_count_as_view_but_bars_do_not(has_bars, left):
    wide = Layout(Viewport.of((800, 480), (1000, 480)), has_bars)
    assert shown(Camera(world=WORLD), (0, 0), wide) == (left, 0)


def test_a_world_smaller_than_the_view_is_centred():
    assert shown(Camera((999, 0), world=(0, 0, 100, 100)), (50, 50)) == (400, 240)


@pytest.mark.parametrize("eased", [False, True])
def test_a_shake_keeps_to_its_reach_and_ends(eased):
    camera, offsets = Camera(), []
    camera.shake(units=10, seconds=3, eased=eased)
    for _ in range(200):
        camera.update(1 / 60)
        x, y = camera.shot()(LAYOUT).apply((0, 0))
        offsets.append(max(abs(x - 400), abs(y - 240)))
    assert 8 < max(offsets) <= 10
    assert (max(offsets[150:179]) < 1) == eased
    assert set(offsets[181:]) == {0}


@pytest.mark.parametrize("zoom", [0, -1, math.nan])
def test_a_zoom_that_cannot_be_inverted_is_refused(zoom):
    with pytest.raises(ValueError, match="zoom must be above zero"):
        Camera(zoom=zoom).shot()(LAYOUT)
