"""Correct games that answer the pointer wherever it is."""

import random

import pygame

from .awkward import Counter, RedrawnCounter
from .menu import CREAM, GOLD, SLATE, Menu
from .twins import Animated, OwnCursor


class Hover(Menu):
    def colour(self, name):
        return GOLD if name == self.button_at(pygame.mouse.get_pos()) else SLATE


class SinksWhenPressed(Hover):
    """Acts on release. Until then, the button under the pointer only looks pressed."""

    def tapped(self, event):
        return event.pos if event.type == pygame.MOUSEBUTTONUP else None

    def colour(self, name):
        lit = super().colour(name)
        return CREAM if lit == GOLD and pygame.mouse.get_pressed()[0] else lit


class Ripple(Menu):
    """Any tap sends out a ring."""

    ring = None

    def handle(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.ring = self.to_design(*event.pos), self.frame
        return super().handle(event)

    def paint(self, canvas, zoom=1):
        super().paint(canvas, zoom)
        if self.ring and (age := self.frame - self.ring[1]) < 12:
            pygame.draw.circle(canvas, CREAM, self.ring[0], 2 * age, 2)


class RippleCounter(Ripple, Counter):
    pass


class Sparkles(Animated):
    """Any tap draws random numbers, and so changes where every later spark flies."""

    def handle(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN:
            random.random()
        return super().handle(event)


class LogsTaps(Menu):
    def handle(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN:
            print("tap at ({:3}, {:3})".format(*event.pos))
        return super().handle(event)


class LogsEvents(Menu):
    def handle(self, event):
        print(event)
        return super().handle(event)


class Flaps(Menu):
    """A tap that is on no button makes the bird jump."""

    height = 0

    def handle(self, event):
        name = super().handle(event)
        if self.tapped(event) and not name:
            self.height += 20
        return name

    def paint(self, canvas, zoom=1):
        super().paint(canvas, zoom)
        canvas.fill(GOLD, (20, 100 - self.height, 16, 16))


class AlwaysFlaps(Flaps):
    """So does a tap on a button."""

    def activate(self, name):
        super().activate(name)
        self.height += 20


class FlapsAndCounts(Flaps, RedrawnCounter):
    def activate(self, name):
        super().activate(name)
        self.height += 20


class WalksThere(Menu):
    """A tap that is on no button moves the hero to that place."""

    hero = 20, 20

    def handle(self, event):
        name = super().handle(event)
        if self.tapped(event) and not name:
            self.hero = self.to_design(*event.pos)
        return name

    def paint(self, canvas, zoom=1):
        super().paint(canvas, zoom)
        pygame.draw.circle(canvas, GOLD, self.hero, 10)


class TapOutsideCloses(Menu):
    def handle(self, event):
        name = super().handle(event)
        if self.tapped(event) and not name:
            self.buttons = {}
        return name


class PressedCursor(OwnCursor):
    def paint(self, canvas, zoom=1):
        super().paint(canvas, zoom)
        if pygame.mouse.get_pressed()[0]:
            pygame.draw.circle(canvas, GOLD, self.to_design(*pygame.mouse.get_pos()), 8)


class Parallax(Menu):
    """The whole backdrop follows the pointer."""

    def underline(self, canvas, zoom):
        x, y = self.to_design(*pygame.mouse.get_pos())
        for row in range(0, self.area.h, 30):
            canvas.fill(GOLD, (40 + max(x, 0) / 8, row + max(y, 0) / 8, 160, 2))


class Trail(Counter):
    """The cursor has a tail."""

    tail = ()

    def update(self):
        super().update()
        self.tail = (*self.tail[-9:], self.to_design(*pygame.mouse.get_pos()))

    def paint(self, canvas, zoom=1):
        super().paint(canvas, zoom)
        for radius, place in enumerate(self.tail):
            pygame.draw.circle(canvas, GOLD, place, radius)


class Bursts(Counter):
    """Any tap throws sparks, each its own way."""

    sparks = ()

    def handle(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.burst = pygame.Vector2(self.to_design(*event.pos)), self.frame
            self.sparks = [pygame.Vector2(2, 0).rotate(random.randrange(360)) for _ in range(12)]
        return super().handle(event)

    def paint(self, canvas, zoom=1):
        super().paint(canvas, zoom)
        for spark in self.sparks:
            place, born = self.burst
            canvas.fill(GOLD, (place + spark * (self.frame - born), (3, 3)))
