"""The title, the options and the game. Each button's action returns the screen to show next."""

import random

import pygame
import sprites

SIZE = (480, 800)
LANES = range(80, 401, 80)
DECK = 600

options = {"wind": "calm", "sail": "coral"}


def column(*entries):
    return [
        (label, pygame.Rect(90, 480 + 84 * row, 300, 68), action)
        for row, (label, action) in enumerate(entries)
    ]


class Screen:
    def update(self):
        pass

    def press(self, point):
        for _, rect, action in self.buttons():
            if rect.collidepoint(point):
                return action()
        return self

    def draw(self, page):
        self.draw_scenery(page)
        for label, rect, _ in self.buttons():
            sprites.button(page, label, rect, primary=label == "Play")


class Menu(Screen):
    def draw_scenery(self, page):
        sprites.backdrop(page, horizon=400)
        sprites.write(page, self.heading, 72, (240, 110))
        for place in ((110, 270), (250, 220), (380, 290)):
            sprites.lantern(page, *place)
        sprites.boat(page, 240, 440, options["sail"])


class Title(Menu):
    heading = "Lantern Catch"

    def buttons(self):
        return column(("Play", Play), ("Options", Options), ("Quit", lambda: None))


class Options(Menu):
    heading = "Options"

    def buttons(self):
        return column(
            (f"Wind: {options['wind']}", lambda: self.toggle("wind", "calm", "gale")),
            (f"Sail: {options['sail']}", lambda: self.toggle("sail", "coral", "teal")),
            ("Back", Title),
        )

    def toggle(self, name, first, second):
        options[name] = second if options[name] == first else first
        return self


class Play(Screen):
    def __init__(self):
        self.lane, self.score, self.lives = 2, 0, 3
        self.lanterns = [[random.choice(LANES), y] for y in (180, 0, -180, -360)]

    def buttons(self):
        return [
            ("Menu", pygame.Rect(336, 48, 120, 68), Title),
            ("<", pygame.Rect(24, 684, 140, 68), lambda: self.steer(-1)),
            (">", pygame.Rect(316, 684, 140, 68), lambda: self.steer(1)),
        ]

    def steer(self, lanes):
        self.lane = min(max(self.lane + lanes, 0), len(LANES) - 1)
        return self

    def update(self):
        if self.lives == 0:
            return
        for lantern in self.lanterns:
            lantern[1] += 6 if options["wind"] == "gale" else 4
            if lantern[1] >= DECK:
                if lantern[0] == LANES[self.lane]:
                    self.score += 1
                else:
                    self.lives -= 1
                lantern[:] = random.choice(LANES), lantern[1] - 720

    def draw_scenery(self, page):
        sprites.backdrop(page, horizon=560)
        for x, y in self.lanterns:
            sprites.lantern(page, x, y)
        sprites.boat(page, LANES[self.lane], DECK + 30, options["sail"])
        sprites.write(page, str(self.score), 64, (56, 84))
        for life in range(self.lives):
            pygame.draw.circle(page, sprites.SAILS["coral"], (212 + 28 * life, 718), 9)
        if self.lives == 0:
            sprites.write(page, "Lights out", 72, (240, 300))
