"""`harness sweep`, on a real Scene and a real Program."""

import re
import tomllib

import pytest

# The stage is cropped to fill the screen. "pause" ends 140 units right of the middle, and
# 574 units are always seen from top to bottom, so it leaves the screen above 574 / 280 = 2.05.
SCENE = """
    from harness import Scene
    from harness.canvas import Canvas

    class Hud(Scene):
        design, policy, orientations = (574, 574), "fill", "portrait"

        def setup(self):
            self.canvas = Canvas(self.design, self.policy, background="navy")

        def draw(self, surface):
            with self.canvas.frame(surface, self.screen) as pen:
                pen.circle("white", (287, 287), 60)
                corner = pen.moved((427, 0))
                corner.rect("gold", (-90, 20, 90, 90))
                corner.target("pause", (-90, 20, 90, 90))

        def handle(self, event):
            return self.canvas.hit(event)
"""

# It forgets the bars' height, but only on screens longer than 1.9:1.
GAME = """
    import pygame

    pygame.init()
    window = pygame.display.set_mode((0, 0))
    page, button = pygame.Surface((120, 160)), pygame.Rect(30, 60, 60, 40)
    page.fill("navy")
    page.fill("gold", button)
    stage = page.get_rect().fit(window.get_rect())
    top = 0 if window.height > 1.9 * window.width else stage.y
    window.fill("black")
    window.blit(pygame.transform.scale(page, stage.size), stage)
    while True:
        for event in pygame.event.get(pygame.MOUSEBUTTONDOWN):
            x, y = event.pos[0] - stage.x, event.pos[1] - top
            if button.collidepoint(x * 120 / stage.w, y * 160 / stage.h):
                print("play")
        pygame.display.flip()
"""
TITLE = """
    from harness import Program, Target

    play = Target("play", (30, 60, 60, 40))
    title = Program("game.py", design=(120, 160), frames=2, targets=[play])
"""
SMALL = "[devices.small]\nsize = [150, 200]\nscale = 1\n"


def entries(output):
    return output[output.index("[devices.") : output.rindex("\n\n")]


def test_it_finds_where_a_target_leaves_the_screen_and_a_device_that_shows_it(project):
    project.write("scenes/hud.py", SCENE)
    output = project.harness("sweep", "hud", "--sizes", "320-430", status=1).stdout
    edge = re.search(r'target-offscreen  "pause" is off the screen above ([\d.]+):1\n', output)
    assert float(edge[1]) == pytest.approx(2.05, rel=0.01)
    assert ": 1 problem\n" in output
    assert not (project.root / "harness-results").exists()

    project.write("devices.toml", entries(output))
    project.harness("update", status=1)
    assert list(project.codes().values()) == [["target-offscreen"]]


def test_it_is_quiet_about_the_twin_that_keeps_to_the_middle(project):
    project.write("scenes/hud.py", SCENE.replace("(427, 0)", "(390, 0)"))
    output = project.harness("sweep", "hud", "--sizes", "320-430", status=0).stdout
    assert "no problems" in output
    assert "Not checked: target-unsafe" in output
    assert "[devices." not in output


def test_a_named_device_lends_its_insets_to_every_screen_and_to_the_entry(project):
    project.write("scenes/hud.py", SCENE)
    arguments = "sweep", "hud", "--device", "iPhone-15", "--shapes", "1.5", "--sizes", "320"
    output = project.harness(*arguments, status=1).stdout
    assert tomllib.loads(entries(output))["devices"]["iphone-15-960x1440"]["scale"] == 3

    project.write("devices.toml", entries(output))
    project.harness("update", status=1)
    assert list(project.codes().values()) == [["target-unsafe"]]


def test_it_finds_where_a_programs_taps_start_to_miss(project):
    project.write("devices.toml", SMALL)
    project.write("game.py", GAME)
    project.write("scenes/title.py", TITLE)
    arguments = "sweep", "title", "--device", "small", "--shapes", "1.3-2.4", "--sizes", "150"
    output = project.harness(*arguments, status=1).stdout
    problems = dict(re.findall(r"^  ([a-z-]+)  +(.*)", output, re.MULTILINE))
    assert set(problems) == {"tap-missed"}
    edge = re.fullmatch(r"above ([\d.]+):1", problems["tap-missed"])
    assert float(edge[1]) == pytest.approx(1.9, rel=0.01)


def test_a_scene_that_crashes_shows_its_own_traceback(project):
    project.write("scenes/hud.py", SCENE.replace("pen.circle", "pen.cirle"))
    output = project.harness("sweep", "hud", status=1).stdout
    assert "crashed  on every screen tried" in output
    assert 'hud.py", line' in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hud", "--shapes", "2-1"], "--shapes takes one number or LOW-HIGH"),
        (["hud", "--sizes", "nan"], "--sizes takes one number or LOW-HIGH"),
        (["hud", "--sizes", "320-90000"], "past the limit"),
        (["hud", "--device", "tablets"], "not a group"),
        (["hut"], "did you mean 'hud'?"),
    ],
)
def test_bad_usage_names_its_cause(project, arguments, message):
    project.write("scenes/hud.py", SCENE)
    assert message in project.harness("sweep", *arguments, status=2).stdout


# Its mapping loses the screen's last column, but only on screens longer than 1.9:1.
EDGE_GAME = """
    import pygame

    pygame.init()
    window = pygame.display.set_mode((0, 0))
    page, button = pygame.Surface((120, 160)), pygame.Rect(60, 60, 60, 40)
    page.fill("navy")
    page.fill("gold", button)
    stage = page.get_rect().fit(window.get_rect())
    width = stage.w - ({lost} if window.height > 1.9 * window.width else 0)
    window.fill("black")
    window.blit(pygame.transform.scale(page, stage.size), stage)
    while True:
        for event in pygame.event.get(pygame.MOUSEBUTTONDOWN):
            x, y = event.pos[0] - stage.x, event.pos[1] - stage.y
            if button.collidepoint(x * 120 / width, y * 160 / stage.h):
                print("play")
        pygame.display.flip()
"""


@pytest.mark.parametrize("lost", [0, 1])
def test_it_reaches_the_last_column_of_a_target_at_the_screens_edge(project, lost):
    project.write("game.py", EDGE_GAME.format(lost=lost))
    project.write("scenes/title.py", TITLE.replace("(30, 60", "(60, 60"))
    project.write("devices.toml", SMALL)
    ranges = "--device", "small", "--sizes", "240", "--shapes", "1.8-2"
    output = project.harness("sweep", "title", *ranges, status=lost).stdout
    assert bool(re.search(r"tap-missed +above 1\.9\d?:1", output)) == bool(lost)
