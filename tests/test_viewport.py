import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.viewport import POLICIES, Bounded, ExpandThenStretch, Rect, Viewport

GEMSERK = Bounded((800, 480), (854, 600))
PHASER, SMALL_PHASER = ExpandThenStretch((1420, 960)), ExpandThenStretch((888, 600))

# Policy, design, screen; then the stage, the visible size and the scale, where published.
CASES = [
    # The MonoGame book, chapter 5.
    ("fit", (480, 800), (1179, 2556), (0, 295, 1179, 1965), None, (2.456, 2.456)),
    ("fit", (480, 800), (1640, 2360), (112, 0, 1416, 2360), None, (2.95, 2.95)),
    ("fit", (480, 800), (960, 1600), (0, 0, 960, 1600), None, (2, 2)),
    ("fit", (800, 800), (1080, 2400), (0, 660, 1080, 1080), None, (1.35, 1.35)),
    ("fit", (800, 800), (2400, 1080), (660, 0, 1080, 1080), None, (1.35, 1.35)),
    # SDL's own tests, and pygame-ce's SCALED | RESIZABLE.
    ("fit", (280, 240), (320, 240), (20, 0, 280, 240), None, (1, 1)),
    ("integer", (480, 800), (1179, 2556), (109, 478, 960, 1600), None, (2, 2)),
    # Cocos's view tests. Their fill is 1293 wide at -135, to within a pixel.
    ("fit", (1280, 760), (1024, 768), (0, 80, 1024, 608), None, (0.8, 0.8)),
    ("fill", (1280, 760), (1024, 768), (-135, 0, 1293, 768), None, (1.011, 1.011)),
    ("stretch", (1280, 760), (1024, 768), (0, 0, 1024, 768), None, (0.8, 1.011)),
    ("expand", (1280, 760), (1024, 768), (0, 80, 1024, 608), (1280, 960), (0.8, 0.8)),
    # Gemserk's virtual viewport for libGDX.
    ("expand", (640, 480), (800, 480), (80, 0, 640, 480), (800, 480), (1, 1)),
    (GEMSERK, None, (480, 320), None, (854, 569.33), (0.562, 0.562)),
    (GEMSERK, None, (800, 600), None, (800, 600), (1, 1)),
    # SBC Games' tutorial for Phaser.
    ("fit", (1280, 800), (1136, 640), (56, 0, 1024, 640), None, (0.8, 0.8)),
    ("fit", (1280, 800), (1024, 768), (0, 64, 1024, 640), None, (0.8, 0.8)),
    (PHASER, (1280, 800), (1136, 640), None, (1420, 800), (0.8, 0.8)),
    (PHASER, (1280, 800), (1024, 768), None, (1280, 960), (0.8, 0.8)),
    (SMALL_PHASER, (800, 500), (888, 500), (44, 0, 800, 500), (888, 500), (1, 1)),
    (SMALL_PHASER, (800, 500), (800, 600), (0, 50, 800, 500), (800, 600), (1, 1)),
    (SMALL_PHASER, (800, 500), (1600, 1000), (0, 0, 1600, 1000), (800, 500), (2, 2)),
    (SMALL_PHASER, (800, 500), (1200, 500), None, (888, 500), (1.351, 1)),
]

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
sizes = st.tuples(st.integers(100, 5000), st.integers(100, 5000))
points = st.tuples(st.floats(-5000, 5000), st.floats(-5000, 5000))
policies = st.sampled_from([*POLICIES, GEMSERK])


@pytest.mark.parametrize(("policy", "design", "screen", "stage", "visible", "scale"), CASES)
def test_published_figures(policy, design, screen, stage, visible, scale):
    viewport = Viewport.of(design, screen, policy)
    assert viewport.scale == pytest.approx(scale, abs=0.001)
    assert stage is None or viewport.stage == stage
    assert visible is None or viewport.visible.size == pytest.approx(visible, abs=0.005)


@seeded
@given(sizes, sizes, policies, points)
def test_points_and_rectangles_survive_a_round_trip(design, screen, policy, point):
    viewport, rect = Viewport.of(design, screen, policy, scale=2.625), (*point, 30, 40)
    assert viewport.to_design(viewport.to_device(point)) == pytest.approx(point, abs=1e-6)
    assert viewport.to_device(viewport.to_design(point)) == pytest.approx(point, abs=1e-6)
    assert viewport.rect_to_design(viewport.rect_to_device(rect)) == pytest.approx(rect, abs=1e-6)


@seeded
@given(sizes, sizes, policies)
def test_the_design_maps_onto_a_centred_stage(design, screen, policy):
    viewport = Viewport.of(design, screen, policy)
    x, y, width, height = viewport.stage
    assert viewport.to_device((0, 0)) == pytest.approx((x, y), abs=0.501)
    assert viewport.to_device(viewport.design) == pytest.approx((x + width, y + height), abs=0.501)
    assert abs(2 * x + width - screen[0]) <= 1
    assert abs(2 * y + height - screen[1]) <= 1


@seeded
@given(sizes, sizes, st.sampled_from(["fit", "expand", "stretch", "expand-then-stretch", GEMSERK]))
def test_the_stage_and_the_bars_tile_the_screen(design, screen, policy):
    viewport = Viewport.of(design, screen, policy)
    parts = [Rect(*part) for part in (viewport.stage, *viewport.bars)]
    assert sum(part.width * part.height for part in parts) == screen[0] * screen[1]
    for part in parts:
        assert 0 <= part.left < part.right <= screen[0]
        assert 0 <= part.top < part.bottom <= screen[1]
        assert sum(map(part.overlaps, parts)) == 1


@seeded
@given(sizes, sizes, st.sampled_from(["fit", "fill"]))
def test_one_axis_is_exact_and_the_other_within_a_pixel_of_the_shape(design, screen, policy):
    viewport = Viewport.of(design, screen, policy)
    scale = (min if policy == "fit" else max)(screen[0] / design[0], screen[1] / design[1])
    assert viewport.stage[2] == screen[0] or viewport.stage[3] == screen[1]
    assert viewport.stage[2:] == pytest.approx((design[0] * scale, design[1] * scale), abs=1)
    assert policy == "fit" or viewport.bars == []


@seeded
@given(sizes, sizes)
def test_integer_takes_the_largest_whole_scale_and_at_least_one(design, screen):
    times, down = Viewport.of(design, screen, "integer").scale
    most = min(screen[0] / design[0], screen[1] / design[1])
    assert times == down == max(1, int(most))


@seeded
@given(sizes)
def test_bounded_never_stretches_and_keeps_to_its_bounds_where_supported(screen):
    viewport = Viewport.of(None, screen, GEMSERK)
    width, height = (round(side, 6) for side in viewport.visible.size)
    assert viewport.scale[0] == pytest.approx(viewport.scale[1])
    assert width >= 800
    assert height >= 480
    assert viewport.supported == (width <= 854 and height <= 600)


def test_a_touch_in_a_bar_maps_outside_the_design():
    viewport = Viewport.of((480, 800), (1179, 2556))
    assert viewport.to_design((600, 294))[1] < 0 == viewport.to_design((600, 295))[1]


def test_margins_surround_a_stage_whose_corner_stays_at_zero():
    viewport = Viewport.of((640, 480), (1600, 960), "expand")
    assert viewport.visible == (-80, 0, 800, 480)
    assert viewport.margins == (0, 80, 0, 80)


def test_the_screen_policy_is_in_points():
    viewport = Viewport.of(None, (1179, 2556), "screen", scale=3)
    assert (viewport.design, viewport.to_device((10, 20))) == ((393, 852), (30, 60))


def test_of_two_designs_the_nearer_shape_is_chosen():
    both = [(480, 800), (800, 480)]
    assert [Viewport.of(both, screen).design for screen in [(768, 1024), (1024, 768)]] == both


@pytest.mark.parametrize(
    ("design", "screen", "visible"),
    [
        ((1280, 800), (5000, 800), (1420, 800)),
        ((1280, 800), (1280, 5000), (1280, 960)),
        ((800, 1280), (800, 5000), (800, 1420)),
        ((1280, 800), (1301, 800), (1302, 800)),
    ],
)
def test_expand_then_stretch_rounds_up_to_even_and_has_a_default_maximum(design, screen, visible):
    assert Viewport.of(design, screen, "expand-then-stretch").visible.size == pytest.approx(visible)


@pytest.mark.parametrize(
    ("design", "screen", "policy", "message"),
    [
        ((480, 800), (1, 1), "fitt", "unknown policy 'fitt'.*fit"),
        (None, (1, 1), "fit", "needs a design size"),
        ((0, 800), (1, 1), "fit", "design must be"),
        ((480.5, 800), (1, 1), "fit", "design must be"),
        ("480x800", (1, 1), "fit", "design must be"),
        ((480, 800), (100, 0), "fit", "screen must be"),
        ((480, 800), (1, 1), ExpandThenStretch((400, 900)), "smaller than the stage"),
    ],
)
def test_bad_arguments_are_named(design, screen, policy, message):
    with pytest.raises(ValueError, match=message):
        Viewport.of(design, screen, policy)


def test_a_game_can_ship_it_with_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import harness.viewport\n"
        "print(*{name.split('.')[0] for name in sys.modules.keys() - before})"
    )
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert set(imported) - sys.stdlib_module_names == {"harness"}
