"""The shortcuts, under the isolation and the observer of a real run."""

SCENE = """
import pygame

class Rewrites(Tile):
    def setup(self):
        for colour in ("red", "green", "blue", "gold"):
            square = pygame.Surface((4, 4))
            square.fill(colour)
            pygame.image.save(square, "square.png")
            assert pygame.image.load("square.png").get_at((0, 0)) == pygame.Color(colour)

class Reloads(Tile):
    def draw(self, surface):
        super().draw(surface)
        for _ in range(3):
            label = pygame.font.Font(None, 30).render("Edge", True, "white", "black")
        surface.blit(label, (-20, surface.get_height() // 2))
"""


def test_a_rewritten_image_is_read_again_and_a_twins_text_is_seen(project):
    project.with_tiles().scenes("assets", SCENE)
    project.harness("update", "--device", "tall", status=1)
    codes = project.codes()
    assert "crashed" not in codes["rewrites/tall"]
    assert "text-clipped" in codes["reloads/tall"]
