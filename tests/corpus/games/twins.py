"""Other correct games: what a careless check would fail, and the twins of the rarer faults."""

import math
import random

import pygame
from pygame import Rect

from .menu import CREAM, GOLD, NIGHT, SLATE, Menu


class RoundsDown(Menu):
    """Its stage is a pixel smaller than SDL's, and a pixel to one side."""

    def place(self, width, height):
        stage = super().place(width, height)
        return Rect(stage.x, stage.y, stage.w - bool(stage.x), stage.h - bool(stage.y))


class Redrawn(Menu):
    """Draws at the device's size, with hinted text."""

    def present(self, screen):
        self.paint(screen.subsurface(self.stage), self.stage.w / self.area.w)


class Smooth(Menu):
    def enlarge(self, canvas):
        return pygame.transform.smoothscale(canvas, self.stage.size)


class WholeScale(Menu):
    policy = "integer"

    def scale(self, width, height):
        return math.floor(super().scale(width, height))


class AnchoredHud(Menu):
    """Fills the screen, and keeps a button in the top right corner of the safe area."""

    policy = "expand"

    def inset(self):
        """Pixels under the status bar, as the platform would report them."""
        return 40 if self.size[1] > self.size[0] else 0

    def corner(self):
        return self.to_design(self.size[0], self.inset())

    def lay_out(self):
        right, top = map(round, self.corner())
        return {"pause": Rect(right - 48, top + 12, 36, 36), "play": super().lay_out()["play"]}

    def present(self, screen):
        screen.fill(NIGHT)
        super().present(screen)
        zoom, pause = self.stage.w / self.area.w, self.buttons["pause"]
        screen.fill(GOLD, Rect([side * zoom for side in pause]).move(self.stage.topleft))

    def paint_button(self, canvas, name, rect, zoom):
        if name != "pause":
            super().paint_button(canvas, name, rect, zoom)


class Animated(Menu):
    """Sparks fly at random, and the buttons pulse."""

    def update(self):
        super().update()
        self.sparks = [[random.randrange(side) for side in self.design] for _ in range(20)]

    def colour(self, name):
        return SLATE.lerp(GOLD, self.frame % 20 / 60)

    def paint(self, canvas, zoom=1):
        super().paint(canvas, zoom)
        for spark in self.sparks:
            canvas.fill(GOLD, (*spark, 2, 2))


class OwnCursor(Menu):
    def paint(self, canvas, zoom=1):
        super().paint(canvas, zoom)
        x, y = self.to_design(*pygame.mouse.get_pos())
        pygame.draw.polygon(canvas, CREAM, [(x, y), (x + 10, y + 4), (x + 4, y + 10)])


class OnlyPrints(Menu):
    def activate(self, name):
        print("chose", name)


class OnlyQuits(Menu):
    def activate(self, name):
        if name == "options":
            pygame.event.post(pygame.Event(pygame.QUIT))
        else:
            super().activate(name)


class LitWhileHeld(Menu):
    held = None

    def activate(self, name):
        self.held = name

    def handle(self, event):
        if event.type == pygame.MOUSEBUTTONUP:
            self.held = None
        return super().handle(event)

    def colour(self, name):
        return GOLD if name == self.held else SLATE


class FingersOnly(Menu):
    def tapped(self, event):
        if event.type == pygame.FINGERDOWN:
            return event.x * self.size[0], event.y * self.size[1]
        return None


class FingerOrMouse(FingersOnly):
    """Takes both, and passes over the mouse event that comes with a touch."""

    def tapped(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN and not event.touch:
            return event.pos
        return super().tapped(event)

    def activate(self, name):
        self.page = None if self.page == name else name


class Scaled(Menu):
    """Leaves the scaling to SDL."""

    def open(self):
        return pygame.display.set_mode(self.design, pygame.SCALED | pygame.FULLSCREEN)
