import pygame
import pytest

from harness.canvas import Camera, Canvas, Pen, record


@pytest.fixture
def seen(monkeypatch):
    monkeypatch.setattr(record, "current", record.Record())
    return record.current


def frame(policy="fit", **options):
    return Canvas((100, 200), policy, **options).frame(pygame.Surface((200, 600)))


def test_an_empty_frame_still_counts(seen):
    with frame():
        assert seen == record.Record(used=True)


def test_painting_a_sprite_does_not(seen):
    Pen.onto(pygame.Surface((50, 50))).text("white", "sign", (25, 25), 10)
    assert seen == record.Record()


@pytest.mark.parametrize("sampling", ["point", "crisp"])
@pytest.mark.parametrize("policy", ["fit", "expand"])
def test_targets_and_text_are_recorded_in_device_pixels(seen, policy, sampling):
    with frame(policy, sampling=sampling) as pen:
        card = pen.moved((50, 40), scale=1.5)
        card.target("play", (-10, -10, 20, 20))
        card.text("white", "Play", (0, 0), 12)
    (target,), (text,) = seen.targets, seen.texts
    assert (target.name, target.bounds) == ("play", (70, 150, 60, 60))
    assert (text.text, text.size) == ("Play", 36)
    assert text.bounds.center == pytest.approx((100, 180), abs=1)
    line = pygame.Font(pygame.font.get_default_font(), 36).render("Play", True, "white")
    assert text.bounds.size == pytest.approx(line.size, rel=0.06)


def test_each_layer_records_through_its_own_mapping(seen):
    for policy in ("fill", "fit"):
        with frame(policy, background=None) as pen:
            pen.target(policy, (40, 90, 20, 20))
    assert [placed.size for placed in seen.targets] == [(60, 60), (40, 40)]


def test_a_world_is_culled_but_an_interface_off_the_screen_is_recorded(seen):
    with frame() as pen:
        world = pen.through(Camera((1000, 100)))
        for name, x in {"near": 1000, "far": 2000}.items():
            world.moved((x, 100)).target(name, center=(0, 0), radius=10)
            world.text("white", name, (x, 100), 10)
        pen.target("lost", (500, 0, 20, 20))
    assert [placed.name for placed in seen.targets] == ["near", "lost"]
    assert [text.text for text in seen.texts] == ["near"]
