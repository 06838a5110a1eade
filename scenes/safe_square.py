"""One square holds the game in both orientations. The HUD goes in whichever margin there is."""

from harness import Scene
from harness.canvas import Canvas
from scenes._art import CORAL, GOLD, INK, NIGHT, SEA, SWELL, TEAL, lantern, purse, round_button

TILE = (-58, -58, 116, 116)
LANTERNS = {(0, 0): GOLD, (2, 0): CORAL, (1, 1): TEAL, (3, 1): GOLD, (0, 3): CORAL, (2, 2): TEAL}


class SafeSquare(Scene):
    design = (800, 800)
    policy = "expand"
    orientations = "both"

    def setup(self):
        self.canvas = Canvas(self.design, self.policy, background=NIGHT)

    def draw(self, surface):
        with self.canvas.frame(surface, self.screen) as pen:
            # The board stops short of the stage's edge, to leave the HUD room on a squarish screen.
            pen.rect(INK, (136, 136, 528, 528), radius=32)
            for column in range(4):
                for row in range(4):
                    tile = pen.moved((211 + 126 * column, 211 + 126 * row))
                    tile.rect(SWELL if (column + row) % 2 else SEA, TILE, radius=18)
                    if color := LANTERNS.get((column, row)):
                        lantern(tile.moved((0, 0), scale=1.25), color)
                        tile.target(f"lantern {column},{row}", TILE)

            if pen.view.width > pen.view.height:
                score, pause = pen.at("midleft", (92, 0)), pen.at("midright", (-92, 0))
            else:
                score, pause = pen.at("midtop", (0, 70)), pen.at("midbottom", (0, -70))
            purse(score.moved((-78, -30), scale=1.25), coins=360)
            round_button(pause.moved((0, 0), scale=1.5), "pause")

    def handle(self, event):
        return self.canvas.hit(event)
