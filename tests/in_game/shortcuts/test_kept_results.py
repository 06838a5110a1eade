"""What is kept of images is never stale, and nothing that a game does can reach it."""

from pathlib import Path

import pygame
import pytest
from harness.in_game.kept_images import load
from PIL import Image

from harness.in_game import kept_images
from harness.in_game.isolation import side_effects


@pytest.fixture(autouse=True)
def _untouched(monkeypatch, tmp_path):
    monkeypatch.setattr(side_effects, "files_unchanged", lambda: True)
    monkeypatch.chdir(tmp_path)


def described(surface):
    palette = surface.get_palette() if surface.get_bitsize() == 8 else None
    looks = surface.get_flags(), surface.get_alpha(), surface.get_colorkey(), palette
    return surface.size, surface.get_masks(), surface.get_buffer().raw, looks


def save(name, mode="RGB", turn=0, **options):
    Image.radial_gradient("L").resize((9, 7)).rotate(turn).convert(mode).save(name, **options)


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        *(("a.png", mode, {}) for mode in ("RGB", "RGBA", "L", "LA", "P")),
        ("a.png", "P", {"transparency": 0}),
        ("a.png", "RGB", {"transparency": (0, 0, 0)}),
        *((f"a.{kind}", "RGB", {}) for kind in ("bmp", "jpg", "tga")),
        ("a.bmp", "RGBA", {}),
    ],
)
def test_each_load_is_as_the_first_whatever_became_of_the_others(name, mode, options):
    save(name, mode, **options)
    expected = described(kept_images._load(name))
    for _ in range(4):
        image = load(name)
        assert described(image) == expected
        image.fill("white")
        image.set_alpha(9)


def test_an_image_is_kept_until_its_file_changes(monkeypatch):
    save("a.png")
    first, _ = described(load("a.png")), load("a.png")
    monkeypatch.setattr(kept_images, "_load", None)
    assert described(load("a.png")) == first
    monkeypatch.setattr(kept_images, "_load", pygame.image.load)
    save("a.png", turn=40)
    assert described(load("a.png")) != first


def test_a_name_means_another_file_in_another_folder(monkeypatch):
    save("a.png")
    load("a.png"), load("a.png")
    Path("other").mkdir()
    monkeypatch.chdir("other")
    with pytest.raises(FileNotFoundError):
        load("a.png")
