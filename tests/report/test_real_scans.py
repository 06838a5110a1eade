"""The reports of real scans of one small game. Each scan is made once, for both browsers."""

import shutil
from pathlib import Path

import pytest

from tests.report.browsing import texts

PAGES = Path(__file__).parents[1] / "explore/scan/pages.py"
GAME = """
import pages
pages.run(
    Home={"Shop": "Shop", "Help": None},
    Shop={"Hats": "Hats", "Back": "Home"},
    Hats={"Done": "Shop"},
)
"""
STRETCHED = """
import pygame
pygame.init()
window, page = pygame.display.set_mode((0, 0), pygame.FULLSCREEN), pygame.Surface((240, 320))
while True:
    pygame.event.get()
    page.fill("navy")
    page.blit(pygame.Font(None, 40).render("The end", True, "white"), (60, 140))
    window.blit(pygame.transform.scale(page, window.size))
    pygame.display.flip()
"""
SCENE = """
from harness import *
home = Program("main.py", design=(240, 320), targets=["Shop"])
"""


@pytest.fixture(scope="module")
def reports(new_project, tmp_path_factory):
    """The page that each command left, by a name."""
    pages = {}

    def keep(name, project, *command):
        project.harness(*command, status=0)
        folder = tmp_path_factory.mktemp(name) / "results"
        shutil.copytree(project.root / "harness-results", folder)
        pages[name] = (folder / "report.html").as_uri()

    def with_game(source):
        project = new_project()
        shutil.copy(PAGES, project.root)
        project.write("main.py", source)
        project.write("devices.toml", "[devices.phone]\nsize = [480, 640]\nscale = 2\n")
        return project

    project, scan = with_game(GAME), ("scan", "main.py", "--device", "phone")
    keep("first", project, *scan, "--screens", "2")
    keep("updated", project, "update")
    project = with_game(GAME.replace("None", '"Hats"'))
    project.write("scenes/home.py", SCENE)
    keep("again", project, *scan, "--screens", "1")
    keep("stretched", with_game(STRETCHED), *scan)
    return pages


def test_a_dead_button_is_named_and_its_screen_stands_out(reports, page):
    page.goto(reports["first"])
    assert page.text_content("#verdict") == "!A button did nothing"
    assert texts(page, ".place.doubted .faults") == ['"Help" did nothing']


def test_what_the_limit_on_screens_left_has_a_stub(reports, page):
    page.goto(reports["first"])
    assert "Left unexplored" in page.text_content("#doubts")
    assert (texts(page, ".arrow"), texts(page, ".stub")) == (["Shop", "Hats"], ["Left unexplored"])


def test_the_map_is_still_there_after_an_update(reports, page):
    page.goto(reports["updated"])
    assert (page.text_content("#map h2"), texts(page, ".arrow")) == ("Map of 2 screens", ["Shop"])


def test_a_later_scan_names_the_button_that_no_scene_has(reports, page):
    page.goto(reports["again"])
    assert texts(page, ".place.doubted .faults") == ['"Help" is in no scene']


def test_a_game_that_stretches_has_its_policy_and_the_doubt(reports, page):
    page.goto(reports["stretched"])
    assert 'policy "stretch"' in page.text_content("#opening")
    assert "Check that policy" in page.text_content("#doubts")
