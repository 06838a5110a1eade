"""A font that is given again is just as a new one would be."""

from textwrap import indent

import pytest

from harness.declare.settings import Settings
from harness.devices import Device
from harness.protocol.experiments import Experiment
from harness.protocol.inputs import TimedInput
from harness.runner import Game, Runner

GAME = """
import os, shutil, pygame
pygame.init()
window, opened = pygame.display.set_mode((120, 100)), []
shutil.copy(os.path.join(os.path.dirname(pygame.__file__), "freesansbold.ttf"), "own.ttf")
def look(font):
    return font.size("Wide"), font.bold, font.italic, font.underline, font.get_linesize()
while True:
    pygame.event.get()
    window.fill("navy")
    for _ in range(3):
{frame}
    pygame.display.flip()
"""
NEW = "font = pygame.Font('own.ttf', 20); print(look(font))\n"
CASES = {
    "restyled": NEW + "font.bold = font.italic = True; del font",
    "underlined": NEW + "font.underline = True; del font",
    "resized": NEW + "font.point_size = 40; del font",
    "respaced": NEW + "font.set_linesize(50); del font",
    "still_held": NEW + "font.bold = True; print(look(pygame.Font('own.ttf', 20)), look(font))",
    "bold_by_name": "print([look(pygame.font.SysFont('Arial', 20, bold)) for bold in (1, 0)])",
    "closed_since": NEW + "del font; pygame.font.quit(); pygame.font.init()",
    "opened_again": NEW + "font.__init__('own.ttf', 40); print(look(font)); del font",
    "of_a_subclass": NEW + "del font; print(type(type('Own', (pygame.Font,), {})('own.ttf', 20)))",
    "deleted_since": NEW
    + "del font; os.rename('own.ttf', 'away')\n"
    + "try: pygame.Font('own.ttf', 20)\nexcept OSError: print('gone')\n"
    + "os.rename('away', 'own.ttf')",
}
COUNTING = "print(hash(pygame.Font(None, 20))); opened.append(pygame.Font(None, 30))"


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """Gives the lines that a game prints as it launches plainly, and then in an experiment."""
    root, games = tmp_path_factory.mktemp("fonts"), CASES | {"counting": COUNTING}
    (root / "scenes").mkdir()
    for name, frame in games.items():
        (root / f"{name}.py").write_text(GAME.format(frame=indent(frame, " " * 8)))
    lines = (f"{name} = Program('{name}.py', design=(120, 100))" for name in games)
    (root / "scenes/all.py").write_text("\n".join(["from harness import Program", *lines]))
    runner = Runner(root)
    scenes = {one.source: one for one in runner.describe(["scenes/all.py"], Settings())}

    def printed(name):
        game = Game(runner, scenes[name], Device(id="plain", size=(120, 100)))
        plain = game.output
        kept = game.attempt(Experiment(((TimedInput(None),),))).output
        return set(plain.splitlines()), set(kept.splitlines())

    yield printed
    runner.close()


@pytest.mark.parametrize("name", CASES)
def test_a_game_cannot_tell(printed, name):
    plain, kept = printed(name)
    assert plain == kept != set()


def test_a_font_that_is_dropped_is_given_again(printed):
    plain, kept = printed("counting")
    assert len(kept) == 1 < len(plain)
