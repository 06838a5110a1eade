"""A game's own scaling and input mapping. The harness is told only what they should amount to.

Its targets are given in numbers, as they must be wherever a button has no text or file to go by.
"""

import pygame

from harness import Scene, Target
from scenes._art import AMBER, CREAM, FONT, GOLD, INK, MIST, SLATE, postcard

WIDTH, HEIGHT = 480, 800
STARS = [3, 3, 2, 1, 0]
"""For each level that is open. The rest are locked, and do not answer."""
TILES = [pygame.Rect(54 + 130 * (n % 3), 380 + 126 * (n // 3), 112, 108) for n in range(9)]
OPEN = {f"level {n + 1}": TILES[n] for n in range(len(STARS))}


def letterbox(window):
    scale = min(window[0] / WIDTH, window[1] / HEIGHT)
    size = round(WIDTH * scale), round(HEIGHT * scale)
    return pygame.Rect((window[0] - size[0]) // 2, (window[1] - size[1]) // 2, *size)


class LevelSelect(Scene):
    design = (WIDTH, HEIGHT)
    policy = "fit"

    def setup(self):
        self.page = postcard(self.design, horizon=300)
        font = pygame.Font(FONT, 38)
        self.write(font, "Choose a crossing", CREAM, (240, 64))
        for level, tile in enumerate(TILES):
            if level >= len(STARS):
                self.draw_lock(tile)
                continue
            is_next = STARS[level] == 0
            pygame.draw.rect(self.page, GOLD if is_next else SLATE, tile, border_radius=18)
            self.write(font, str(level + 1), INK if is_next else CREAM, tile.move(0, -10).center)
            for star in range(3):
                color = GOLD if star < STARS[level] else AMBER if is_next else INK
                pygame.draw.circle(self.page, color, (tile.x + 34 + 22 * star, tile.y + 84), 7)

    def write(self, font, text, color, center):
        image = font.render(text, True, color)
        self.page.blit(image, image.get_rect(center=center))

    def draw_lock(self, tile):
        x, y = tile.center
        pygame.draw.rect(self.page, INK, tile, border_radius=18)
        pygame.draw.circle(self.page, MIST, (x, y - 6), 12, width=4)
        pygame.draw.rect(self.page, MIST, (x - 16, y - 4, 32, 24), border_radius=4)

    def draw(self, surface):
        self.box = letterbox(surface.size)
        surface.fill(INK)
        surface.blit(pygame.transform.scale(self.page, self.box.size), self.box)

    def targets(self):
        return [Target(name, tile) for name, tile in OPEN.items()]

    def handle(self, event):
        if event.type != pygame.MOUSEBUTTONUP:
            return None
        x = (event.pos[0] - self.box.x) * WIDTH / self.box.width
        y = (event.pos[1] - self.box.y) * HEIGHT / self.box.height
        return next((name for name, tile in OPEN.items() if tile.collidepoint(x, y)), None)
