import pytest

from harness.screen_items import NotFound, find, labels, texts
from harness.viewport import Rect
from tests.screen_items.screens import image, screen, shape, text

BLACK = (0, 0, 0)
OUTLINE = [text("Go", 50 + x, 50 + y, BLACK) for x in (-2, 0, 2) for y in (-2, 0, 2)]

READINGS = {
    "in reading order": (
        [text("c", 10, 90), text("b", 200, 47), text("a", 10, 50)],
        ["a", "b", "c"],
    ),
    "a shadow": ([text("Go", 53, 53, BLACK), text("Go", 50, 50)], ["Go"]),
    "an outline": ([*OUTLINE, text("Go", 50, 50)], ["Go"]),
    "the same word on the next line": ([text("Go", 50, 50), text("Go", 50, 65)], ["Go", "Go"]),
    "letter by letter": (
        [text(letter, 50 + 10 * n, 50) for n, letter in enumerate("All in") if letter != " "],
        ["All in"],
    ),
    "in two styles": ([text("Coins ", 50, 50), text("40", 110, 50, BLACK)], ["Coins 40"]),
    "apart": ([text("Yes", 50, 50), text("No", 95, 50)], ["Yes", "No"]),
    "run into each other": ([text("Score", 50, 50), text("Lives", 92, 50)], ["Score", "Lives"]),
    "keys": ([text("Q", 50, 50), shape(63, 45, 14, 30), text("W", 65, 50)], ["Q", "W"]),
    "two lines": ([text(" New\ngame ", 50, 50)], ["New game"]),
}


@pytest.mark.parametrize("case", READINGS)
def test_what_a_player_reads(case):
    items, expected = READINGS[case]
    assert texts(screen(*items)) == expected


def test_a_label_is_the_face_and_not_its_shadow():
    face = text("Go", 50, 50)
    assert [label.item for label in labels(screen(*OUTLINE, face))] == [face]


LINES = Rect(10, 300, 40, 14), Rect(10, 320, 60, 14)
SHOP = screen(
    text("Buy", 200, 50),
    text("Buy", 50, 50),
    text("New", 50, 100),
    text("game", 45, 122),
    text("Coins ", 50, 200),
    text("40", 110, 200),
    text("Help\nCredits", 10, 300, parts=LINES),
    image("gear.png", 280, 10, 30, 30),
    unseen=frozenset({"glyph-images"}),
)


@pytest.mark.parametrize(
    ("name", "nth", "corner"),
    [
        (" BUY ", 0, (51, 53)),
        ("Buy", 1, (201, 53)),
        ("new game", None, (46, 103)),
        ("Coins 40", None, (51, 203)),
        ("40", None, (111, 203)),
        ("Credits", None, (10, 320)),
        ("art/Gear.png", 0, (280, 10)),
    ],
)
def test_finding(name, nth, corner):
    assert find(SHOP, name, nth).bounds[:2] == corner


@pytest.mark.parametrize(
    ("name", "nth", "count", "message"),
    [
        ("Bu", None, 0, 'it shows "Buy", "New", .* "gear.png"; some text seems to be made of'),
        ("Buy", None, 2, "2 times; choose one with nth=0 to nth=1"),
        ("Buy", 2, 2, "no nth=2"),
        ("New", -1, 1, "once, so there is no nth=-1"),
    ],
)
def test_not_finding(name, nth, count, message):
    with pytest.raises(NotFound, match=message) as error:
        find(SHOP, name, nth)
    assert error.value.count == count
