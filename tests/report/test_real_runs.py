"""The reports of real runs of one small game. Each run is made once, for both browsers."""

import shutil
from pathlib import Path

import pytest

from tests.report.browsing import photograph, texts

PAGES = Path(__file__).parents[1] / "explore/scan/pages.py"
GAME = """
import pages, pygame

def draw(draw=pages.draw):
    draw()
    pages.window.fill("navy", (0, 0, 240, 60))
    pages.say("Menu", (120, 30))
    pages.say(f"Coins {120}", (120, 290), "blue4")

pages.draw = draw
pages.run(
    Home={"Shop": "Shop", "Help": "Help"},
    Shop={"Hats": "Hats", "Boots": "Home", "Done": "Help"},
    Help={"Done": "Home"},
    Hats={"Back": "Shop"},
)
"""
SCENES = """
from harness import *
home = Program("main.py", design=(240, 320))
shop = home.then(tap("Shop"), targets=["Hats", "Boots", "Done"])
help = home.then(tap("Help"))
hats = shop.then(tap("Hats"))
"""
TEST = """
def test_buying(harness_game):
    game = harness_game("home").snapshot("first")
    assert ALL_IS_WELL
    game.snapshot("second")

ALL_IS_WELL = True
"""


@pytest.fixture(scope="module")
def green(new_project):
    project = new_project()
    shutil.copy(PAGES, project.root)
    project.write("devices.toml", '[devices.pc]\nsize = [240, 320]\npointer = "mouse"\n')
    for name, text in {"main.py": GAME, "scenes/all.py": SCENES, "test_it.py": TEST}.items():
        project.write(name, text)
    project.pytest("--harness-update", status=0)
    return project


@pytest.fixture(scope="module")
def changed(green, new_project):
    """Gives a copy of the green project, after some edits and a run. Each is made once."""
    made = {}

    def changed(*edits, run):
        if edits not in made:
            made[edits] = project = new_project()
            shutil.copytree(green.root, project.root, dirs_exist_ok=True)
            for edit in edits:
                project.edit(*edit)
            project.printed = run(project).stdout
        return made[edits]

    return changed


def report(page, project):
    page.goto((project.root / "harness-results/report.html").as_uri())


def test_an_update_has_the_map_of_the_routes(green, page):
    report(page, green)
    assert texts(page, ".arrow") == ["Help", "Shop", "Hats"]
    assert texts(page, ".exit") == ["Boots → home", "Done → help"]
    assert page.locator(".place img").count() == 4
    assert page.is_hidden("#lost")


def test_a_green_check_keeps_the_picture_of_a_faint_text(changed, page):
    report(page, changed(run=lambda project: project.harness("check", "--scene", "home", status=0)))
    page.click(".group:has-text('text-faint') h2 a")
    _, commonest = max(photograph(page, "#panes .screen").getcolors(2**24))
    assert commonest == (0, 0, 128)


def test_two_crashes_on_a_screen_each_have_their_button_route_and_traceback(changed, page):
    edit = "main.py", '"Hats", "Boots": "Home"', '"X", "Boots": lambda: 1 / 0'
    project = changed(edit, run=lambda one: one.harness("check", "--scene", "shop", status=1))
    report(page, project)
    for button, error in (("Hats", "KeyError"), ("Boots", "ZeroDivisionError")):
        card = page.locator(".group", has_text=f"Shop > {button}")
        assert f'"{button}"' in card.locator(".headline").text_content()
        assert error in card.locator(".output").text_content()
        assert card.locator(".output").text_content().count("Traceback") == 1
        assert card.locator(".role").first.text_content() == "raised"
        assert f"To repeat it: Shop > {button}" in project.printed


def test_a_rerouted_button_is_one_card_with_both_screens_though_they_share_a_heading(changed, page):
    edit = "main.py", 'Home={"Shop": "Shop"', 'Home={"Shop": "Help"'
    project = changed(edit, run=lambda one: one.harness("check", status=1))
    report(page, project)
    what = 'a tap on "Shop" now leads to the scene "help", and not to "shop".'
    assert texts(page, ".group:not(.warned) .headline") == [what]
    assert texts(page, ".lead dd") == ["shop", "help"]
    assert len({one.get_attribute("src") for one in page.locator(".lead img").all()}) == 2
    assert set(texts(page, ".consequences a > b")) == {"shop", "hats"}
    assert what in project.printed.splitlines()[1]


def test_a_test_that_fails_before_its_second_snapshot_fails_the_report(changed, page):
    edit = "test_it.py", "WELL = True", "WELL = False"
    report(page, changed(edit, run=lambda one: one.pytest("test_it.py", status=1)))
    assert page.text_content("#verdict") == "✕Failed"
    assert "test_buying[pc] failed: assert False" in page.text_content("#problems")


def test_a_number_that_changes_in_a_snapshot_is_named_with_its_line(changed, page):
    edit = "main.py", "{120}", "{125}"
    report(page, changed(edit, run=lambda one: one.pytest("test_it.py", status=1)))
    assert texts(page, ".headline") == ['"Coins 120" became "Coins 125"'] * 2
    assert texts(page, ".where")[0] == "main.py:8"
    assert texts(page, "#problems p") == []
