"""Tests as a user would write them. test_fixtures.py runs them in a project of their own."""

import pygame
import pytest
from PIL import ImageColor

from harness import Program, tap
from harness.playing import Stopped
from harness.support.errors import UsageError

GOLD = ImageColor.getrgb("gold")


@pytest.fixture(params=["as_scene", "as_program"])
def game(request, harness_game):
    return harness_game(request.param)


def box(game):
    """Where the box is drawn, in design units."""
    left, top, right, bottom = game.picture.getchannel("G").point(lambda g: g == GOLD[1]).getbbox()
    return left, top, right - left, bottom - top


def test_the_frame_is_the_devices_and_the_picture_is_the_designs(game, harness_device):
    assert game.frame.size == game.screen.size == harness_device.size
    assert game.picture.size == (120, 200)
    assert box(game) == (20, 70, 60, 50)
    assert game.targets["box"] == pytest.approx((20, 70, 60, 50))


def test_tap_drag_and_key(game):
    game.tap("box").tap(21, 71).tap(pygame.Vector2(79, 119)).do(tap((19, 71)))
    assert game.output == "pressed\n" * 3
    assert box(game.drag("box", (60, 150))) == (30, 125, 60, 50)
    assert box(game.key("right", frames=7)) == (37, 125, 60, 50)


def test_text_and_wait(game):
    assert game.text("Aé!").output == "typed A\ntyped é\ntyped !\n"
    game.key("f1").key("f1").wait(25).key("ctrl+f1")
    *_, first, second, third = (line.split() for line in game.output.splitlines())
    assert int(third[1]) - int(second[1]) == int(second[1]) - int(first[1]) + 25
    assert (second[2:], third[2:]) == ([], ["ctrl"])


def test_resize_and_rotate(game, harness_device):
    width, height = harness_device.size
    sizes = [(300, 500), (width // 2, height), (width, height), (height, width)]
    changes = lambda: game.resize(300, 500), lambda: game.resize(0.5, 1), game.resize, game.rotate
    assert [change().frame.size for change in changes] == sizes
    assert game.tap("box").output == "".join(f"resized {w} {h}\n" for w, h in sizes) + "pressed\n"


@pytest.mark.parametrize("scene", ["scene_moved", "program_moved"])
def test_a_scene_starts_after_its_own_steps(harness_game, harness_device, scene):
    game = harness_game(scene)
    assert game.screen.size == harness_device.size[::-1]
    assert box(game) == (35, 125, 60, 50)
    assert game.activated == (["box", "box"] if scene == "scene_moved" else [])


@pytest.mark.parametrize("harness_device", ["tall"], indirect=True)
def test_two_games_keep_their_own_state(harness_game):
    one = harness_game("as_scene").key("right", 4)
    other = harness_game(Program("pad.py", design=(120, 200))).key("right", 9)
    assert (box(one)[0], box(other)[0]) == (24, 29)


@pytest.mark.parametrize("harness_device", ["iPhone-SE-3"])
def test_a_test_can_choose_any_device(harness_game):
    assert harness_game("as_scene").screen.size == (750, 1334)


@pytest.mark.parametrize("harness_device", ["tall"], indirect=True)
def test_mistakes_are_named(harness_game):
    with pytest.raises(Stopped, match=r'to tap "bx", but .* its targets are "box"'):
        harness_game("as_scene").tap("bx")
    with pytest.raises(UsageError, match="did you mean 'as_scene'"):
        harness_game("a_scene")
    with pytest.raises(UsageError, match="put this Program in a scene file"):
        harness_game(Program("pad.py", design=(120, 200), setup=print))


@pytest.mark.parametrize("harness_device", ["tall"], indirect=True)
def test_that_is_meant_to_fail(harness_game):
    harness_game("as_program").key("f2")
