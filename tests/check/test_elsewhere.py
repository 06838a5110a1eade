"""One baseline serves every machine, and hides no real change from any."""

from harness.check import golden

SCENE = """
import pygame
from harness import Scene

RING = pygame.Surface((50, 50))
{ring}

class Card(Scene):
    design = (80, 120)
    def draw(self, surface):
        page = pygame.Surface(self.design)
        page.blit(RING, (0, 0))
        for index, bit in enumerate("{digit}"):
            page.set_at((24 + index % 3, 22 + index // 3), "white" if bit == "1" else "black")
        page.set_at((25, 4), "{speck}")
        stage = page.get_rect().fit(surface.get_rect())
        surface.fill("black")
        surface.blit(pygame.transform.scale(page, stage.size), stage)
"""
ARC = 'pygame.draw.arc(RING, "white", (5, 5, 40, 40), 0, 5, 3)'
CIRCLE = 'pygame.draw.circle(RING, "white", (25, 25), 20, 3)'
FIVE, SIX = "111100111001111", "111100111101111"


def test_only_a_speck_on_a_curve_is_put_down_to_another_cpu(project, bench, monkeypatch):
    def codes(ring, digit=FIVE, speck="black"):
        project.write("scenes/card.py", SCENE.format(ring=ring, digit=digit, speck=speck))
        return {code for cell in bench.codes() for code in cell}

    for ring, after_a_speck in ((ARC, set()), (CIRCLE, {"picture-changed"})):
        project.write("scenes/card.py", SCENE.format(ring=ring, digit=FIVE, speck="black"))
        bench.record()
        assert codes(ring, speck="white") == {"picture-changed"}
        with monkeypatch.context() as patch:
            patch.setattr(golden, "this_machine", lambda: "another")
            assert codes(ring, speck="white") == after_a_speck
            assert codes(ring, digit=SIX) == {"picture-changed"}
