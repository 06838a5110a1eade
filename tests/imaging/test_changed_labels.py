from itertools import permutations

import numpy as np
import pygame
import pytest
from PIL import ImageFilter

from harness.imaging.compare.description import describe
from harness.imaging.compare.difference import compare
from harness.imaging.pixels import from_image, to_image
from tests.imaging.frames import NIGHT, frame_of, photo, picture_of, pixels_of, surface_of

DESIGN = (160, 100)
COLOURS = ("white", (255, 200, 0), "red", "green", "cyan", "grey60", "black")
SCALINGS = {
    "design size": (DESIGN, pygame.transform.scale),
    "point": ((375, 260), pygame.transform.scale),
    "smooth": ((375, 260), pygame.transform.smoothscale),
    "shrunk": ((120, 75), pygame.transform.smoothscale),
}


def page(words="Options", colour="white", right=0, over=None):
    """Two labels: one on the page, and one on a button."""
    pygame.font.init()
    surface = surface_of(np.full(DESIGN[::-1], NIGHT, np.uint32) if over is None else over)
    surface.fill((40, 90, 190), (5, 55, 150, 40))
    image = pygame.font.Font(None, 32).render(words, True, colour)
    for y in (20, 75):
        surface.blit(image, image.get_rect(center=(80 + right, y)))
    return pixels_of(surface)


def kind(before, after, scaling):
    screen, scale = SCALINGS[scaling]
    frames = [frame_of(pixels, screen, scale=scale) for pixels in (before, after)]
    pictures = [picture_of(frame, DESIGN) for frame in frames]
    difference = compare(*pictures, frames[1], tolerance=2, masks=(), forgive=())
    return describe(*pictures, difference, []).kind


@pytest.mark.parametrize("on_photo", [False, True])
@pytest.mark.parametrize("scaling", SCALINGS)
def test_a_label_in_another_colour_was_recoloured(scaling, on_photo):
    # The photograph is mostly grey, and a label that cannot be seen has no shape to keep.
    colours = [colour for colour in COLOURS if not (on_photo and colour == "grey60")]
    pages = {c: page(colour=c, over=photo(DESIGN) if on_photo else None) for c in colours}
    kinds = {(a, b): kind(pages[a], pages[b], scaling) for a, b in permutations(colours, 2)}
    assert {pair: k for pair, k in kinds.items() if k != "recoloured"} == {}


@pytest.mark.parametrize("scaling", SCALINGS)
def test_a_label_with_other_words_has_not_moved(scaling):
    texts = "Play", "Replay", "Options", "Option", "Score 9", "Score 10", "9 coins", "12 coins"
    kinds = {(a, b): kind(page(a), page(b), scaling) for a, b in permutations(texts, 2)}
    assert {pair: k for pair, k in kinds.items() if k != "changed"} == {}


@pytest.mark.parametrize("colour", ["white", "red", "black"])
@pytest.mark.parametrize("scaling", ["design size", "point", "smooth"])
def test_a_true_blur_or_move_of_a_label_keeps_its_name(scaling, colour):
    sharp = page(colour=colour)
    soft = from_image(to_image(sharp).filter(ImageFilter.GaussianBlur(1)))
    assert kind(sharp, soft, scaling).startswith("blurred")
    assert kind(soft, sharp, scaling).startswith("sharpened")
    for right in (1, 3, 7):
        assert kind(sharp, page(colour=colour, right=right), scaling) == f"moved {right} right"
