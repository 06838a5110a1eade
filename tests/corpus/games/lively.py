"""Correct games that answer the pointer wherever it is."""

import pygame

from .awkward import RedrawnCounter
from .menu import CREAM, GOLD, SLATE, Menu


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


class LogsTaps(Menu):
    def handle(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN:
            print("tap at ({:3}, {:3})".format(*event.pos))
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
