"""The nine anchors of three areas: the visible screen, the safe area and the stage."""

from harness import Scene
from harness.canvas import Canvas
from scenes._art import CORAL, CREAM, GOLD, NIGHT, SEA, SLATE, TEAL

ANCHORS = [
    *("topleft", "midtop", "topright"),
    *("midleft", "center", "midright"),
    *("bottomleft", "midbottom", "bottomright"),
]
AREAS = {"visible": (CORAL, 30), "safe": (TEAL, 20), "stage": (GOLD, 10)}


class Anchors(Scene):
    design = (800, 480)
    policy = "expand"

    def setup(self):
        self.canvas = Canvas(self.design, self.policy, background=NIGHT)

    def draw(self, surface):
        with self.canvas.frame(surface, self.screen) as pen:
            pen.rect(SLATE, pen.layout.safe)
            pen.rect(SEA, pen.layout.stage)
            pen.at("center", (0, "-20%"), to="stage").text(CREAM, "Anchors", (0, 0), 40)
            for column, (area, (color, radius)) in enumerate(AREAS.items()):
                for anchor in ANCHORS:
                    pen.at(anchor, to=area).circle(color, (0, 0), radius)
                pen.text(color, area, (260 + 140 * column, 336), 28)
