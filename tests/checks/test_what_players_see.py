"""A cell's frame and targets are those that a player would have before them."""

import pytest

SLIDER = """
import pygame
from harness import Scene

class Slider(Scene):
    policy, frames, frame = "screen", 6, 0

    def setup(self):
        self.page = pygame.Surface(self.screen.size)

    def update(self, dt):
        self.frame += 1

    def draw(self, surface):
        self.page.fill("navy")
        if self.frame == 3:
            self.page.fill("gold", (10, 10, 20, 20))
        self.page.fill("white", (40, 40, 20, 20))
        surface.blit(self.page)
"""
FIXED = """
import pygame

window = pygame.display.set_mode((60, 80))
while True:
    window.fill("gold", (10, 10, 20, 20))
    pygame.display.flip()
"""
CANVAS = """
import pygame
from harness import Scene, Target, wait
from harness.canvas import Canvas

class Menu(Scene):
    design, frames, frame = (120, 200), 3, 0

    def setup(self):
        self.canvas = Canvas(self.design)

    def update(self, dt):
        self.frame += 1

    def draw(self, surface):
        if self.frame == 1:
            with self.canvas.frame(surface) as pen:
                pen.target("play", (20, 70, 80, 50))
        else:
            {later}
"""


def test_a_frame_shows_what_any_earlier_frame_left_behind(project, bench):
    project.write("scenes/slider.py", SLIDER)
    project.harness("update", status=0)
    project.edit(
        "scenes/slider.py", 'self.page.fill("navy")', 'self.frame > 1 or self.page.fill("navy")'
    )

    assert bench.codes() == [["picture-changed"]] * 3


@pytest.mark.parametrize(("later", "names"), [("pass", ["play"]), ("surface.fill('red')", [])])
def test_a_canvas_target_lasts_as_long_as_its_screen(project, bench, later, names):
    project.write("scenes/menu.py", CANVAS.format(later=later))

    [cell] = bench.check(bench.project.matrix[:1], baselines=False, gallery=True)

    assert [name for name, _ in cell.layout.targets] == names


BUTTON = """
from harness import Scene
from harness.canvas import Canvas

class Menu(Scene):
    design = (120, 200)

    def setup(self):
        self.canvas = Canvas(self.design, background="navy")

    def draw(self, surface):
        with self.canvas.frame(surface) as pen:
            pen.rect("gold", (20, 70, 80, 50))
            pen.target("play", {target})

    def handle(self, event):
        return self.canvas.hit(event)
"""


@pytest.mark.parametrize(
    ("target", "missed"), [((15, 65, 90, 60), False), ((20, 88, 80, 50), True)], ids=str
)
def test_a_canvas_target_must_cover_the_button_drawn_for_it(project, bench, target, missed):
    project.write("scenes/menu.py", BUTTON.format(target=target))

    assert all(("tap-missed" in codes) == missed for codes in bench.codes())


def test_a_fixed_window_of_a_new_size_is_told_which_design_to_declare(project):
    project.write("main.py", FIXED)
    project.write("scenes/a.py", "import harness\na = harness.Program('main.py', design=(60, 80))")
    project.write("devices.toml", "[devices.small]\nsize = [120, 160]")
    project.harness("update", status=0)
    project.edit("main.py", '"gold"', '"red"')
    assert "design=" not in project.harness("check", status=1).stdout
    project.edit("main.py", "(60, 80)", "(90, 120)")
    assert "give the scene design=(90, 120)" in project.harness("check", status=1).stdout


@pytest.mark.parametrize("design", ["(60, 80)", "SIZE"])
def test_accept_writes_the_design_of_a_window_that_has_another_shape(project, design):
    scenes = f"""import harness
SIZE = 60, 80
a = harness.Program('main.py', design={design})
b = a.then(harness.wait(2))
"""
    project.write("main.py", FIXED)
    project.write("scenes/a.py", scenes)
    project.write("devices.toml", "[devices.small]\nsize = [120, 160]")
    project.harness("update", status=0)
    project.edit("main.py", "(60, 80)", "(60, 100)")
    assert "design=(60, 100) in scenes/a.py" in project.harness("check", status=1).stdout
    assert "To do" not in project.harness("accept", status=0).stdout
    assert (project.root / "scenes/a.py").read_text().count("(60, 100)") == 1
    project.harness("check", status=0)
