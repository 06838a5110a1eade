"""The stills that a failing cell keeps of its steps, from real runs."""

import pytest
from PIL import Image

GAME = """
import pygame

pygame.init()
window = pygame.display.set_mode((120, 200), pygame.SCALED)
font, button = pygame.Font(None, 30), pygame.Rect(10, 70, 100, 60)
screens = [("navy", "Start"), ("darkgreen", "Next"), ("darkred", "Boom")]
while True:
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN and button.collidepoint(event.pos):
            screens.pop(0)
    colour, label = screens[0]
    window.fill(colour)
    text = font.render(label, True, "white")
    window.blit(text, text.get_rect(center=button.center))
    pygame.display.flip()
"""
SCENES = """
first = Program("main.py", design=(120, 200))
second = first.then(tap("Start"))
lost = second.then(tap("Quit", limit=5), tap("Next"))
idle = second.then(tap(5, 5))
crash = second.then(tap("Next"), tap("Boom"))
"""


@pytest.fixture(scope="module")
def played(new_project):
    project = new_project().with_tiles()
    project.write("main.py", GAME)
    project.scenes("game", SCENES)
    project.harness("check", "-n", "1", status=1)
    return project, project.results()["cells"]


def stills_of(cells, scene):
    filmed = [cell["stills"] for cell in cells if cell["scene"] == scene and cell["stills"]]
    assert len(filmed) == 1, "devices that fail alike need one replay between them"
    return filmed[0]


def backdrop(project, still):
    with Image.open(project.root / "harness-results" / still["picture"]) as picture:
        return picture.getpixel((picture.width // 2, picture.height // 4))


def story(stills):
    return [(still.get("action", ""), still.get("failed", False)) for still in stills]


def test_each_still_is_the_screen_before_its_step_with_the_tap_on_it(played):
    project, cells = played
    before, after = stills_of(cells, "second")
    assert story([before, after]) == [('tap("Start")', False), ("", False)]
    assert before["points"][0] == pytest.approx([side / 2 for side in before["size"]], abs=8)
    for still, colour in ((before, (0, 0, 128)), (after, (0, 100, 0))):
        assert backdrop(project, still) == pytest.approx(colour, abs=8)


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        ("lost", [('tap("Quit", limit=5)', True), ("", False)]),
        ("idle", [("tap(5, 5)", True), ("", False)]),
        ("crash", [('tap("Next")', False), ('tap("Boom")', True)]),
    ],
)
def test_the_step_that_failed_is_marked(played, scene, expected):
    assert story(stills_of(played[1], scene)) == [('tap("Start")', False), *expected]


def test_a_scene_without_steps_is_not_filmed(played):
    assert [cell["stills"] for cell in played[1] if cell["scene"] == "first"] == [[], []]


def test_a_run_that_ends_green_is_not_filmed(project):
    project.with_tiles().write("main.py", GAME)
    project.scenes("game", 'second = Program("main.py", design=(120, 200), steps=[tap("Start")])')
    for command in (["update"], ["check", "--gallery"]):
        project.harness(*command, status=0)
        assert [cell["stills"] for cell in project.results()["cells"]] == [[], []]


def test_a_tap_that_leads_elsewhere_has_a_still_of_where_it_leads_now(project):
    project.with_tiles().write("main.py", GAME)
    project.scenes("game", 'first = Program("main.py", design=(120, 200), targets=["Start"])')
    project.harness("update", status=0)
    project.edit("main.py", "screens.pop(0)", "screens = screens[2:]")
    project.harness("check", "-n", "1", status=1)
    assert project.codes()["first/tall"] == ["tap-changed"]
    (still,) = stills_of(project.results()["cells"], "first")
    assert still["after_tap"] == "Start"
    assert backdrop(project, still) == pytest.approx((139, 0, 0), abs=8)
