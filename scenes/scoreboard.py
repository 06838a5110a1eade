"""Drawn at device size: the same design units, with text and edges as sharp as the screen."""

from harness import Scene
from harness.canvas import Canvas
from scenes._art import CREAM, GOLD, INK, MIST, NIGHT, SLATE, button, lantern

SCORES = {"Petrel": 9120, "Curlew": 7480, "Puffin": 6055, "Tern": 4310}


class Scoreboard(Scene):
    design = (480, 800)
    policy = "fit"

    def setup(self):
        self.canvas = Canvas(self.design, self.policy, sampling="crisp", background=NIGHT, bars=INK)

    def draw(self, surface):
        with self.canvas.frame(surface) as pen:
            lantern(pen.moved((240, 120), scale=1.5))
            pen.text(CREAM, "Best boats", (240, 212), 36)
            for place, (boat, score) in enumerate(SCORES.items()):
                row = pen.moved((60, 272 + 84 * place))
                row.rect(SLATE, (0, 0, 360, 72), radius=14)
                row.text(CREAM, boat, (24, 37), 22, anchor="midleft")
                row.text(MIST if place else GOLD, str(score), (336, 37), 22, anchor="midright")
            button(pen, "again", (120, 656, 240, 68), primary=True)

    def handle(self, event):
        return self.canvas.hit(event)
