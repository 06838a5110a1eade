"""Plain pygame: draw at design size, and let one Viewport place the picture and the taps."""

import pygame

from harness import Scene
from harness.viewport import Viewport
from scenes._art import AMBER, CREAM, FONT, GOLD, INK, SLATE, postcard

BUTTONS = {
    name: pygame.Rect(90, 440 + 78 * row, 300, 66)
    for row, name in enumerate(["Play", "Levels", "Options", "Quit"])
}


class MainMenu(Scene):
    design = (480, 800)
    policy = "fit"

    def setup(self):
        self.backdrop = postcard(self.design, horizon=370)
        self.large, self.small = pygame.Font(FONT, 50), pygame.Font(FONT, 26)

    @property
    def viewport(self):
        return Viewport.of(self.design, self.screen.size, self.policy)

    def draw(self, surface):
        page = self.backdrop.copy()
        title = self.large.render("Harbour Lights", True, CREAM)
        page.blit(title, title.get_rect(center=(240, 104)))
        for name, rect in BUTTONS.items():
            face, edge, ink = (GOLD, AMBER, INK) if name == "Play" else (SLATE, INK, CREAM)
            pygame.draw.rect(page, edge, rect, border_radius=16)
            pygame.draw.rect(page, face, (rect.topleft, (rect.w, rect.h - 5)), border_radius=16)
            label = self.small.render(name, True, ink)
            page.blit(label, label.get_rect(center=rect.center))

        stage = pygame.Rect(self.viewport.stage)
        surface.fill(INK)
        surface.blit(pygame.transform.scale(page, stage.size), stage)

    def targets(self):
        return ["Play", "Levels", "Options", "Quit"]

    def handle(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN:
            point = self.viewport.to_design(event.pos)
            for name, rect in BUTTONS.items():
                if rect.collidepoint(point):
                    return name
        return None
