"""The workload's scenes. This file is copied into the benchmark's project as `scenes/_art.py`."""

import random
from functools import cache
from pathlib import Path

import pygame

from harness import Scene

CHANGE = Path(__file__).with_name("_changed")
"""While this file exists, every scene's first button lies one unit to the right."""


@cache
def photograph(number: int) -> pygame.Surface:
    return pygame.image.load(Path(__file__).with_name(f"_photo{number}.bmp")).convert()


@cache
def font(size: int) -> pygame.Font:
    return pygame.Font(None, size)


class Menu(Scene):
    """A backdrop and five buttons, point-scaled, under an optional line of crisp text."""

    design = (480, 800)
    number = 0
    photo: int | None = None
    crisp = False
    shift = int(CHANGE.exists())

    def draw(self, surface: pygame.Surface) -> None:
        chance = random.Random(self.number)
        page = pygame.Surface(self.design)
        if self.photo is None:
            page.fill([chance.randrange(20, 90) for _ in "rgb"])
        else:
            page.blit(photograph(self.photo))
        for row in range(5):
            button = pygame.Rect(90 + self.shift * (row == 0), 280 + 90 * row, 300, 66)
            face = [chance.randrange(120, 255) for _ in "rgb"]
            pygame.draw.rect(page, face, button, border_radius=14)
            label = font(38).render(f"Level {self.number}-{row + 1}", True, "black")
            page.blit(label, label.get_rect(center=button.center))

        viewport = self.screen.viewport
        stage = pygame.Rect(viewport.stage)
        surface.fill("black")
        surface.blit(pygame.transform.scale(page, stage.size), stage)
        if self.crisp:
            title = font(round(64 * viewport.scale[1])).render(
                f"World {self.number}", True, "white"
            )
            surface.blit(title, title.get_rect(center=viewport.to_device((240, 130))))
