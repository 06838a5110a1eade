"""What a renderer draws is listed where its pixels are."""

import pygame
import pytest
from pygame._sdl2.video import Image, Renderer, Texture

from harness.in_game.observers import drawing
from tests.in_game.observers.drawing.looking import assert_near, items, lit, names


@pytest.fixture
def renderer():
    window = pygame.Window(size=(200, 160))
    renderer = Renderer(window, target_texture=True)
    renderer.draw_color = "navy"
    renderer.clear()
    return renderer


def through_a_target(renderer, texture):
    renderer.target = target = Texture(renderer, (100, 80), target=True)
    renderer.clear()
    texture.draw(dstrect=(10, 10))
    renderer.target = None
    target.draw()


def in_a_viewport(renderer, texture):
    renderer.scale = 2, 2
    renderer.set_viewport((10, 20, 80, 50))
    texture.draw(dstrect=(5, 5))
    renderer.scale = 1, 1
    renderer.set_viewport(None)


def at_a_logical_size(renderer, texture):
    renderer.logical_size = 70, 80
    texture.draw(dstrect=(5, 5))
    renderer.logical_size = 0, 0


DRAWS = {
    "at a point": lambda r, t: t.draw(dstrect=(30, 40)),
    "stretched": lambda r, t: t.draw(None, (30, 40, 120, 60)),
    "all over": lambda r, t: t.draw(),
    "cropped": lambda r, t: t.draw((0, 0, 44, 22), (30, 40, 88, 44)),
    "turned": lambda r, t: t.draw(dstrect=(60, 40), angle=90, origin=(0, 0), flip_x=True),
    "blitted": lambda r, t: r.blit(t, pygame.Rect(30, 40, 90, 44)),
    "as an image": lambda r, t: Image(t).draw(dstrect=(30, 40)),
    "as a blitted image": lambda r, t: r.blit(Image(t), pygame.Rect(30, 40, 90, 44)),
    "through a target": through_a_target,
    "in a viewport": in_a_viewport,
    "at a logical size": at_a_logical_size,
}


@pytest.mark.parametrize("how", DRAWS)
def test_a_texture_of_text(renderer, word, how):
    DRAWS[how](renderer, Texture.from_surface(renderer, word))
    [item] = items(renderer, screen=(200, 160))
    assert item.name == "Play"
    assert_near(item.bounds, lit(renderer.to_surface(), within=200), 4)


def test_a_renderer_veils_covers_and_clears(renderer, word, font):
    texture = Texture.from_surface(renderer, word)
    texture.draw(dstrect=(10, 10))
    texture.update(font.render("Play", True, "red"))
    texture.alpha = 128
    texture.draw(dstrect=(10, 60))
    renderer.draw_color, renderer.draw_blend_mode = (0, 0, 0, 64), pygame.BLENDMODE_BLEND
    renderer.fill_rect((0, 0, 200, 50))
    assert [(item.colour, round(item.dimmed, 2)) for item in items(renderer)] == [
        ((255, 255, 255), 0.25),
        ((255, 0, 0), 0.5),
    ]
    renderer.draw_color = "black"
    renderer.fill_rect((0, 0, 200, 50))
    assert names(renderer) == ["Play"]
    renderer.clear()
    assert [item.bounds for item in drawing.read(renderer, (200, 160)).items] == [(0, 0, 200, 160)]
