"""Lantern Catch: steer the boat under the falling lanterns. Run with `python main.py`."""

import pygame
from screens import SIZE, Title
from sprites import INK


def main():
    pygame.init()
    pygame.display.set_caption("Lantern Catch")
    pygame.display.set_mode((0, 0), pygame.RESIZABLE)
    page, clock, screen = pygame.Surface(SIZE), pygame.Clock(), Title()
    while screen:
        window = pygame.display.get_surface()
        stage = page.get_rect().fit(window.get_rect())
        screen.update()
        screen.draw(page)
        window.fill(INK)
        window.blit(pygame.transform.scale(page, stage.size), stage)
        pygame.display.flip()
        clock.tick(60)

        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                screen = None
            elif screen and event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
                x = (event.pos[0] - stage.x) * SIZE[0] // stage.width
                y = (event.pos[1] - stage.y) * SIZE[1] // stage.height
                screen = screen.press((x, y))
    pygame.quit()


if __name__ == "__main__":
    main()
