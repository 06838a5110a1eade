"""Which changes to what is drawn make another screen."""

import pytest

from harness.screen_items import heading, look_of, same_screen
from harness.viewport import Rect
from tests.screen_items.screens import image, screen, shape, text


def menu(title, *buttons, more=()):
    rows = [
        item
        for row, name in enumerate(buttons)
        for item in (shape(60, 140 + 50 * row, 200, 40), text(name, 70, 150 + 50 * row))
    ]
    return screen(text(title, 100, 40, size=30), *rows, *more)


def glyphs(*rows):
    def letter(x, y, n):
        cell = Rect(x, y, 12, 12)
        return image("font.png", x, y, 8 + n % 3, 11)._replace(whole=cell)

    return screen(*(letter(20 + 12 * n, 90 * y, n) for y, k in enumerate(rows) for n in range(k)))


OPTIONS = menu("Options", "Music on", "Easy", "Back")
SAME = {
    "a toggle": (OPTIONS, menu("Options", "Music off", "Easy", "Back")),
    "a choice": (OPTIONS, menu("Options", "Music on", "Hard", "Back")),
    "a toast": (OPTIONS, menu("Options", "Music on", "Easy", "Back", more=[text("Saved", 9, 450)])),
    "a scroll": (menu("Hats", "Cap", "Fez", "Top"), menu("Hats", "Fez", "Top", "Wig")),
    "a score": (menu("Score: 0", "Menu"), menu("Score: 1,250", "Menu")),
    "a level": (menu("Level 1", "Menu"), menu("Level 40", "Menu")),
    "a turn": (menu("White's turn", "Menu"), menu("Black's turn", "Menu")),
    "a hover": (screen(image("go.png", 9, 9, 90, 40)), screen(image("go_lit.png", 9, 9, 90, 40))),
    "a toggle in glyphs": (glyphs(9, 7, 4), glyphs(8, 7, 4)),
}
OTHER = {
    "a title": (menu("Credits", "Back"), menu("Controls", "Back")),
    "a title that was a button": (menu("Home", "Help"), menu("Help")),
    "buttons": (menu("Game", "Play", "Options", "Quit"), menu("Game", "Easy", "Hard", "Back")),
    "a tab": (OPTIONS, menu("Options", "Music on", "Erase", "Back", "Export")),
    "a dialog": (menu("Game"), menu("Game", more=[text("Sure?", 9, 400), text("Yes", 9, 430)])),
    "a pause": (menu("Score 1"), menu("Score 1", more=[text("Paused", 130, 230)])),
    "a poster": (screen(), screen(image("over.png", 60, 200, 200, 80))),
    "a menu in glyphs": (glyphs(9, 7, 4), glyphs(5, 3, 4)),
}


@pytest.mark.parametrize("change", [*SAME, *OTHER])
def test_a_player_would_agree(change):
    one, other = map(look_of, (SAME | OTHER)[change])
    assert same_screen(one, other) == same_screen(other, one) == (change in SAME)


def test_one_word_tells_short_menus_apart_when_no_toggle_can_be_the_cause():
    one, other = look_of(menu("Game", "Play", "Quit")), look_of(menu("Game", "Again", "Quit"))
    assert same_screen(one, other)
    assert not same_screen(one, other, strictly=True)


def test_a_sprite_that_comes_on_is_no_poster():
    before, after = (screen(image("boss.png", x, 200, 200, 80)) for x in (50, 60))
    assert same_screen(look_of(screen()), look_of(after, earlier=before))


def test_the_heading_is_in_front_and_on_no_button():
    dimmed = text("Options", 100, 40, size=30, veiled=0.6)
    assert heading(screen(dimmed, text("Sure?", 100, 200))) == "Sure?"
    assert heading(screen(*menu("", "Play", "Quit").items[2:])) == ""
