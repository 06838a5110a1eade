"""Harbour Lights: the palette and the drawings that the example scenes share."""

import random
from pathlib import Path

import pygame

from harness.canvas import Pen

INK = (16, 18, 38)
NIGHT = (27, 30, 62)
SLATE = (48, 52, 96)
MIST = (166, 174, 214)
CREAM = (255, 243, 220)
GOLD = (255, 199, 102)
AMBER = (204, 140, 62)
CORAL = (232, 98, 92)
TEAL = (72, 184, 174)
SEA = (24, 48, 84)
SWELL = (40, 78, 116)
FAR_HILLS = (112, 68, 116)
NEAR_HILLS = (62, 48, 96)
DUSK = [(248, 166, 108), (230, 126, 108), (190, 96, 118), (136, 76, 122), (88, 60, 114), SLATE]

FONT = Path(pygame.__file__).with_name(pygame.font.get_default_font())
"""pygame's own font, which is the same on every machine."""


def repeats(pen, period):
    """The left edges of the tiles, `period` units wide, that the pen can see."""
    view = pen.view
    return range(int(view.left // period) * period, int(view.right) + 1, period)


def sky(pen, horizon, band=34):
    pen.fill(NIGHT)
    view = pen.view
    for index, color in enumerate(DUSK):
        pen.rect(color, (view.left - 2, horizon - (index + 1) * band, view.width + 4, band))
    for left in repeats(pen, 400):
        dice = random.Random(left)
        for _ in range(70):
            x, y = left + dice.randrange(400), horizon - 6 * band - dice.randrange(10, 800)
            size = dice.choice((2, 2, 3))
            pen.rect(dice.choice((MIST, MIST, CREAM)), (x, y, size, size))


def hills(pen, color, horizon, height, period):
    skyline = [(0, 3), (2, 7), (3, 5), (5, 10), (7, 4), (8, 5), (10, 2), (12, 3)]
    for left in repeats(pen, period):
        ridge = [(left + x * period // 12, horizon - y * height // 10) for x, y in skyline]
        pen.polygon(color, [(left, horizon), *ridge, (left + period, horizon)])


def sea(pen, horizon):
    view = pen.view
    pen.rect(SEA, (view.left - 2, horizon, view.width + 4, view.bottom - horizon + 2))
    for left in repeats(pen, 240):
        dice = random.Random(left)
        for y in range(horizon + 12, int(view.bottom), 26):
            length = dice.randrange(24, 70)
            pen.rect(SWELL, (left + dice.randrange(240 - length), y, length, 4), radius=2)


def seascape(pen, horizon, sun_x):
    """Sky, sun, hills and sea, out to the edges of whatever the pen can see."""
    sky(pen, horizon)
    pen.circle(CREAM, (sun_x, horizon - 64), 46)
    hills(pen, FAR_HILLS, horizon, 70, 520)
    hills(pen, NEAR_HILLS, horizon, 40, 360)
    sea(pen, horizon)
    for row, length in enumerate((84, 56, 68, 30)):
        pen.rect(DUSK[row // 2], (sun_x - length // 2, horizon + 8 + row * 12, length, 4), radius=2)


def lighthouse(pen):
    """Stands on (0, 0), 170 units tall."""
    pen.polygon(CREAM, [(-24, -10), (-15, -124), (15, -124), (24, -10)])
    pen.polygon(CORAL, [(-22, -34), (-20, -58), (20, -58), (22, -34)])
    pen.polygon(CORAL, [(-18, -82), (-17, -104), (17, -104), (18, -82)])
    pen.rect(GOLD, (-11, -150, 23, 24))
    pen.rect(INK, (-21, -129, 43, 7), radius=2)
    pen.polygon(INK, [(-18, -150), (0, -170), (18, -150)])
    pen.polygon(INK, [(-72, 14), (-52, -6), (-24, -16), (30, -14), (50, 0), (70, 14)])


def boat(pen, sail=CORAL):
    """Floats on (0, 0), 80 units long."""
    pen.polygon(CREAM, [(-2, -78), (-2, -16), (-36, -16)])
    pen.polygon(sail, [(3, -66), (3, -16), (34, -16)])
    pen.polygon(AMBER, [(-40, -11), (40, -11), (28, 4), (-30, 4)])


def lantern(pen, color=GOLD):
    """Hangs about (0, 0), 56 units tall."""
    pen.rect(color, (-19, -22, 38, 44), radius=14)
    pen.rect(CREAM, (-6, -13, 12, 26), radius=6)
    for y in (-28, 21):
        pen.rect(AMBER, (-10, y, 20, 7), radius=2)


def button(pen, name, rect, primary=False):
    """A labelled button, which is also a target."""
    x, y, width, height = rect
    pen.rect(AMBER if primary else INK, rect, radius=16)
    pen.rect(GOLD if primary else SLATE, (x, y, width, height - 5), radius=16)
    pen.text(INK if primary else CREAM, name.capitalize(), (x + width // 2, y + height // 2), 24)
    pen.target(name, rect)


_ICONS = {
    "pause": [[(x, -12), (x + 7, -12), (x + 7, 12), (x, 12)] for x in (-11, 3)],
    "left": [[(-15, 0), (9, -14), (9, 14)]],
    "right": [[(15, 0), (-9, -14), (-9, 14)]],
    "cast": [[(0, -17), (5, -5), (17, 0), (5, 5), (0, 17), (-5, 5), (-17, 0), (-5, -5)]],
}


def round_button(pen, name, radius=36):
    """An icon about (0, 0), which is also a target."""
    pen.circle(CREAM, (0, 0), radius)
    pen.circle(INK, (0, 0), radius - 3)
    for shape in _ICONS[name]:
        pen.polygon(GOLD, shape)
    pen.target(name, center=(0, 0), radius=radius)


def purse(pen, coins):
    """A counter whose top left corner is (0, 0)."""
    pen.rect(INK, (0, 0, 124, 48), radius=24)
    pen.circle(GOLD, (25, 24), 14)
    pen.circle(AMBER, (25, 24), 8, width=2)
    pen.text(CREAM, str(coins), (50, 25), 22, anchor="midleft")


def postcard(size, horizon):
    """The harbour as a plain surface, for the scenes that use no canvas."""
    width, height = size
    large = pygame.Surface((width * 2, height * 2))
    pen = Pen.onto(large, scale=2)
    seascape(pen, horizon, sun_x=width * 2 // 7)
    lighthouse(pen.moved((width - 96, horizon + 16)))
    boat(pen.moved((width // 2, horizon + 40), scale=0.625))
    return pygame.transform.smoothscale(large, size)
