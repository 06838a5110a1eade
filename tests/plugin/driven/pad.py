"""A game that prints its input, and shows a box that can be dragged. Run it, or import it."""

import pygame

from harness.viewport import Viewport

DESIGN = (120, 200)


class Pad:
    def __init__(self):
        self.box = pygame.Rect(20, 70, 60, 50)
        self.held = False
        self.frames = 0

    def handle(self, event, size):
        view = Viewport.of(DESIGN, size, "fit")
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.held = self.box.collidepoint(view.to_design(event.pos))
            if self.held:
                print("pressed")
                return "box"
        elif event.type == pygame.MOUSEBUTTONUP:
            self.held = False
        elif event.type == pygame.MOUSEMOTION and self.held:
            self.box.center = tuple(map(round, view.to_design(event.pos)))
        elif event.type == pygame.TEXTINPUT:
            print("typed", event.text)
        elif event.type == pygame.WINDOWRESIZED:
            print("resized", event.x, event.y)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F1:
            print("frame", self.frames, "ctrl" * bool(event.mod & pygame.KMOD_CTRL))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F2:
            raise LookupError("no such level")
        return None

    def update(self):
        self.frames += 1
        self.box.x += pygame.key.get_pressed()[pygame.K_RIGHT]

    def draw(self, surface):
        page = pygame.Surface(DESIGN)
        page.fill("navy")
        pygame.draw.circle(page, "tomato", (40, 30), 18)
        pygame.draw.rect(page, "gold", self.box)
        stage = pygame.Rect(Viewport.of(DESIGN, surface.get_size(), "fit").stage)
        surface.fill("black")
        surface.blit(pygame.transform.scale(page, stage.size), stage)


if __name__ == "__main__":
    pygame.init()
    pygame.display.set_mode((0, 0), pygame.RESIZABLE)
    pad = Pad()
    while True:
        for event in pygame.event.get():
            pad.handle(event, pygame.display.get_window_size())
        pad.update()
        pad.draw(pygame.display.get_surface())
        pygame.display.flip()
