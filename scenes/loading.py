"""`stretch` scales each axis by itself. It suits a picture with nothing round in it."""

from harness import Scene
from harness.canvas import Canvas
from scenes._art import CREAM, FAR_HILLS, GOLD, INK, NEAR_HILLS, hills, sea, sky


class Loading(Scene):
    design = (800, 480)
    policy = "stretch"

    def setup(self):
        self.canvas = Canvas(self.design, self.policy)

    def draw(self, surface):
        with self.canvas.frame(surface) as pen:
            sky(pen, horizon=300)
            hills(pen, FAR_HILLS, 300, 110, 560)
            hills(pen, NEAR_HILLS, 300, 60, 380)
            sea(pen, horizon=300)
            pen.text(CREAM, "Waiting for the tide", (400, 362), 26)
            pen.rect(INK, (200, 392, 400, 24))
            pen.rect(GOLD, (204, 396, 280, 16))
