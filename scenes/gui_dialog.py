"""A pygame_gui interface, laid out at design size and scaled."""

import pygame
import pygame_gui
from pygame_gui.elements import UIButton, UILabel, UIPanel, UIStatusBar

from harness import Scene
from scenes._art import CREAM, FONT, GOLD, INK, NIGHT, SLATE, TEAL, postcard


def style(size, face, ink, **colours):
    colours |= {"normal_bg": face, "hovered_bg": face, "normal_text": ink, "hovered_text": ink}
    return {
        "colours": {key: "#{:02x}{:02x}{:02x}".format(*rgb) for key, rgb in colours.items()},
        "font": {"name": "bundled", "size": str(size), "regular_path": str(FONT)},
        "misc": {
            "shape": "rounded_rectangle",
            "shape_corner_radius": "14",
            "border_width": "0",
            "shadow_width": "0",
            "text_shadow_size": "0",
        },
    }


THEME = {
    "panel": style(24, NIGHT, CREAM, dark_bg=NIGHT),
    "label": style(30, NIGHT, CREAM),
    "status_bar": style(18, INK, INK, filled_bar=TEAL, unfilled_bar=INK),
    "button": style(24, SLATE, CREAM),
    "#sail": style(24, GOLD, INK),
}


class ScaledManager(pygame_gui.UIManager):
    """pygame_gui hit-tests raw window positions unless it is told how the picture was scaled."""

    def calculate_scaled_mouse_position(self, position):
        return self.to_design(position)


class GuiDialog(Scene):
    design = (480, 800)
    policy = "fit"

    def setup(self):
        self.backdrop = postcard(self.design, horizon=320)
        self.ui = ScaledManager(self.design, THEME)
        self.ui.to_design = lambda position: self.screen.viewport.to_design(position)
        inside = {"manager": self.ui, "container": UIPanel((48, 410, 384, 330), manager=self.ui)}
        UILabel((24, 20, 336, 48), "Cargo loaded", **inside)
        UIStatusBar(pygame.Rect(32, 88, 320, 28), **inside).percent_full = 0.8
        UIButton((32, 148, 320, 68), "Set sail", object_id="#sail", **inside)
        UIButton((32, 230, 320, 68), "Stay in port", **inside)

    def update(self, dt):
        self.ui.update(dt)

    def draw(self, surface):
        page = self.backdrop.copy()
        self.ui.draw_ui(page)
        stage = pygame.Rect(self.screen.viewport.stage)
        surface.fill(INK)
        surface.blit(pygame.transform.scale(page, stage.size), stage)

    def targets(self):
        return ["Set sail", "Stay in port"]

    def handle(self, event):
        self.ui.process_events(event)
        return event.ui_element.text if event.type == pygame_gui.UI_BUTTON_PRESSED else None
