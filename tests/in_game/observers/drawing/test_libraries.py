"""The interface libraries build their buttons from many surfaces, and each is found whole."""

import pygame
import pygame_gui
import pygame_menu
import pytest

from harness import screen_items
from harness.in_game.observers import drawing

pytestmark = pytest.mark.filterwarnings("ignore:Finding font", "ignore:sound error")


@pytest.mark.parametrize("shape", ["rectangle", "rounded_rectangle"])
def test_pygame_gui(shape):
    page, place = pygame.Surface((300, 300)), pygame.Rect(40, 30, 160, 50)
    theme = {"button": {"misc": {"shape": shape, "text_shadow_size": "1"}}}
    manager = pygame_gui.UIManager(page.size, theme)
    button = pygame_gui.elements.UIButton(place, "Start", manager)
    pygame_gui.elements.UITextBox("A <b>bold</b> move", pygame.Rect(20, 150, 250, 80), manager)
    for text in ("Start", "Set sail"):
        button.set_text(text)
        manager.update(0.1)
        page.fill("navy")
        manager.draw_ui(page)
    drawn = drawing.read(page)
    assert screen_items.texts(drawn) == ["Set sail", "A bold move"]
    assert not any(label.item.cuts or label.item.dimmed for label in screen_items.labels(drawn))
    found = screen_items.button_of(drawn, screen_items.find(drawn, "set sail"))
    assert place.contains(found.bounds)
    assert pygame.Rect(found.outer).contains(place.inflate(-6, -6))


def test_pygame_menu(monkeypatch):
    monkeypatch.setattr(pygame, "get_init", lambda: True)  # Its sound card is not needed.
    page = pygame.display.set_mode((300, 300))
    menu = pygame_menu.Menu("Harbour", 280, 280, theme=pygame_menu.themes.THEME_BLUE)
    play = menu.add.button("Play")
    menu.add.button("Quit")
    menu.draw(page)
    drawn = drawing.read(page)
    assert screen_items.texts(drawn) == ["Harbour", "Play", "Quit"]
    assert play.get_rect(to_real_position=True).contains(screen_items.find(drawn, "Play").bounds)
