"""Two design spaces, chosen by the screen's shape, even when that shape changes."""

from harness import Scene, rotate
from harness.canvas import Canvas
from scenes._art import CORAL, CREAM, GOLD, INK, MIST, NIGHT, SLATE, TEAL, button, lantern

WARES = {"amber": (GOLD, 40), "coral": (CORAL, 90), "jade": (TEAL, 150), "pearl": (MIST, 300)}


class Shop(Scene):
    design = ((480, 800), (800, 480))
    policy = "fit"
    orientations = "both"
    safe_margin = 40

    def setup(self):
        self.canvas = Canvas(self.design, self.policy, background=NIGHT, bars=INK)

    def draw(self, surface):
        with self.canvas.frame(surface) as pen:
            width, height = pen.layout.viewport.design
            columns = 4 if width > height else 2
            left, top = (width - 176 * columns + 16) // 2, (height - 216 * 4 // columns) // 2
            for x in range(0, width, 40):
                stripe = CREAM if x % 80 else CORAL
                pen.rect(stripe, (x, -20, 40, 64), radius=20)
            pen.text(CREAM, "The Chandlery", (width // 2, top - 42), 34)
            for index, (name, (color, price)) in enumerate(WARES.items()):
                card = pen.moved((left + 176 * (index % columns), top + 216 * (index // columns)))
                card.rect(SLATE, (0, 0, 160, 200), radius=18)
                card.circle(NIGHT, (80, 72), 52)
                lantern(card.moved((80, 72), scale=1.25), color)
                card.text(CREAM, name.capitalize(), (80, 148), 22)
                card.text(GOLD, f"{price} coins", (80, 176), 17)
                card.target(name, (0, 0, 160, 200))
            button(pen.at("midbottom", to="stage"), "done", (-110, -114, 220, 68), primary=True)

    def handle(self, event):
        return self.canvas.hit(event)


class ShopRotated(Shop):
    """After the turn, picture and taps must be those of a fresh start."""

    orientations = "portrait"
    steps = (rotate(),)


class ShopFirstFrame(Shop):
    """Android may report the wrong size for the first frame. The second must not show it."""

    orientations = "portrait"
    start_size = (640, 360)
