"""A game written on Windows finds its files on Linux, and is told that its players would not."""

import sys

import pytest

from tests.runner.programs.games import codes

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="others ignore the letter case")

GAME = """
import glob, menu, os, pygame, shutil, wave
from pathlib import Path

pygame.init()
pygame.image.save(menu.page(), "assets/hero.png")
shutil.copy(Path(pygame.__file__).with_name("freesansbold.ttf"), "assets/face.ttf")
with wave.open("assets/hop.wav", "wb") as sound:
    sound.setparams((1, 2, 8000, 0, "NONE", ""))
    sound.writeframes(bytes(800))
{}
menu.run((0, 0))
"""
USES = {
    "image": r'pygame.image.load("assets\\hero.png")',
    "image_case": 'pygame.image.load(os.path.abspath("Assets/Hero.PNG"))',
    "font": r'pygame.font.Font("Assets\\face.ttf", 9)',
    "sound": r'pygame.mixer.Sound("assets\\Hop.wav")',
    "music": r'pygame.mixer.music.load("assets\\hop.wav")',
    "read": r'assert Path("assets\\LEVEL.txt").read_text() == "one"',
    "write": r'open("assets\\new.txt", "w").close(); assert "new.txt" in os.listdir("assets")',
    "folder": r'assert os.path.dirname("assets\\level.txt") == "assets"',
    "listing": r'assert "hero.png" in os.listdir(".\\Assets\\")',
    "pattern": r'assert glob.glob("assets\\*.txt")',
    "pattern_case": 'assert glob.glob("assets/*.PNG")',
}
OTHERS = {
    "correct": 'pygame.image.load("assets/hero.png"); assert not os.path.exists("Save.txt")',
    "missing": r'pygame.image.load("assets\\villain.png")',
}
FILES = {
    "assets/level.txt": "one",
    **{f"uses_{id}.py": GAME.format(line) for id, line in (USES | OTHERS).items()},
    "scenes/all.py": "".join(f"{id} = game('uses_{id}.py', ())\n" for id in USES | OTHERS),
}


@pytest.mark.parametrize("id", USES)
def test_the_file_is_found_with_a_warning(check, id):
    result = check(id)
    assert (result.status, codes(result)) == ("passed", ["windows-path"])


def test_the_warning_gives_both_spellings(check):
    assert r'"assets\Hop.wav" is really "assets/hop.wav"' in check("sound").findings[0].what


def test_correct_paths_get_no_warning(check):
    assert check("correct").findings == []


def test_a_file_that_is_missing_on_windows_too_is_a_crash(check):
    (finding,) = check("missing").findings
    assert finding.code == "crashed"
    assert "villain.png" in finding.message
