"""Each way of sparing an experiment its work gives the trace that the whole work would."""

from contextlib import closing, contextmanager

import pytest

from harness.engine.gestures import arrival
from harness.engine.screen import tapper_for
from harness.project.project import Project
from harness.protocol.experiments import Experiment
from harness.protocol.inputs import TimedInput
from harness.runner import Game

GAME = """
import math, pygame
from math import hypot
pygame.init()
window = pygame.display.set_mode((120, 100))
page, sprite, dot = pygame.Surface((120, 100)), pygame.Surface((9, 9)), pygame.Rect(0, 0, 9, 9)
page.fill("navy")
button, colour, frame = pygame.Rect(30, 30, 60, 40), "green", 0
while True:
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN and ({hit}):
            colour = "red"
    frame += 1
    {draw}
    pygame.draw.rect(window, colour, button)
    pygame.draw.rect(window, "white", dot.move(frame % 100, 0))
    pygame.display.flip()
"""
IDLE = Experiment(((TimedInput(None),),), follow=31)


@contextmanager
def running(project, hit="button.collidepoint(event.pos)", draw="window.fill('navy')"):
    """The game, and a list that gets each experiment which is carried out on it."""
    project.write("devices.toml", "[devices.phone]\nsize = [120, 100]\nscale = 1\n")
    project.write("game.py", GAME.format(hit=hit, draw=draw))
    project.write("scenes/a.py", "from harness import *\na = Program('game.py', design=(120, 100))")
    with closing(Project(project.root)) as opened:
        game, made = Game(opened.runner, *opened.matrix[0]), []
        attempt = game._attempt
        game._attempt = lambda experiment: made.append(experiment) or attempt(experiment)
        yield game, made


@pytest.mark.parametrize(
    ("hit", "most"),
    [
        ("button.collidepoint(event.pos)", 5),
        ("button.collidepoint(event.pos) and event.pos != (60, 50)", 20),
        ("math.sqrt((event.pos[0] - 60) ** 2 + (event.pos[1] - 50) ** 2) < 25", 5),
        ("hypot(event.pos[0] - 60, event.pos[1] - 50) < 25", 5),
        ("type(event.pos[0]) is not type(frame) or button.collidepoint(event.pos)", 45),
        ("type(event.pos[0]) is int and button.collidepoint(event.pos)", 45),
        ("button.collidepoint(pygame.Vector2(event.pos))", 45),
    ],
)
def test_taps_that_are_not_made_are_known_rightly(project, hit, most):
    places = [(x, y) for x in (5, 29, 30, 45, 59, 60, 61, 89, 90) for y in (29, 30, 50, 69, 70)]
    with running(project, hit) as (game, made):
        quick = list(map(tapper_for(game).signature, places))
        assert len(made) <= most + 4
        slow = list(map(tapper_for(game, shortcuts=False).signature, places))
    assert len(set(slow)) > 1
    assert [one.code for one in quick] == [one.code for one in slow]
    assert list(map(quick.index, quick)) == list(map(slow.index, slow))


@pytest.mark.parametrize(
    ("hover", "most"),
    [
        ("pass", 3),
        ("if button.collidepoint(pygame.mouse.get_pos()): colour = 'red'", 6),
        ("if pygame.mouse.get_pos() == (89, 69): colour = 'red'", 6),
        ("if pygame.mouse.get_pos()[0] > 80: dot.w = 12", 6),
        ("if pygame.mouse.get_pos()[0] > 2: dot.y = pygame.mouse.get_pos()[1]", 16),
    ],
)
def test_hovers_that_are_not_made_are_known_rightly(project, hover, most):
    places = [(x, y) for x in (5, 20, 45, 89) for y in (9, 20, 40, 69)]
    with running(project, draw=f"window.fill('navy')\n    {hover}") as (game, made):
        quick, slow = (hovered(tapper_for(game, on), places, made) for on in (True, False))
    assert quick[0] == slow[0]
    assert (len(set(slow[0])) == 1) == (hover == "pass")
    assert quick[1] <= most + 1 < slow[1] + 2


def test_a_slide_stands_for_another_only_if_each_of_its_places_does(project):
    jump = "y = pygame.mouse.get_pos()[1]; dot.w += y - globals().get('was', y) > 40; was = y"
    ends = [(50, 12), (60, 14), (55, 16), (70, 18), (50, 90), (52, 20)]
    with running(project, draw=f"window.fill('navy')\n    {jump}") as (game, made):
        control = tapper_for(game).experiments.control
        slides = [(arrival((40, 10)), arrival(end)) for end in ends]
        last = [control("hover", slide).samples[-1].digest for slide in slides]
    assert [digest == last[0] for digest in last] == [True, True, True, True, False, True]
    assert len(made) < len(ends)


def hovered(tapper, places, made):
    """What is drawn in the end after a hover on each place, and how many experiments that took."""
    made.clear()
    traces = [tapper.experiments.control("hover", tapper.tap(at)) for at in places]
    return [trace.samples[-1].drawn for trace in traces], len(made)


@pytest.mark.parametrize(
    ("draw", "paints_all"),
    [
        ("window.fill('navy')", False),
        ("window.blit(page.convert_alpha(), (0, 0))", False),
        ("window.fill('navy'); pygame.mask.from_surface(sprite)", False),
        ("pass", True),
        ("page.set_alpha(40); window.blit(page, (0, 0))", True),
        ("sprite.blit(window, (-9, 0)); window.fill(0); window.blit(sprite, (0, 80))", True),
        ("page = window.copy(); window.fill(0); window.blits([(page, (0, 9))])", True),
        ("window.fill(window.get_at((30, 3)))", True),
    ],
)
def test_samples_have_the_pixels_that_painting_every_frame_gives(project, draw, paints_all):
    with running(project, draw=draw) as (game, made):
        trace = game.attempt(IDLE)
        assert (made[-1].paints == "all") == paints_all
        assert trace == game.attempt(IDLE._replace(paints="all"))


def test_a_tap_that_runs_millions_of_lines_is_traced_only_so_far(project):
    build = "if colour == 'red' and frame < 9e9:\n        for _ in range(2_000_000):\n"
    draw = build + "            frame += 9e9\n        dot.y = 50\n    window.fill('navy')"
    with running(project, draw=draw) as (game, _):
        signature = tapper_for(game, shortcuts=False).signature
        hit, other_hit, miss, other_miss = map(signature, [(40, 40), (50, 50), (5, 5), (9, 9)])
    after_loop = GAME.format(hit="", draw=draw).split("\n").index("        dot.y = 50") + 1
    assert after_loop not in {line for _, line in hit.code}
    assert hit != other_hit
    assert miss == other_miss
