"""One frame, two policies: a `fill` world under a `fit` interface, each with its own mapping."""

from harness import Scene
from harness.canvas import Canvas
from scenes._art import CREAM, MIST, NIGHT, TEAL, boat, button, lantern, lighthouse, seascape


class Layers(Scene):
    design = (800, 480)
    # A scene has one policy to be judged by: the one that covers the screen, here the world's.
    policy = "fill"

    def setup(self):
        self.world = Canvas(self.design, "fill")
        self.interface = Canvas(self.design, "fit", background=None)

    def draw(self, surface):
        with self.world.frame(surface) as pen:
            seascape(pen, horizon=290, sun_x=150)
            lighthouse(pen.moved((640, 304)))
            boat(pen.moved((190, 356)), sail=TEAL)
            pen.target("boat", (150, 278, 80, 82))
        with self.interface.frame(surface) as pen:
            pen.rect(NIGHT, (280, 100, 240, 280), radius=24)
            lantern(pen.moved((400, 156)))
            pen.text(CREAM, "Safe home", (400, 220), 30)
            pen.text(MIST, "12 lanterns lit", (400, 254), 18)
            button(pen, "next", (304, 288, 192, 68), primary=True)

    def handle(self, event):
        return self.interface.hit(event) or self.world.hit(event)
