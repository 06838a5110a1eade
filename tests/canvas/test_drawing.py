import pygame
import pytest

from harness.canvas import Canvas, Pen, surface_cache


def inked(paint, size=(300, 300), policy="fit"):
    """The bounds of what `paint` draws on a crisp 100x100 canvas."""
    surface = pygame.Surface(size, pygame.SRCALPHA)
    with Canvas((100, 100), policy, sampling="crisp", background=None).frame(surface) as pen:
        paint(pen)
    return surface.get_bounding_rect()


def block(color, size=(20, 10)):
    image = pygame.Surface(size)
    image.fill(color)
    return image


SHAPES = {
    "rect": lambda pen: pen.rect("red", (0, 0, 20, 10)),
    "rounded": lambda pen: pen.rect("red", (0, 0, 20, 10), radius=4),
    "polygon": lambda pen: pen.polygon("red", [(0, 0), (20, 0), (20, 10), (0, 10)]),
    "image": lambda pen: pen.image(block("red"), (0, 0)),
    "smooth image": lambda pen: pen.image(block("red", (8, 8)), (0, 0, 20, 10), smooth=True),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("angle", "bounds"),
    [(0, (150, 120, 120, 60)), (90, (90, 120, 60, 120)), (180, (30, 60, 120, 60))],
)
def test_every_shape_goes_through_the_same_transform(shape, angle, bounds):
    found = inked(lambda pen: SHAPES[shape](pen.moved((50, 40), scale=2, angle=angle)))
    assert tuple(found) == pytest.approx(bounds, abs=2)


def test_a_turned_image_has_clear_corners():
    surface = block("blue", (60, 60))
    Pen.onto(surface).moved((30, 30), angle=45).image(block("red", (30, 30)), (-15, -15))
    assert surface.get_at((30, 12)) == pygame.Color("red")
    assert surface.get_at((12, 12)) == pygame.Color("blue")


def test_stretching_reaches_circles_and_text():
    def word(pen):
        pen.text("white", "Wide", (50, 50), 20)

    ellipse = inked(lambda pen: pen.circle("red", (50, 50), 10), (600, 300), "stretch")
    assert ellipse.size == pytest.approx((120, 60), abs=1)
    plain, wide = inked(word), inked(word, (600, 300), "stretch")
    assert wide.size == pytest.approx((2 * plain.width, plain.height), abs=3)


def test_text_hangs_from_its_anchor():
    ending = inked(lambda pen: pen.text("white", "HH", (50, 50), 10, anchor="bottomright"))
    starting = inked(lambda pen: pen.text("white", "HH", (50, 50), 10, anchor="topleft"))
    assert ending.bottomright == pytest.approx((145, 145), abs=5)
    assert starting.topleft == pytest.approx((155, 155), abs=5)


@pytest.mark.parametrize("angle", [0, 30])
def test_empty_text_draws_nothing(angle):
    assert not inked(lambda pen: pen.moved((50, 50), angle=angle).text("red", "", (0, 0), 10))


def test_tiles_leave_no_seam_at_a_fractional_scale():
    surface = pygame.Surface((137, 137))
    with Canvas((100, 100), sampling="crisp").frame(surface) as pen:
        for x in range(0, 100, 5):
            pen.rect("white", (x, 0, 5, 100))
    assert {surface.get_at((x, 9)).r for x in range(137)} == {255}


def test_a_hairline_survives_a_small_screen():
    assert inked(lambda pen: pen.rect("red", (50, 0, 1, 100)), (30, 30)).size == (1, 30)
    assert inked(lambda pen: pen.line("red", [(50, 0), (50, 99)]), (30, 30)).size == (1, 30)


@pytest.mark.parametrize(("cache", "shown"), [(True, "red"), (False, "blue")])
def test_a_scaled_image_is_kept_unless_it_is_said_to_change(cache, shown):
    surface, image = pygame.Surface((40, 20)), pygame.Surface((20, 10))
    pen = Pen.onto(surface, scale=2)
    for color in ("red", "blue"):
        image.fill(color)
        pen.image(image, (0, 0), cache=cache)
    assert surface.get_at((5, 5)) == pygame.Color(shown)


def test_the_cache_keeps_what_is_in_use_and_drops_the_rest(monkeypatch):
    monkeypatch.setattr(surface_cache, "_GENERATION_PIXELS", 20_000)
    cache = surface_cache.SurfaceCache()
    used, unused = cache.get(block, ("red",)), cache.get(block, ("blue",))
    for shade in range(100):
        cache.get(block, ((shade, 0, 0),))
        assert cache.get(block, ("red",)) is used
    assert cache.get(block, ("blue",)) is not unused
