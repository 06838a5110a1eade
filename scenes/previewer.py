"""What `fit` does with a 480x800 design on this very screen, as a diagram and in numbers."""

from harness import Scene
from harness.canvas import Canvas
from harness.viewport import Viewport
from scenes._art import CREAM, GOLD, INK, MIST, NIGHT, SLATE, TEAL

PREVIEWED = (480, 800)


class Previewer(Scene):
    policy = "screen"

    def setup(self):
        self.canvas = Canvas(policy=self.policy, sampling="crisp", background=NIGHT)

    def draw(self, surface):
        fit = Viewport.of(PREVIEWED, surface.size, "fit")
        (width, height), (x, y, stage_width, stage_height) = fit.screen, fit.stage
        numbers = {
            "screen": f"{width} x {height}",
            "stage": f"{stage_width} x {stage_height}",
            "offset": f"{x}, {y}",
            "scale": f"{fit.scale[0]:.3f}",
        }
        with self.canvas.frame(surface, self.screen) as pen:
            # The diagram is drawn in device pixels, shrunk to 280 pt.
            shrink = 280 / max(width, height)
            model = pen.at("center", (-width * shrink / 2, -90 - height * shrink / 2))
            model.rect(SLATE, (-8, -8, width * shrink + 16, height * shrink + 16), radius=12)
            model = model.moved((0, 0), scale=shrink)
            model.rect(INK, (0, 0, width, height))
            model.rect(GOLD, fit.stage)
            model.rect(TEAL, self.screen.safe_area, width=2 / shrink)
            for row, (name, value) in enumerate(numbers.items()):
                line = pen.at("center", (0, 104 + 36 * row))
                line.text(MIST, name, (-120, 0), 18, anchor="midleft")
                line.text(CREAM, value, (120, 0), 18, anchor="midright")
