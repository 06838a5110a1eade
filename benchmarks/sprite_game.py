"""A busy frame: 2,000 moving sprites under a score. Copied into a project as `game.py`.

`python game.py HOW` draws them by `blit`, in a `group`, or as `shapes`.
"""

import random
import sys

import pygame

DESIGN = (480, 800)
SPRITES = 2000


class Swarm:
    def __init__(self, how: str) -> None:
        self.how, self.ticks, self.font = how, 0, pygame.font.Font(None, 48)
        self.page, self.group = pygame.Surface(DESIGN), pygame.sprite.Group()
        chance, images = random.Random(1), []
        for colour in ("tomato", "gold", "skyblue", "palegreen"):
            images.append(pygame.Surface((16, 16), pygame.SRCALPHA))
            pygame.draw.circle(images[-1], colour, (8, 8), 8)
        for _ in range(SPRITES):
            sprite = pygame.sprite.Sprite(self.group)
            sprite.image = chance.choice(images)
            sprite.rect = pygame.Rect(chance.randrange(480), chance.randrange(800), 16, 16)

    def update(self) -> None:
        self.ticks += 1
        for sprite in self.group:
            sprite.rect.y = (sprite.rect.y + 3) % DESIGN[1]

    def draw(self, window: pygame.Surface, stage: pygame.Rect) -> None:
        page = self.page
        page.fill("midnightblue")
        if self.how == "group":
            self.group.draw(page)
        elif self.how == "blit":
            for sprite in self.group:
                page.blit(sprite.image, sprite.rect)
        else:
            for sprite in self.group:
                pygame.draw.circle(page, "gold", sprite.rect.center, 4)
        page.blit(self.font.render(f"Score {self.ticks}", True, "white", "black"), (150, 120))
        window.fill("black")
        window.blit(pygame.transform.scale(page, stage.size), stage)


if __name__ == "__main__":
    pygame.init()
    display = pygame.display.set_mode((0, 0), pygame.FULLSCREEN)
    swarm, clock = Swarm(sys.argv[1]), pygame.time.Clock()
    while not pygame.event.peek(pygame.QUIT):
        pygame.event.clear()
        swarm.update()
        swarm.draw(display, pygame.Rect((0, 0), DESIGN).fit(display.get_rect()))
        pygame.display.flip()
        clock.tick(60)
