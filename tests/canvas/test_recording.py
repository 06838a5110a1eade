import pygame
import pytest

from harness.canvas import Camera, Canvas, Pen, watching
from harness.in_game.observers import drawing


@pytest.fixture
def screen(monkeypatch):
    drawing.install()
    monkeypatch.setattr(watching, "observer", drawing)
    return pygame.Surface((200, 600))


def frame(screen, policy="fit", **options):
    return Canvas((100, 200), policy, **options).frame(screen)


def seen(screen):
    """The targets, and the text that a canvas wrote."""
    drawn = drawing.read(screen)
    return drawn.targets, [item for item in drawn.items if item.by_canvas]


def test_a_frame_with_no_targets_takes_the_place_of_one_with_some(screen):
    with frame(screen) as pen:
        pen.target("play", (0, 0, 20, 20))
    with frame(screen):
        pass
    assert seen(screen) == ((), [])


def test_painting_a_sprite_records_nothing(screen):
    Pen.onto(screen).text("white", "sign", (25, 25), 10)
    assert seen(screen) == (None, [])


@pytest.mark.parametrize("sampling", ["point", "crisp"])
@pytest.mark.parametrize("policy", ["fit", "expand"])
def test_targets_and_text_are_recorded_in_device_pixels(screen, policy, sampling):
    with frame(screen, policy, sampling=sampling) as pen:
        card = pen.moved((50, 40), scale=1.5)
        card.target("play", (-10, -10, 20, 20))
        card.text("white", "Play", (0, 0), 12)
    (target,), (text,) = seen(screen)
    assert (target.name, target.bounds) == ("play", (70, 150, 60, 60))
    assert (text.name, text.size) == ("Play", 36)
    assert text.line_box.center == pytest.approx((100, 180), abs=1)
    line = pygame.Font(pygame.font.get_default_font(), 36).render("Play", True, "white")
    assert text.line_box.size == pytest.approx(line.size, rel=0.06)


def test_each_layer_records_through_its_own_mapping(screen):
    for policy in ("fill", "fit"):
        with frame(screen, policy, background=None) as pen:
            pen.target(policy, (40, 90, 20, 20))
    assert [placed.size for placed in seen(screen)[0]] == [(60, 60), (40, 40)]


def test_a_world_is_culled_but_an_interface_off_the_screen_is_recorded(screen):
    with frame(screen) as pen:
        world = pen.through(Camera((1000, 100)))
        for name, x in {"near": 1000, "far": 2000}.items():
            world.moved((x, 100)).target(name, center=(0, 0), radius=10)
            world.text("white", name, (x, 100), 10)
        pen.target("lost", (500, 0, 20, 20))
    assert [placed.name for placed in seen(screen)[0]] == ["near", "lost"]
    assert [text.name for text in seen(screen)[1]] == ["near"]
