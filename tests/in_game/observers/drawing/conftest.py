import pygame
import pytest

from harness.in_game.observers import drawing


@pytest.fixture(autouse=True)
def _watched(monkeypatch):
    """pygame stays patched for later tests, to which that makes no difference."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    drawing.install()
    drawing.watch(True)
    pygame.font.init()
    pygame.freetype.init()
    pygame.display.init()
    pygame.display.set_mode((1, 1))


@pytest.fixture
def page():
    surface = pygame.Surface((200, 160))
    surface.fill("navy")
    return surface


@pytest.fixture
def font():
    return pygame.font.Font(None, 32)


@pytest.fixture
def word(font):
    return font.render("Play", True, "white")


@pytest.fixture
def load(tmp_path):
    """Saves a surface under a name, and loads it as a game would."""

    def load(name, surface):
        pygame.image.save(surface, tmp_path / name)
        return pygame.image.load(tmp_path / name)

    return load
