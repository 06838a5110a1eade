"""The text of a scene file, and the names in it."""

import pytest

from harness import Target, key, tap, wait
from harness.explore.scan.drafts.anchored import Anchored
from harness.explore.scan.drafts.bench import plain_device
from harness.explore.scan.drafts.draft import Fit, GameDraft, Launch, SceneDraft
from harness.explore.scan.drafts.naming import scene_name
from harness.explore.scan.drafts.scene_file import scene_file

GAME = GameDraft(Launch("main.py"), Fit((480, 800), "fit"))
TITLE = SceneDraft("title", None, (), (Target("Play"), Target("Buy", nth=1)))


def loaded(text):
    exec(text, variables := {})
    return variables


def test_it_reads_as_a_person_would_write_it():
    play = SceneDraft("play", TITLE, (tap("Play"), wait(until="Score")))
    paused = SceneDraft("paused", play, (key("escape"),), (Target("Resume"),))
    assert scene_file(GAME, [TITLE, play, paused], "Screens.").splitlines() == [
        '"""Screens."""',
        "",
        "from harness import Program, Target, key, tap, wait",
        "",
        "title = Program(",
        '    "main.py",',
        "    design=(480, 800),",
        '    policy="fit",',
        '    targets=[Target("Play", guessed=True), Target("Buy", nth=1, guessed=True)],',
        ")",
        "",
        'play = title.then(tap("Play"), wait(until="Score"))',
        'paused = play.then(key("escape"), targets=[Target("Resume", guessed=True)])',
    ]


def test_a_parent_that_is_not_wanted_is_only_a_way_there():
    play = SceneDraft("play", TITLE, (tap("Play"),))
    variables = loaded(scene_file(GAME, [play], ""))
    assert "title" not in variables
    assert variables["play"].steps == play.steps


@pytest.mark.parametrize("text", ['"); import os #', "a\\", "one\ntwo\rx = 1 / 0", "é\u202e\x00"])
def test_the_games_text_stays_text(text):
    scene = SceneDraft("title", None, (tap(text),), (Target(text),), remarks=(text,))
    program = loaded(scene_file(GAME, [scene], ""))["title"]
    assert (program.targets, program.steps) == ((Target(text, guessed=True),), scene.steps)


def test_an_anchored_target_is_the_same_in_the_file_as_in_the_draft():
    screens = [(400, 300), (750, 500), (500, 420)]
    boxes = [Target("button", (w / 2 - 80, h - 50, 160, 40)) for w, h in screens]
    scene = SceneDraft("title", None, (), (Anchored.fitted(boxes, screens),))
    game, screen = GameDraft(Launch("main.py")), plain_device((900, 700)).screen(None, "screen")
    written = loaded(scene_file(game, [scene], ""))["title"].targets(screen)
    meant = [Target("button", (370, 650, 160, 40), guessed=True)]
    assert written == scene.program(game).targets(screen) == meant
    assert Anchored.fitted([*boxes[:2], boxes[0]], screens) is None


@pytest.mark.parametrize(
    ("choices", "name"),
    [
        (["Really quit?"], "really_quit"),
        (["Réglages"], "reglages"),
        (["Настройки"], "настройки"),
        (["Map"], "map_screen"),
        (["Continue"], "continue_screen"),
        (["Tap"], "tap_screen"),
        (["Are you sure that you want to go?", "Quit"], "quit"),
        (["", "2 players", "Con"], "screen"),
        (["Options", "Sound"], "sound"),
        (["Options"], "options_2"),
    ],
)
def test_a_scene_is_named_for_the_first_words_that_will_do(choices, name):
    assert scene_name(choices, taken=["Options"]) == name
