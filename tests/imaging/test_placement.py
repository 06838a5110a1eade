import subprocess
import sys

import numpy as np
import pygame
import pytest

from harness.imaging.placement.infer_stage import infer_stage
from harness.imaging.placement.judge import check_placement
from harness.viewport import Bounded, ExpandThenStretch, Viewport
from tests.imaging.frames import (
    GOLD,
    NIGHT,
    SLATE,
    frame_of,
    menu,
    noisy,
    painted,
    photo,
    picture_of,
    pixels_of,
    shifted,
    shown,
    sprites,
    static,
    surface_of,
    write,
    zoomed,
)

DESIGN, PHONE, TABLET, SMALL = (480, 800), (720, 1560), (900, 1200), (320, 600)
SMOOTH = pygame.transform.smoothscale
SCENES = {
    "flat": (menu, PHONE),
    "flat, below scale 1": (menu, SMALL),
    "photo": (photo, TABLET),
    "photo, below scale 1": (photo, SMALL),
    "static": (lambda: static((320, 240)), (800, 480)),
    "pixel art": (sprites, (640, 360)),
}


def judged(frame, reference, policy="fit", masks=(), max_distortion=0.05):
    picture = picture_of(frame, reference.shape[::-1], policy)
    return check_placement(
        picture, reference, policy=policy, masks=masks, max_distortion=max_distortion
    )


def kinds(*args, **settings):
    findings = judged(*args, **settings)
    return None if findings is None else [finding.kind for finding in findings]


def stage_on(screen, policy="fit", design=DESIGN):
    return Viewport.of(design, screen, policy).stage


def plain(size, colour=NIGHT):
    return np.full(size[::-1], colour, np.uint32)


@pytest.fixture(params=SCENES)
def case(request):
    draw, screen = SCENES[request.param]
    reference = draw()
    return reference, screen, Viewport.of(reference.shape[::-1], screen)


def test_scaling_smoothing_rounding_and_noise_pass(case):
    reference, screen, viewport = case
    frames = [
        frame_of(reference, screen),
        frame_of(reference, screen, scale=SMOOTH),
        noisy(frame_of(reference, screen), 2),
        shown(reference, screen, np.add(viewport.stage, (1, 1, -1, 0))),
        shown(reference, screen, np.add(viewport.stage, (0, -1, 0, 1)), scale=SMOOTH),
    ]
    assert [judged(frame, reference) for frame in frames] == [[]] * 5


@pytest.mark.parametrize(
    ("right", "down", "words"), [(3, 0, "3 right"), (0, -3, "3 up"), (-9, 6, "9 left and 6 down")]
)
def test_an_offset_is_measured(case, right, down, words):
    reference, screen, viewport = case
    scale = viewport.scale[0]
    frame = shifted(frame_of(reference, screen), right * scale, down * scale)
    (finding,) = judged(frame, reference)
    assert (finding.code, finding.severity, finding.kind) == ("misplaced", "error", "off centre")
    assert f": {words}, in design units" in finding.message


@pytest.mark.parametrize(
    ("across", "down", "expected"),
    [
        (1.02, 1.02, ["too large"]),
        (0.98, 0.98, ["too small"]),
        (0.85, 0.85, ["too small"]),
        (1, 1.04, ["stretched"]),
        (1.08, 1, ["stretched", "out of proportion"]),
    ],
)
def test_a_wrong_scale_is_named(case, across, down, expected):
    reference, screen, _ = case
    assert kinds(zoomed(frame_of(reference, screen), across, down), reference) == expected


@pytest.mark.parametrize(
    "policy",
    ["fill", "stretch", "integer", "expand", Bounded(DESIGN, (600, 1100)), ExpandThenStretch()],
    ids=str,
)
def test_every_policy_is_judged_by_its_own_stage(policy):
    frame = frame_of(menu(), PHONE, policy, scale=SMOOTH)
    down = round(3 * Viewport.of(DESIGN, PHONE, policy).scale[1])
    assert judged(frame, menu(), policy) == []
    assert kinds(shifted(frame, 0, down), menu(), policy) == ["off centre"]
    assert kinds(zoomed(frame, 1.02, 1.02), menu(), policy) == ["too large"]


def test_the_screen_policy_is_judged_in_points():
    def verdict(frame):
        picture = picture_of(frame, None, "screen", scale=2)
        return check_placement(picture, menu(), policy="screen", masks=(), max_distortion=0.05)

    frame = menu((960, 1600))
    assert verdict(frame) == []
    assert [finding.kind for finding in verdict(shifted(frame, 6, 0))] == ["off centre"]
    in_pixels = shown(menu(), (960, 1600), (0, 0, *DESIGN))
    assert [finding.kind for finding in verdict(in_pixels)] == ["not scaled"]


MISTAKES = {
    "stretched over the whole screen": ("fit", lambda screen: (0, 0, *screen)),
    "scaled to fill the screen": ("fit", lambda screen: stage_on(screen, "fill")),
    "scaled to fit inside the screen": ("fill", stage_on),
    "not scaled by a whole number": ("integer", stage_on),
    "not scaled": ("fit", lambda screen: (0, 0, *DESIGN)),
    "not centred": ("fit", lambda screen: (0, 0, *stage_on(screen)[2:])),
    "centred without the scale": (
        "fit",
        lambda screen: ((screen[0] - 480) // 2, (screen[1] - 800) // 2, *stage_on(screen)[2:]),
    ),
}


@pytest.mark.parametrize("screen", [PHONE, TABLET])
@pytest.mark.parametrize("kind", MISTAKES)
def test_a_usual_mistake_has_one_name_on_every_device(kind, screen):
    policy, stage = MISTAKES[kind]
    assert kinds(shown(menu(), screen, stage(screen)), menu(), policy)[0] == kind
    assert judged(frame_of(menu(), screen, policy), menu(), policy) == []


def test_a_stretch_says_how_much_and_what_to_do():
    misplaced, distorted = judged(frame_of(menu(), PHONE, "stretch"), menu())
    assert misplaced.message == (
        "the picture is stretched over the whole screen: 100.0% of its width and 130.0% of its "
        "height. It covers 720x1560 px at (0, 0), not 720x1200 px at (0, 180).\n"
        "Scale both axes by one ratio, or declare the policy that the game really has."
    )
    assert (distorted.code, distorted.found) == ("distorted", "30.0%")


def test_distortion_is_only_what_passes_the_setting_and_the_policy():
    assert len(judged(frame_of(menu(), PHONE, "stretch"), menu(), max_distortion=0.31)) == 1
    assert [found.code for found in judged(frame_of(menu(), PHONE), menu(), "stretch")] == [
        "misplaced"
    ]


@pytest.mark.parametrize("screen", [PHONE, TABLET, SMALL, (500, 900)])
def test_a_redraw_at_device_size_passes_until_it_moves(screen):
    viewport = Viewport.of(DESIGN, screen)
    frame = shown(menu(viewport.stage[2:]), screen, viewport.stage)
    assert judged(frame, menu()) == []
    assert kinds(shifted(frame, np.ceil(3 * viewport.scale[0]), 0), menu()) == ["off centre"]


@pytest.mark.parametrize("screen", [PHONE, TABLET, (540, 960), (1366, 768), (1280, 720)])
def test_a_page_of_text_that_is_hinted_to_other_widths_passes(screen):
    def page(size):
        surface, scale = surface_of(plain(size)), size[0] / 480
        for row in range(16):
            words = f"{row * 37} lanterns were lit along the harbour wall that night"[row % 5 :]
            write(surface, words, int(21 * scale), topleft=(30 * scale, (60 + 40 * row) * scale))
        return pixels_of(surface)

    frame = shown(page(stage_on(screen)[2:]), screen, stage_on(screen))
    assert judged(frame, page(DESIGN)) == []
    assert judged(shifted(frame, 0, 12), page(DESIGN))[0].code == "misplaced"
    if stage_on(screen)[0]:
        assert kinds(zoomed(frame, 1.04, 1), page(DESIGN)) == ["stretched"]


@pytest.mark.parametrize(
    ("strip", "words"),
    [((0, 180, 720, 6), "4 at the top"), ((660, 0, 60, 1560), "40 at the right")],
)
@pytest.mark.parametrize("draw", [menu, photo])
def test_a_strip_of_bar_over_the_stage_is_a_crop(draw, strip, words):
    (finding,) = judged(painted(frame_of(draw(), PHONE), strip, 0), draw())
    assert finding.kind == "cropped"
    assert words in finding.message


def test_a_sliver_of_bar_is_rounding():
    assert judged(painted(frame_of(menu(), PHONE), (0, 180, 720, 1), 0), menu()) == []


def test_a_crop_is_seen_where_the_backdrop_has_the_colour_of_the_bars():
    reference = menu(over=plain(DESIGN, 0))
    assert kinds(painted(frame_of(reference, PHONE), (0, 970, 720, 590), 0), reference) == [
        "cropped"
    ]


def test_a_blank_frame_is_misplaced():
    assert kinds(plain(PHONE, 0), menu()) == ["blank"]
    assert kinds(plain(PHONE, 0), plain(DESIGN)) == ["blank"]


def test_another_picture_altogether_is_misplaced():
    assert kinds(frame_of(photo(seed=500), PHONE), photo()) == ["unlike the design"]


def test_a_featureless_picture_is_not_judged_unless_its_edge_is_wrong():
    frame = frame_of(plain(DESIGN), PHONE)
    assert judged(frame, plain(DESIGN)) is None
    assert judged(noisy(frame, 2), plain(DESIGN)) is None
    assert kinds(shifted(frame, 0, 9), plain(DESIGN)) == ["cropped"]


@pytest.mark.parametrize("size", [(1, 1), (3, 40), (9, 9)])
def test_a_design_smaller_than_a_patch_is_not_judged(size):
    reference = static(size)
    assert judged(noisy(frame_of(reference, (200, 200)), 2), reference) is None


def with_hud(pixels, scale=1):
    surface, corners = surface_of(pixels), ("topleft", "topright", "bottomleft", "bottomright")
    inside = surface.get_rect().inflate(-24 * scale, -24 * scale)
    for corner in corners:
        write(surface, "Score 120", 40 * scale, **{corner: getattr(inside, corner)})
    return pixels_of(surface)


@pytest.mark.parametrize("policy", ["fit", "expand"])
def test_an_anchored_hud_passes(policy):
    frame = with_hud(frame_of(menu(), PHONE, over=plain(PHONE)), 1.5)
    assert judged(frame, with_hud(menu()), policy) == []
    assert kinds(shifted(frame, 5, 0), with_hud(menu()), policy) == ["off centre"]


def test_a_hud_with_nothing_else_is_not_called_misplaced():
    assert judged(with_hud(plain(PHONE), 1.5), with_hud(plain(DESIGN)), "expand") is None


def layered(screen, world_policy, right=0):
    """A photograph under a `fit` menu, which can be moved by some pixels."""
    x, y, width, height = stage_on(screen)
    world = frame_of(photo(), screen, world_policy)
    interface = menu((width, height), over=world[y : y + height, x + right :][:, :width].copy())
    return shown(interface, screen, (x + right, y, width, height), over=world)


@pytest.mark.parametrize(
    ("world", "policy"),
    [("fill", "fit"), ("fill", "fill"), ("fill", "expand"), ("stretch", "expand")],
)
def test_a_backdrop_may_follow_another_policy(world, policy):
    reference = menu(over=photo())
    assert judged(layered(TABLET, world), reference, policy) == []
    assert judged(shifted(layered(TABLET, world), 6, 0), reference, policy)[0].code == "misplaced"


def test_a_backdrop_does_not_excuse_the_interface():
    assert kinds(layered(TABLET, "fill", right=9), menu(over=photo())) == ["off centre"]


@pytest.mark.parametrize("zoom", [1.06, 1.12, 1.2, 1.3])
def test_a_backdrop_that_covers_the_margins_under_a_hud_alone_is_not_called_misplaced(zoom):
    backdrop = zoomed(frame_of(photo(), PHONE), zoom, zoom)
    assert not judged(with_hud(backdrop, 1.5), with_hud(photo()), "expand")


def test_a_button_that_leaves_a_board_for_the_margin_is_no_crop():
    board = painted(plain(DESIGN), (40, 100, 400, 600), SLATE)
    reference = painted(board, (200, 40, 80, 90), SLATE)
    frame = painted(frame_of(board, PHONE, over=plain(PHONE)), (300, 20, 120, 135), SLATE)
    assert not judged(frame, reference, "expand")
    clipped = painted(frame_of(reference, PHONE, over=plain(PHONE)), (0, 0, 720, 285), NIGHT)
    assert kinds(clipped, reference, "expand") == ["cropped"]


def test_a_button_that_follows_a_cropped_side_inwards_is_no_crop():
    world = painted(plain(DESIGN), (200, 350, 80, 100), SLATE)
    reference = painted(world, (380, 20, 90, 90), GOLD)
    assert not judged(
        painted(frame_of(world, PHONE, "fill"), (525, 39, 176, 176), GOLD), reference, "fill"
    )
    clipped = painted(frame_of(reference, PHONE, "fill"), (701, 0, 19, 1560), NIGHT)
    assert kinds(clipped, reference, "fill") == ["cropped"]


def test_pieces_anchored_to_opposite_sides_are_no_stretch():
    def hud(size, scale, gap):
        surface = surface_of(plain(size))
        write(surface, "Score 120", 40 * scale, center=(size[0] / 2, gap * scale))
        write(surface, "Lives 3", 40 * scale, center=(size[0] / 2, size[1] - gap * scale))
        return pixels_of(surface)

    assert not judged(hud((480, 832), 1, 30), hud(DESIGN, 1, 30), "expand")
    assert judged(hud((480, 832), 1, 30), hud(DESIGN, 1, 30), "fit")[0].code == "misplaced"


def with_sprites(pixels, seed):
    for x, y in np.random.default_rng(seed).integers(0, (450, 770), (6, 2)):
        pixels = painted(painted(pixels, (x, y, 28, 28), GOLD), (x + 6, y + 6, 8, 8), SLATE)
    return pixels


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_sprites_that_differ_pass(seed):
    reference, frame = with_sprites(menu(), 0), frame_of(with_sprites(menu(), seed), PHONE)
    assert judged(frame, reference) == []
    assert kinds(shifted(frame, 0, 5), reference) == ["off centre"]


def test_masked_parts_are_no_evidence():
    reference = menu()
    reference[:560] = photo()[:560]
    scrolled = reference.copy()
    scrolled[:560] = np.roll(photo(), 30, axis=1)[:560]
    frame = frame_of(scrolled, PHONE)
    assert kinds(frame, reference) == ["off centre"]
    assert judged(frame, reference, masks=[(0, 0, 480, 560)]) == []
    assert judged(frame, reference, masks=[(0, 0, 480, 800)]) is None


@pytest.mark.parametrize("policy", ["fit", "fill", "stretch", "integer"])
@pytest.mark.parametrize("draw", [menu, photo])
def test_the_stage_of_a_policy_is_inferred_exactly(draw, policy):
    frame = frame_of(draw(), PHONE, policy, scale=SMOOTH)
    assert infer_stage(frame, draw()) == stage_on(PHONE, policy)


@pytest.mark.parametrize("stage", [(31, 207, 600, 1000), (100, 50, 500, 1300), (9, 9, 300, 500)])
def test_any_other_stage_is_inferred_closely(stage):
    assert infer_stage(shown(menu(), PHONE, stage), menu()) == pytest.approx(stage, abs=2)


def test_no_stage_is_inferred_without_the_picture():
    assert infer_stage(frame_of(photo(), PHONE), menu()) is None
    assert infer_stage(plain(PHONE), plain(DESIGN)) is None


def test_judging_imports_neither_scipy_nor_scikit_image(pytestconfig):
    script = (
        "import sys; from tests.imaging.test_placement import *\n"
        "assert judged(layered(TABLET, 'fill'), menu(over=photo())) == []\n"
        "assert not {'scipy', 'skimage'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=pytestconfig.rootpath, check=True)
