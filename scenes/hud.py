"""`expand`: the backdrop covers the margins, and the controls are anchored to the safe area."""

from harness import Scene
from harness.canvas import Canvas
from scenes._art import CREAM, boat, lighthouse, purse, round_button, seascape


class Hud(Scene):
    design = (800, 480)
    policy = "expand"

    def setup(self):
        self.canvas = Canvas(self.design, self.policy)

    def draw(self, surface):
        with self.canvas.frame(surface, self.screen) as pen:
            seascape(pen, horizon=290, sun_x=250)
            lighthouse(pen.moved((600, 304)))
            boat(pen.moved((400, 380)))

            pen.at("midtop", (0, "12%"), to="stage").text(CREAM, "Crossing 5", (0, 0), 28)
            purse(pen.at("topleft", (24, 24)), coins=240)
            round_button(pen.at("topright", (-60, 60)), "pause")
            round_button(pen.at("bottomleft", (60, -60)), "left")
            round_button(pen.at("bottomleft", (148, -60)), "right")
            round_button(pen.at("bottomright", (-60, -60)), "cast")

    def handle(self, event):
        return self.canvas.hit(event)
