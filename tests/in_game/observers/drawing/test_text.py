"""Text is listed where its pixels are, however it got there."""

import copy
import pickle

import pygame
import pygame.freetype
import pytest
from pygame import Rect, transform

from harness.in_game.observers import drawing
from harness.targets import Affine
from tests.in_game.observers.drawing.looking import assert_near, clear, items, lit, names

CHANGES = {
    "none": lambda s: s,
    "copy": lambda s: copy.deepcopy(copy.copy(s.copy())),
    "convert": lambda s: s.convert_alpha().premul_alpha(),
    "scale": lambda s: transform.scale(s, (120, 40)),
    "scale into": lambda s: transform.scale(s, (120, 40), dest_surface=clear((120, 40), "red")),
    "smoothscale by": lambda s: transform.smoothscale_by(surface=s, factor=1.5),
    "scale2x": lambda s: transform.scale2x(s),
    "flip": lambda s: transform.flip(s, True, flip_y=True),
    "quarter turn": lambda s: transform.rotate(s, 90),
    "rotozoom": lambda s: transform.rotozoom(s, 180, 1.5),
    "subsurface": lambda s: s.subsurface(5, 3, 65, 37).subsurface(2, 1, 60, 30),
    "scroll": lambda s: s.scroll(6, -4, pygame.SCROLL_ERASE) or s,
    "grayscale": lambda s: transform.grayscale(s),
}


@pytest.mark.parametrize("change", CHANGES)
def test_text_on_a_panel_that_is_changed(page, word, change):
    panel = clear((70, 40))
    panel.blit(word, (10, 6))
    page.blit(CHANGES[change](panel), (20, 30))
    [item] = items(page)
    assert (item.name, item.cuts, item.turned) == ("Play", frozenset(), False)
    assert_near(item.bounds, lit(page), 3)


class Sprite(pygame.sprite.Sprite):
    def __init__(self, image, place):
        super().__init__()
        self.image, self.rect = image, image.get_rect(topleft=place)


BLITS = {
    "floats": lambda page, word: page.blit(word, pygame.Vector2(30.9, 40.9)),
    "keywords": lambda page, word: page.blit(dest=Rect(30, 40, 1, 1), source=word),
    "two pairs": lambda page, word: page.blit(word, ((30, 40), (1, 1))),
    "a sprite as the place": lambda page, word: page.blit(word, Sprite(word, (30, 40))),
    "blits": lambda page, word: page.blits([(word, (30, 40), None, 0)], doreturn=False),
    "fblits": lambda page, word: page.fblits(iter([(word, (30, 40))])),
    "a group": lambda page, word: pygame.sprite.Group(Sprite(word, (30, 40))).draw(page),
    "on a subsurface": lambda page, word: page.subsurface(10, 10, 99, 99).blit(word, (20, 30)),
    "added": lambda page, word: page.blit(word.premul_alpha(), (30, 40), None, pygame.BLEND_ADD),
}


@pytest.mark.parametrize("blit", BLITS)
def test_each_kind_of_blit(page, word, blit):
    for _ in range(2):  # The second time, pygame's surfaces are known and the quick way is taken.
        page.fill("navy")
        BLITS[blit](page, word)
        assert [item.bounds for item in items(page)] == [
            tuple(word.get_bounding_rect().move(30, 40))
        ]


def test_a_generator_may_reuse_its_rectangle(page, word):
    def blits(place):
        for place.y in (10, 60):
            yield word, place

    page.blits(blits(Rect(0, 0, 1, 1)))
    first, second = items(page)
    assert second.bounds.y - first.bounds.y == 50


@pytest.mark.parametrize("smooth", [True, False])
@pytest.mark.parametrize("paper", [None, (99, 0, 0, 0)])
def test_bounds_are_the_ink(page, font, smooth, paper):
    page.blit(font.render(" one ", smooth, (255, 255, 255, 0), paper), (30, 40))
    assert_near(items(page)[0].bounds, lit(page), 1)


def test_size_and_colour_are_the_real_ones_on_the_screen(page, word):
    page.blit(transform.scale_by(word, 2), (0, 0))
    drawn = drawing.read(page, (700, 480), Affine(3, 0, 0, 3, 50, 0))
    assert (drawn.items[-1].size, drawn.items[-1].colour) == (22 * 6, (255, 255, 255))
    assert pickle.loads(pickle.dumps(drawn)) == drawn


def test_each_line_has_its_own_ink(page, font):
    page.blit(font.render("a long line\nend", True, "white"), (10, 10))
    [item] = items(page)
    long, short = item.parts
    assert long.bottom <= short.top
    assert short.width < long.width / 2


def test_slanting_text_says_so(page, word):
    page.blit(transform.rotate(word, 30), (20, 20))
    [item] = items(page)
    assert item.turned
    assert Rect(item.bounds).contains(lit(page))


@pytest.mark.parametrize("origin", [False, True])
@pytest.mark.parametrize("direct", [False, True])
def test_freetype(page, origin, direct):
    font = pygame.freetype.Font(None, 12)
    font.origin = origin
    if direct:
        font.render_to(page, (30, 60), "Play", "white", size=24)
    else:
        page.blit(font.render("Play", "white", "darkred", size=24)[0], (30, 60))
    [item] = items(page)
    assert (item.name, item.size) == ("Play", 24)
    assert_near(item.bounds, lit(page), 1)


@pytest.mark.parametrize(("text", "missing"), [("Café, 1\n2", ""), ("a設定設", "設定")])
def test_characters_that_the_font_lacks(page, font, text, missing):
    page.blit(font.render(text, True, "white"), (0, 0))
    pygame.freetype.Font(None, 20).render_to(page, (0, 100), text, "white")
    assert [item.missing for item in items(page)] == [missing, missing]


def _on_panel(page, word):
    panel = clear((30, 30))
    panel.blit(word, (0, 0))
    page.blit(panel, (60, 60))


def _in_clip(page, word):
    page.set_clip(60, 60, 30, 30)
    page.blit(word, (60, 60))


CUTS = {
    "stage": lambda page, word: page.blit(word, (180, 60)),
    "screen": lambda page, word: page.blit(word, (60, 150)),
    "panel": _on_panel,
    "clip": _in_clip,
    "clip by area": lambda page, word: page.blit(word, (60, 60), (0, 0, 30, 30)),
    "clip by subsurface": lambda page, word: page.blit(word.subsurface(0, 0, 30, 20), (60, 60)),
}


@pytest.mark.parametrize("cut", CUTS)
def test_what_cut_a_text(page, word, cut):
    CUTS[cut](page, word)
    window = pygame.Surface((300, 150 if cut == "screen" else 160))
    window.blit(page, (50, 0 if cut != "screen" else -8))
    [item] = items(window, stage=(50, 0, 200, 160))
    assert cut.split()[0] in item.cuts
    assert cut == "screen" or len(item.cuts) == 1
    assert item.whole.size == word.get_bounding_rect().size != item.clipped.size


def test_only_the_room_around_the_ink_is_off_the_edge(page, font):
    page.blit(font.render("one", True, "white"), (10, -3))
    assert items(page)[0].cuts == frozenset()


def test_white_text_that_is_tinted_and_faded(page, word):
    word.blit(clear(word.size, (200, 100, 0, 128)), (0, 0), None, pygame.BLEND_RGBA_MULT)
    word.set_alpha(128)
    page.blit(word, (0, 0))
    [item] = items(page)
    assert (item.colour, item.dimmed) == ((200, 100, 0), pytest.approx(0.75, abs=0.01))


def test_text_that_is_faded_pixel_by_pixel(page, word):
    pygame.surfarray.pixels_alpha(word)[:] //= 4
    page.blit(word, (0, 0))
    assert items(page)[0].opacity == pytest.approx(0.25, abs=0.01)
    assert not drawing.read(page).unseen


def test_a_surface_is_listed_as_it_was_when_drawn(page, word):
    page.blit(word, (0, 0))
    word.fill("red")
    page.blit(word, (0, 50))
    assert names(page) == ["Play"]


def test_text_alone_is_the_same_text(page, word):
    for y in (10, 60, 110):
        page.blit(word, (10, y))
        pygame.draw.circle(page, "red", (50, y + 5), 12)
        assert list(drawing.read(page, text_only=True).items) == items(page.copy())
