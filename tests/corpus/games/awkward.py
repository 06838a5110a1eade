"""Correct games that are hard to judge from outside, and faults that can be added to any game."""

import random

import pygame
from pygame import Rect

from .menu import CREAM, GOLD, NIGHT, SLATE, Menu, write
from .twins import Animated, OwnCursor, Redrawn, Smooth


class Counter(Menu):
    """Both buttons change one digit, in the same place."""

    count = 5

    def activate(self, name):
        self.count += 1 if name == "play" else 3
        self.title = f"Lanterns {self.count}"


class RedrawnCounter(Counter, Redrawn):
    pass


class SmoothCounter(Counter, Smooth):
    pass


class LikePages(Menu):
    """The two pages differ in one digit."""

    def activate(self, name):
        self.page = f"level {list(self.buttons).index(name) + 1}"

    def paint(self, canvas, zoom=1):
        if self.page is None:
            super().paint(canvas, zoom)
        else:
            canvas.fill(SLATE)
            write(canvas, self.page, 30 * zoom, canvas.get_rect().center)


class RedrawnLikePages(LikePages, Redrawn):
    pass


class PrintsNumbers(Menu):
    def activate(self, name):
        print("level", list(self.buttons).index(name))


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
            print("tap at", event.pos)
        return super().handle(event)


class LogsEvents(Menu):
    def handle(self, event):
        print(event)
        return super().handle(event)


class Clicks(Menu):
    """Any tap makes a sound."""

    def handle(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN:
            pygame.Sound(buffer=bytes(400)).play()
        return super().handle(event)


class OnlySounds(Menu):
    def activate(self, name):
        pygame.Sound(buffer=name.encode() * 400).play()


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


class Slow(Menu):
    """Nothing shows for half a second."""

    due = None

    def activate(self, name):
        self.due = name, self.frame + 30

    def update(self):
        super().update()
        if self.due and self.due[1] == self.frame:
            self.page = self.due[0]


class Fades(Slow):
    """Both buttons fade to the same black before their pages open."""

    def paint(self, canvas, zoom=1):
        super().paint(canvas, zoom)
        if self.due and self.page is None:
            canvas.fill([8 * (self.due[1] - self.frame)] * 3, special_flags=pygame.BLEND_MULT)


class Toggles(Menu):
    on = frozenset()

    def activate(self, name):
        self.on ^= {name}

    def paint_button(self, canvas, name, rect, zoom):
        super().paint_button(canvas, name, rect, zoom)
        canvas.fill(GOLD if name in self.on else NIGHT, (rect.x + 6, rect.y + 14, 8, 8))


class Polls(Menu):
    """Reads no events, and looks at the mouse on every third frame."""

    def tapped(self, event):
        return None

    def update(self):
        super().update()
        if self.frame % 3 == 0 and pygame.mouse.get_pressed()[0]:
            self.page = self.button_at(pygame.mouse.get_pos()) or self.page


class SameOutcome(Menu):
    def activate(self, name):
        self.page = "play"


class Slider(Menu):
    """Where "play" is tapped matters."""

    knob = 0

    def handle(self, event):
        if (position := self.tapped(event)) and self.button_at(position) == "play":
            self.knob = self.to_design(*position)[0]
            return "play"
        return super().handle(event)

    def paint(self, canvas, zoom=1):
        super().paint(canvas, zoom)
        track = self.buttons["play"]
        canvas.fill(GOLD, Rect(track.topleft, (max(self.knob - track.x, 0), track.h)))


class UndeclaredButton(Menu):
    def button_at(self, position):
        return super().button_at(position) or (
            "help" if self.to_design(*position)[1] < 40 else None
        )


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


class SkipsFrames(Menu):
    """Reads its input on every fifth frame."""

    def read_input(self):
        if self.frame % 5 == 0:
            super().read_input()


# Faults to add. Those that show only away from design size are what the harness is for.


class Dead:
    def activate(self, name):
        if name != "options":
            super().activate(name)


class DeadWhenScaled:
    def hit_box(self, name):
        gone = name == "options" and self.size != self.design
        return Rect(0, 0, 0, 0) if gone else super().hit_box(name)


class SwappedWhenScaled:
    def hit_box(self, name):
        other = {"play": "options", "options": "play"}[name]
        return super().hit_box(name if self.size == self.design else other)


class Narrow:
    def hit_box(self, name):
        return super().hit_box(name).inflate(-30 * (name == "options"), 0)


class Wide:
    def hit_box(self, name):
        return super().hit_box(name).inflate(30 * (name == "options"), 0)
