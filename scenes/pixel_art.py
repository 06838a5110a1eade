"""`integer` keeps every pixel the same size. A second layer, sampled linearly, adds a soft glow."""

import random

import pygame

from harness import Scene
from harness.canvas import Canvas
from scenes._art import AMBER, CORAL, CREAM, DUSK, GOLD, INK, NEAR_HILLS, NIGHT, SEA, SWELL, hills

COLORS = {"#": INK, "c": CREAM, "r": CORAL, "g": GOLD, "a": AMBER}
TOWER = """
    ....#.... ...###... ..#####.. ...ggg... ...ggg... .#######. ...ccc... ...ccc... ...rrr...
    ..rrrrr.. ..ccccc.. ..cc#cc.. ..rrrrr.. ..rrrrr.. .ccccccc. .ccc#ccc. .ccc#ccc. #########
"""
BOAT = "....c.... ...cc.... ..ccc.r.. .cccc.rr. ccccc.rrr ....a.... aaaaaaaaa .aaaaaaa."


def sprite(drawing):
    rows = drawing.split()
    image = pygame.Surface((len(rows[0]), len(rows)), pygame.SRCALPHA)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            image.set_at((x, y), COLORS.get(letter, (0, 0, 0, 0)))
    return image


class PixelArt(Scene):
    design = (160, 96)
    policy = "integer"

    def setup(self):
        self.pixels = Canvas(self.design, self.policy, background=NIGHT, bars=INK)
        self.glow = Canvas(self.design, self.policy, sampling="linear", background=None)
        self.tower, self.boat = sprite(TOWER), sprite(BOAT)

    def draw(self, surface):
        roll = random.Random(4).randrange
        with self.pixels.frame(surface) as pen:
            for index, color in enumerate(DUSK):
                pen.rect(color, (0, 58 - 6 * index, 160, 6))
            for _ in range(18):
                pen.rect(CREAM, (roll(160), roll(26), 1, 1))
            pen.circle(CREAM, (42, 50), 10)
            hills(pen, NEAR_HILLS, 64, 13, 108)
            pen.rect(SEA, (0, 64, 160, 32))
            for y in range(66, 96, 2):
                pen.rect(SWELL, (roll(150), y, roll(6, 14), 1))
            pen.rect(INK, (107, 68, 32, 4))
            pen.image(self.tower, (114, 34, 18, 36))
            pen.image(self.boat, (56, 68, 18, 16))
        with self.glow.frame(surface) as pen:
            for radius, alpha in ((7, 50), (5, 110), (3, 220)):
                pen.circle((*GOLD, alpha), (123, 42), radius)
