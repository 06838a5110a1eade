"""A game that goes on from a parked one is just as one that was launched for itself."""

import os
import signal
import sys
from textwrap import dedent

import pytest
from msgspec.structs import replace

from harness import key
from harness.declare.settings import Settings
from harness.devices import Device
from harness.engine import gestures
from harness.protocol.experiments import Experiment
from harness.protocol.inputs import places_of
from harness.runner import Game, Runner, Stopped, parked_games

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux parks games")

PHONE = Device(id="phone", kind="phone", size=(333, 700), scale=1)
TABLET = replace(PHONE, id="tablet", size=(510, 620))
DESKTOP = replace(PHONE, id="desktop", kind="desktop", size=(700, 510), pointer="mouse")

GAME = """
import os, sys, time
import pygame
how = sys.argv[1]
pygame.init()
flags = {"scaled": pygame.SCALED, "resizable": pygame.RESIZABLE}.get(how, 0)
screen = pygame.display.set_mode((120, 160), flags)
font, lines, log = pygame.font.Font(None, 18), ["Go"], open("log.txt", "a+")
if how == "locks":
    import fcntl
    fcntl.flock(held := open(__file__), fcntl.LOCK_EX | fcntl.LOCK_NB)
if how == "touch":
    from pygame._sdl2 import touch
    lines.append(f"{touch.get_num_devices()} touch screens")
print("launched", file=log, flush=True)
print("pid", os.getpid())
while True:
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN:
            lines.append(f"{event.pos} {pygame.mouse.get_rel()} {event.touch}")
            if how == "asks":
                lines.append(str(pygame.display.get_desktop_sizes()))
        if event.type == pygame.KEYDOWN:
            assert event.unicode != "x"
            print(event.unicode, file=log, flush=True)
            print("key", event.unicode)
            lines.append(" ".join(open("log.txt").read().split()))
    screen.fill("navy")
    for row, line in enumerate([*lines, str(pygame.time.get_ticks())]):
        screen.blit(font.render(line, True, "white"), (4, 5 + 20 * row))
    pygame.display.flip()
"""
SCENES = """
from harness import Program, key, tap

def tree(how):
    title = Program("game.py", design=(120, 160), args=[how])
    a = title.then(key("a"))
    return {"title": title, "a": a, "b": title.then(key("b")), "go": a.then(tap("Go"), key("c"))}

fixed, scaled, resizable = map(tree, ["fixed", "scaled", "resizable"])
asks, touch, locks = map(tree, ["asks", "touch", "locks"])
"""


@pytest.fixture(scope="module")
def described(tmp_path_factory):
    root = tmp_path_factory.mktemp("parked")
    (root / "scenes").mkdir()
    (root / "game.py").write_text(dedent(GAME))
    (root / "scenes/trees.py").write_text(dedent(SCENES))
    runner = Runner(root)
    yield runner, runner.describe(["scenes/trees.py"], Settings())
    runner.close()


@pytest.fixture
def launch(described):
    runner, scenes = described

    def launch(how, name, device, take=0, **options):
        scene = next(one for one in scenes if one.source == f"{how}[{name!r}]")
        return Game(runner, scene, device, take=take, **options)

    return launch


def launcher(game):
    """The id of the process in which the game was launched."""
    return int(game.output.split()[1])


def seen(game):
    view = game.view
    taken = [[round(n, 4) for at in places_of(one.gesture) for n in at] for one in view.taken]
    return view._replace(taken=taken), game.drawn(), game.output.split()[2:]


@pytest.mark.parametrize("how", ["fixed", "scaled", "resizable", "asks", "touch", "locks"])
def test_any_order_of_scenes_and_devices_gives_what_a_launch_does(launch, how):
    order = [("go", PHONE), ("b", TABLET), ("go", TABLET), ("go", DESKTOP), ("a", PHONE)]
    shared = [seen(launch(how, *cell)) for cell in order]
    assert shared == [seen(launch(how, *cell, take=None)) for cell in order]


@pytest.mark.parametrize(
    ("how", "launches"),
    [("fixed", 1), ("scaled", 1), ("asks", 1), ("touch", 2), ("resizable", 3), ("locks", 6)],
)
def test_a_game_is_launched_once_for_the_devices_that_it_cannot_tell_apart(launch, how, launches):
    cells = [(name, device) for name in ("go", "b") for device in (PHONE, TABLET, DESKTOP)]
    assert len({launcher(launch(how, *cell)) for cell in cells}) == launches


def test_another_take_is_another_launch(launch):
    assert launcher(launch("fixed", "a", PHONE)) != launcher(launch("fixed", "a", PHONE, take=1))


def test_further_steps_and_crashes_leave_the_parked_game_as_it_was(launch):
    game = launch("fixed", "a", PHONE)
    before = seen(game), launcher(game)
    with pytest.raises(Stopped, match="AssertionError"):
        game.attempt(Experiment((gestures.key("x"),)))
    game.do(key("z"))
    assert "launched a z" in [item.name for item in game.drawn().items]
    again = launch("fixed", "a", PHONE)
    assert (seen(again), launcher(again)) == before


@pytest.mark.parametrize("option", ["withheld", "stops_before"])
def test_a_step_is_left_out_of_a_route_that_is_parked(launch, option):
    whole = seen(launch("fixed", "go", PHONE))
    shared, alone = (seen(launch("fixed", "go", TABLET, take, **{option: 1})) for take in (0, None))
    assert shared == alone
    assert seen(launch("fixed", "go", PHONE)) == whole


def test_a_parked_game_that_is_killed_is_launched_again(launch):
    game = launch("fixed", "title", PHONE)
    before, pid = seen(game), launcher(game)
    launch("fixed", "title", PHONE, take=1)
    os.kill(pid, signal.SIGKILL)
    assert seen(launch("fixed", "title", PHONE)) == before


def test_games_are_ended_to_make_room(launch, monkeypatch):
    pid = launcher(launch("fixed", "go", PHONE))
    monkeypatch.setattr(parked_games, "_MOST_BYTES", 1)
    launch("fixed", "b", DESKTOP)
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
