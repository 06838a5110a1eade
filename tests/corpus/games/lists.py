"""A list of rows that scrolls, and the usual ways to get one wrong."""

import pygame
from pygame import Rect

from .menu import NIGHT, SLATE, Menu, write

FRUIT = "apple berry cherry damson elder fig grape hazel ilama jujube".split()  # noqa: SIM905


class RunsOffScreen(Menu):
    """A drag scrolls it, and a tap chooses a row. Its last rows are past the screen's edge."""

    policy = "stretch"
    scrolled, pressed, dragged = 0, None, False

    def place(self, width, height):
        return Rect(0, 0, width, height)

    def window(self):
        return Rect(0, 90, self.area.w, self.area.h)

    def lay_out(self):
        top = 90 - self.scrolled
        return {name: Rect(40, top + 42 * n, 160, 36) for n, name in enumerate(FRUIT)}

    def button_at(self, position):
        inside = self.window().collidepoint(self.to_design(*position))
        return super().button_at(position) if inside else None

    def tapped(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.pressed, self.dragged = self.to_design(*event.pos)[1] + self.scrolled, False
        elif event.type == pygame.MOUSEMOTION and self.pressed is not None:
            self.scrolled = round(self.pressed - self.to_design(*event.pos)[1])
            self.buttons, self.dragged = self.lay_out(), True
        elif event.type == pygame.MOUSEBUTTONUP:
            self.pressed = None
            return None if self.dragged else event.pos
        return None

    def paint(self, canvas, zoom=1):
        canvas.fill(NIGHT)
        write(canvas, f"Chose {self.page}" if self.page else "Fruit", 30, (120, 50))
        canvas.set_clip(self.window())
        for name, rect in self.buttons.items():
            canvas.fill(SLATE, rect)
            write(canvas, name, 22, rect.center)


class Clipped(RunsOffScreen):
    """It shows in a window, which cuts its fourth row."""

    def window(self):
        return Rect(0, 90, self.area.w, 150)


class AnswersPastClip(Clipped):
    def button_at(self, position):
        return Menu.button_at(self, position)


class DragAlsoTaps(RunsOffScreen):
    def tapped(self, event):
        return super().tapped(event) or (event.type == pygame.MOUSEBUTTONUP and event.pos)


class NeverScrolls(RunsOffScreen):
    tapped = Menu.tapped
