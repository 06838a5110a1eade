"""A stage in part of the screen: each fault is red, and its correct twin green."""

from contextlib import closing

import pytest

from harness.project.project import Project
from harness.runner import Game

DEVICES = """
[devices.tall]
size = [240, 520]
insets = [60, 0, 20, 0]

[devices.wide]
size = [500, 400]
pointer = "mouse"
"""
GAME = """
import sys
import pygame
from harness.viewport import Viewport

policy, fault = sys.argv[1:]
pygame.init()
pygame.display.set_mode((0, 0), pygame.RESIZABLE)
font, button, on = pygame.Font(None, 30), pygame.Rect(20, 85, 80, 40), False
first = pygame.display.get_window_size()

def view(size, bar=50):
    return Viewport.of((120, 200), size, policy, within=(0, bar, size[0], size[1] - bar))

while True:
    window = pygame.display.get_surface()
    drawn = view(window.size, 0 if fault == "ignored" else 50)
    tapped = {"taps": view(window.size, 140), "stale": view(first)}.get(fault, drawn)
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN and event.pos[1] >= drawn.area[1]:
            on ^= button.collidepoint(tapped.to_design(event.pos))
        elif event.type == pygame.MOUSEBUTTONDOWN:
            print("the status bar was tapped")
    page = pygame.Surface((120, 200))
    page.fill("darkgreen" if on else "navy")
    for at in [(40, 30), (95, 70), (15, 140)]:
        pygame.draw.circle(page, "tomato", at, 12)
    pygame.draw.polygon(page, "white", [(10, 190), (70, 140), (110, 180)])
    pygame.draw.rect(page, "gold", button)
    window.fill("black")
    window.blit(pygame.transform.scale(page, drawn.stage[2:]), drawn.stage)
    if fault != "ignored":
        window.fill("dimgrey", (0, 0, window.width, 50))
        window.blit(font.render("Score 10", True, "white"), (70, 15))
    pygame.display.flip()
"""
PROGRAMS = """
def below_bar(screen):
    return 0, 50, screen.size[0], screen.size[1] - 50

def game(policy="fit", fault="", within=below_bar, **more):
    return Program("game.py", design=(120, 200), policy=policy, within=within, frames=2,
                   args=[policy, fault], targets=[Target("go", (20, 85, 80, 40))],
                   allow=[Allow("target-unsafe", "not the point")], **more)

fit, fill, stretch, expand = game(), game("fill"), game("stretch"), game("expand")
resized = game(steps=[resize(300, 450)])
undeclared, ignored, taps = game(within=None), game(fault="ignored"), game(fault="taps")
stale = game(fault="stale", steps=[resize(300, 450)])
"""
SCENES = """
from harness.canvas import Canvas
from harness.viewport import Viewport

class Safe(Button):
    within = "safe"

class Unsafe(Safe):
    def point(self, pos):
        return Viewport.of(self.design, self.screen.size, within=(0, 0, 200, 300)).to_design(pos)

turned = Safe.then(rotate())

class Cropped(Safe):
    policy, button = "fill", (20, 30, 80, 70)
    within = staticmethod(lambda screen: (0, 100, screen.size[0], 250))

class Strip(Button):
    within = staticmethod(Cropped.within)

class Written(Tile):
    policy, top = "fill", 100
    within = staticmethod(Cropped.within)

    def draw(self, surface):
        super().draw(surface)
        label = pygame.Font(None, 40).render("Level one", True, "white")
        surface.blit(label, (60, self.top))
        surface.fill("dimgrey", (0, 0, surface.width, 100))

class Beheaded(Written):
    top = 86

class Drawn(Scene):
    design, policy, within = (120, 200), "expand", "safe"

    def setup(self):
        self.canvas = Canvas(self.design, self.policy, within=self.within)

    def draw(self, surface):
        with self.canvas.frame(surface, self.screen) as pen:
            pen.circle("tomato", (40, 30), 18)
            pen.rect("gold", (20, 70, 80, 50))
            pen.target("go", (20, 70, 80, 50))

    def handle(self, event):
        return self.canvas.hit(event)
"""


@pytest.fixture(scope="module")
def errors(new_project):
    project = new_project().with_tiles()
    project.write("devices.toml", DEVICES)
    project.write("game.py", GAME)
    project.scenes("programs", PROGRAMS)
    project.scenes("scenes", SCENES)
    project.harness("update", status=1)
    return {
        f"{cell['scene']}/{cell['device']}": {
            finding["code"] for finding in cell["findings"] if finding["severity"] == "error"
        }
        for cell in project.results()["cells"]
    }


@pytest.mark.parametrize("device", ["tall", "wide"])
@pytest.mark.parametrize(
    "scene",
    [
        "fit",
        "fill",
        "stretch",
        "expand",
        "resized",
        "safe",
        "turned",
        "drawn",
        "written",
        "strip",
    ],
)
def test_a_stage_that_keeps_to_its_part_is_green(errors, scene, device):
    assert errors[f"{scene}/{device}"] == set()


@pytest.mark.parametrize("device", ["tall", "wide"])
@pytest.mark.parametrize(
    ("scene", "code"),
    [
        ("undeclared", "misplaced"),
        ("ignored", "misplaced"),
        ("taps", "tap-missed"),
        ("stale", "resize-stale"),
        ("unsafe", "tap-missed"),
        ("cropped", "target-offscreen"),
        ("beheaded", "text-clipped"),
    ],
)
def test_one_that_does_not_is_red(errors, scene, code, device):
    assert code in errors[f"{scene}/{device}"]


def test_live_play_stages_each_device_that_it_changes_to(project):
    project.with_tiles().write("devices.toml", DEVICES)
    project.scenes("safe", 'class Safe(Tile):\n    within = "safe"\n')
    with closing(Project(project.root)) as opened:
        game = Game(opened.runner, opened.scenes["safe"], opened.devices["wide"])
        game.feed(device=opened.devices["tall"])
        assert game.view.screen.viewport.area == (0, 60, 240, 440)
