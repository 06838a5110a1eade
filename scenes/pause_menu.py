"""A pygame-menu interface under the `screen` policy: no stage, and sizes in pt or dp."""

import pygame
import pygame_menu

from harness import Allow, Scene
from harness.canvas import Pen
from scenes._art import CREAM, FONT, GOLD, INK, SLATE, seascape

CHOICES = ["Resume", "Restart", "Leave"]


class PauseMenu(Scene):
    policy = "screen"
    allow = (
        Allow("target-small", "it is sized in pt, which a handheld lacks", device="handhelds"),
    )

    def setup(self):
        def pixels(points):
            return round(points * self.screen.scale)

        theme = pygame_menu.Theme(
            background_color=INK,
            title=False,
            widget_font=pygame.Font(FONT, pixels(20)),
            widget_font_color=CREAM,
            widget_margin=(0, pixels(12)),
            widget_selection_effect=pygame_menu.widgets.NoneSelection(),
            selection_color=GOLD,
        )
        self.menu = pygame_menu.Menu("Paused", pixels(280), pixels(320), theme=theme)
        self.menu.add.label("Paused", font_name=pygame.Font(FONT, pixels(34)), padding=pixels(12))
        self.chosen = []
        for label in CHOICES:
            side = (pixels(220) - theme.widget_font.size(label)[0]) // 2
            self.menu.add.button(
                label, self.chosen.append, label, background_color=SLATE, padding=(pixels(16), side)
            )

    def draw(self, surface):
        width, height = self.screen.viewport.design
        seascape(Pen.onto(surface, self.screen.scale), height // 2 + 40, sun_x=width // 6)
        self.menu.draw(surface)

    def targets(self):
        return CHOICES

    def handle(self, event):
        self.menu.update([event])
        return self.chosen.pop() if self.chosen else None
