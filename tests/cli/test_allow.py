"""`harness allow`: from a game with faults to a green gate, which still catches new ones."""

import json
import shutil

import pytest

from tests.kiosk import errors, with_kiosk

CRASH = "    if name == 'Help':\n        raise KeyError('volume')\n    page = name"
PHONE = "-n1", "--device", "phone"


@pytest.fixture(scope="module")
def _noted(new_project):
    project = with_kiosk(new_project(), 'targets=["Buy", "Help"]')
    project.edit("main.py", "    page = name", CRASH)
    assert "harness allow --reason" in project.harness("update", *PHONE, status=1).stdout
    assert errors(project) == {"kiosk/phone": ["crashed"]}
    said = project.harness("allow", "--reason", "Next release.", status=0).stdout
    assert "KeyError: 'volume'" in said
    return project.root


@pytest.fixture
def noted(project, _noted):
    """A game whose "Help" crashes, which is known on the phone."""
    shutil.copytree(_noted, project.root, dirs_exist_ok=True)
    return project


def test_a_known_crash_passes_wherever_its_code_moves_and_stays_visible(noted):
    before = (noted.root / "known-findings.toml").read_bytes()
    noted.harness("allow", "--reason", "Next release.", status=0)
    assert (noted.root / "known-findings.toml").read_bytes() == before
    noted.edit("main.py", "import os", "\n\n\nimport os")
    assert "Known: 1 crashed in kiosk" in noted.harness("check", *PHONE, status=0).stdout
    (known,) = noted.results()["cells"][0]["allowed"]
    assert (known["known"], known["reason"]) == (True, "Next release.")


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("raise KeyError('volume')", "1 / 0", "crashed"),
        ("pygame.init()", "pygame.init(); act('Help')", "crashed"),
        ('"navy"', '"black"', "picture-changed"),
    ],
    ids=["another crash", "the same crash at launch", "a changed picture"],
)
def test_a_new_fault_fails(noted, old, new, code):
    noted.edit("main.py", old, new)
    noted.harness("check", *PHONE, status=1)
    assert errors(noted) == {"kiosk/phone": [code]}


def test_it_is_not_known_on_another_device_or_in_another_scene(noted):
    noted.edit("scenes/kiosk.py", "])\n", "])\ntwin = kiosk.variant(seed=1)\n")
    noted.harness("update", "-n1", status=1)
    assert sorted(errors(noted)) == ["kiosk/desktop", "twin/desktop", "twin/phone"]


def test_a_changed_picture_cannot_be_allowed(noted):
    noted.edit("main.py", '"navy"', '"black"')
    noted.harness("check", *PHONE, status=1)
    assert "No reason can allow" in noted.harness("allow", "--reason", "x", status=0).stdout
    noted.harness("check", *PHONE, status=1)


def test_a_fixed_one_is_reported_and_once_dropped_fails_if_it_returns(noted):
    noted.edit("main.py", CRASH, "    page = name")
    assert "Fixed" not in noted.harness("check", *PHONE, "--only", "pictures", status=0).stdout
    assert "Fixed: crashed" in noted.harness("check", *PHONE, "--strict", status=1).stdout
    noted.harness("accept", status=0)
    assert not (noted.root / "known-findings.toml").exists()
    noted.edit("main.py", "    page = name", CRASH)
    noted.harness("check", *PHONE, status=1)


def test_an_allowance_covers_a_crash_on_a_tap_but_not_on_the_way(noted):
    (noted.root / "known-findings.toml").unlink()
    noted.edit("scenes/kiosk.py", "])\n", "], allow=[Allow('crashed', 'Soon.')])\n")
    noted.harness("check", *PHONE, status=0)
    noted.edit("main.py", "pygame.init()", "act('Help')")
    noted.harness("check", *PHONE, status=1)


def test_a_reason_is_required(noted):
    assert "--reason" in noted.harness("allow", "--reason", " ", status=2).stdout


def test_a_game_that_never_starts_cannot_be_made_green(noted):
    noted.edit("main.py", "import os", "import missing")
    assert "harness allow" not in noted.harness("update", "-n1", status=1).stdout
    assert "would check nothing" in noted.harness("allow", "--reason", "x", status=2).stdout


WHEEL = """
import pygame
pygame.init()
window, font, taps = pygame.display.set_mode((160, 120), pygame.SCALED), pygame.Font(None, 30), 0
button = pygame.Rect(30, 55, 100, 50)
while True:
    taps += sum(button.collidepoint(e.pos) for e in pygame.event.get(pygame.MOUSEBUTTONDOWN))
    pygame.event.clear()
    window.fill("navy")
    window.fill("brown", button)
    window.blit(font.render("Buy", True, "white"), (60, 70))
    window.blit(font.render(f"Has {taps}", True, "white"), (10, 10))
    pygame.display.flip()
"""


def test_a_fault_of_the_whole_game_is_one_finding_and_is_known_in_every_cell(project):
    def reported():
        cells = json.loads((project.root / "harness-results/results.json").read_text())["cells"]
        return [one["code"] for cell in cells for one in cell["findings"]].count("wheel-clicks")

    project.write("main.py", WHEEL)
    scene = "a = Program('main.py', design=(160, 120), frames=1, targets=['Buy'])"
    project.write("scenes/a.py", f"from harness import *\n{scene}")
    desk = "[devices.{}]\nsize = [{}, 300]\nscale = 1\npointer = 'mouse'\n"
    project.write("devices.toml", desk.format("one", 400) + desk.format("two", 500))
    project.harness("update", status=0)
    assert reported() == 1
    project.harness("allow", "--reason", "Later", status=0)
    project.harness("check", "--device", "two", status=0)
    assert reported() == 0
