"""Which changes to what is drawn make another screen."""

import pytest

from harness.protocol.experiments import Sample
from harness.screen_items import heading
from harness.screen_items.same_screen import same_screen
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


def said(*lines, y=420):
    rows = (text(line, 10, y + 20 * row) for row, line in enumerate(lines))
    return screen(shape(110, 90, 100, 100, form="round"), *rows)


def room(name, colour):
    return screen(shape(0, 0, 320, 480, colour=colour), text(f"You are in the {name} now", 40, 70))


def veiled(drawn, by, *more):
    under = (item._replace(veiled=by) for item in drawn.items)
    return drawn._replace(items=(*under, shape(0, 0, 320, 480, colour=BLACK, opacity=by), *more))


def over(drawn, *more):
    return drawn._replace(items=(*drawn.items, *more))


def only(drawn):
    """`drawn`, less the backdrop that the next item covers."""
    return drawn._replace(items=drawn.items[1:])


BLACK, WHITE = (0, 0, 0), (255, 255, 255)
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
    "a tooltip": (
        OPTIONS,
        over(OPTIONS, shape(150, 330, 120, 50), text("Music", 155, 335), text("Loud", 155, 355)),
    ),
    "a blinking prompt": (menu("Snake"), over(menu("Snake"), text("Press a key", 105, 230))),
    "a subtitle": (said("The otter came by", "at dusk"), said("Nobody saw where it", "had gone")),
    "sprites": (said(), over(said(), image("bat.png", 9, 9, 90, 90), shape(200, 9, 9, 9))),
    "a highlight": (OPTIONS, over(OPTIONS, shape(56, 216, 208, 48, filled=False))),
    "another colour alone": (only(room("hall", BLACK)), only(room("hall", WHITE))),
    "a toggle in glyphs": (glyphs(9, 7, 4), glyphs(8, 7, 4)),
}
OTHER = {
    "a title": (menu("Credits", "Back"), menu("Controls", "Back")),
    "a title that was a button": (menu("Home", "Help"), menu("Help")),
    "buttons": (menu("Game", "Play", "Options", "Quit"), menu("Game", "Easy", "Hard", "Back")),
    "a tab": (OPTIONS, menu("Options", "Music on", "Erase", "Back", "Export")),
    "numbered buttons": (menu("Map"), menu("Map", "Quest 1", "Quest 2", "Quest 3")),
    "a dialog": (menu("Game"), menu("Game", more=[text("Sure?", 9, 400), text("Yes", 9, 430)])),
    "a pause": (menu("Score 1"), menu("Score 1", more=[text("Paused", 130, 230)])),
    "a pause in any language": (said(), over(said(), text("Tauko", 135, 230))),
    "a veil": (OPTIONS, veiled(OPTIONS, 0.6, text("Saving", 9, 450))),
    "a message box": (OPTIONS, over(OPTIONS, shape(40, 200, 240, 90), text("No room", 60, 210))),
    "a panel of icons": (
        OPTIONS,
        over(
            OPTIONS,
            shape(40, 200, 240, 90),
            image("bag.png", 50, 210, 30, 30),
            image("map.png", 90, 210, 30, 30),
        ),
    ),
    "a page": (
        said(*["Jump with the up key"] * 5, y=200),
        said(*["Coins buy you hats"] * 5, y=200),
    ),
    "a room": (only(room("cellar", BLACK)), only(room("attic", WHITE))),
    "a fade to blank": (OPTIONS, veiled(OPTIONS, 0.95)),
    "a poster": (screen(), screen(image("over.png", 60, 200, 200, 80))),
    "a menu in glyphs": (glyphs(9, 7, 4), glyphs(5, 3, 4)),
}


def sample(drawn, colours=b"", design=(320, 480)):
    return Sample(0, hash((drawn, colours)), drawn, design, colours)


@pytest.mark.parametrize("change", [*SAME, *OTHER])
def test_a_player_would_agree(change):
    one, other = map(sample, (SAME | OTHER)[change])
    assert same_screen(one, other) == same_screen(other, one) == (change in SAME)


def test_another_size_of_window_is_another_screen():
    assert not same_screen(sample(OPTIONS), sample(OPTIONS, design=(640, 960)))


def test_colours_count_only_where_the_list_is_blind():
    dark, light = bytes(BLACK) * 1024, bytes(WHITE) * 1024
    blind = screen(unseen=frozenset({"opengl"}))
    assert same_screen(sample(said(), dark), sample(said(), light))
    assert same_screen(sample(blind, dark), sample(blind))
    assert not same_screen(sample(blind, dark), sample(blind, light))


def test_the_heading_is_in_front_and_on_no_button():
    dimmed = text("Options", 100, 40, size=30, veiled=0.6)
    assert heading(screen(dimmed, text("Sure?", 100, 200))) == "Sure?"
    assert heading(screen(*menu("", "Play", "Quit").items[2:])) == ""
