"""One warm child serves a scene's cells, but decides nothing that a fresh one would not."""

CACHING = """
import pygame

from harness import Scene

STAGES = {}


class Card(Scene):
    design = (120, 200)

    def draw(self, surface):
        page = pygame.Surface(self.design)
        for row in range(10):
            page.fill((20 * row, 200, 90), (7 * row, 20 * row, 40, 12))
        stage = STAGES.setdefault("first", pygame.Rect(self.screen.viewport.stage))
        surface.fill("black")
        surface.blit(pygame.transform.scale(page, stage.size), stage)
"""
PEEKING = """
from harness import Scene


class Card(Scene):
    policy = "screen"

    def draw(self, surface):
        assert surface.get_at((5, 5)) == (0, 0, 0), "another cell's pixels"
        surface.fill("red")
"""


def test_a_game_that_caches_its_first_screen_passes_on_every_screen(project, bench):
    project.write("scenes/card.py", CACHING)
    bench.record()

    assert bench.codes() == [[], [], []]
    assert bench.codes(bench.project.matrix[::-1]) == [[], [], []]


def test_no_cell_sees_the_pixels_of_the_last(project, bench):
    project.write("scenes/card.py", PEEKING)
    bench.record()
    first = bench.project.matrix[0]

    assert bench.codes([first, first, first]) == [[], [], []]
