"""What `fit` does with a 480x800 design on this very screen, as a diagram and in numbers."""

from harness import Scene, resize
from harness.canvas import Canvas
from harness.viewport import Viewport
from scenes._art import CREAM, GOLD, INK, MIST, NIGHT, SEA, SLATE, TEAL, lighthouse

PREVIEWED = (480, 800)


class Previewer(Scene):
    policy = "screen"

    def setup(self):
        self.canvas = Canvas(policy=self.policy, sampling="crisp", background=NIGHT)

    def draw(self, surface):
        fit = Viewport.of(PREVIEWED, surface.size, "fit")
        (width, height), (x, y, stage_width, stage_height) = fit.screen, fit.stage
        numbers = [
            (MIST, "screen", f"{width} x {height}"),
            (TEAL, "safe area", "{} x {}".format(*self.screen.safe_area.size)),
            (GOLD, "stage", f"{stage_width} x {stage_height}"),
            (MIST, "offset", f"{x}, {y}"),
            (MIST, "scale", f"{fit.scale[0]:.3f}"),
            (MIST, "24 units", f"{24 * fit.scale[1] / self.screen.scale:.1f} pt"),
        ]
        with self.canvas.frame(surface, self.screen) as pen:
            # The numbers keep their size in pt, and the diagram takes the room that is left.
            room = pen.layout.safe
            shrink = min(max(room.width - 96, 24) / width, max(room.height - 256, 24) / height)
            across, down = width * shrink, height * shrink
            model = pen.at("center", (-across / 2, -100 - down / 2))
            model.rect(SLATE, (-8, -8, across + 16, down + 16), radius=12)
            pixels = model.moved((0, 0), scale=shrink)
            pixels.rect(INK, (0, 0, width, height))
            pixels.rect(SEA, fit.stage)
            lighthouse(pixels.moved(fit.to_device((240, 600)), scale=2.5 * fit.scale[0]))
            pixels.rect(GOLD, fit.stage, width=4 / shrink)
            pixels.rect(TEAL, self.screen.safe_area, width=2 / shrink)
            for row, (color, name, value) in enumerate(numbers):
                line = pen.at("center", (0, down / 2 - 60 + 30 * row))
                line.text(color, name, (-120, 0), 17, anchor="midleft")
                line.text(CREAM, value, (120, 0), 17, anchor="midright")


class PreviewerSplit(Previewer):
    """Split view: the screen loses half its height while the scene is running."""

    steps = (resize(1, 0.5),)
