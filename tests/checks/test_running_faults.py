"""Steps that lead nowhere, taps that end the game, hangs at launch, and a Scene's files."""

import pytest

from harness.checks.running import steps as running_steps

GAME = """
import sys
import pygame

window, colour = pygame.display.set_mode((0, 0), pygame.FULLSCREEN), "navy"
while True:
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN and event.pos[1] > 100:
            {on_tap}
    window.fill("grey" if pygame.mouse.get_pressed()[0] else colour)
    window.fill("white", (10, 10, 20, 20))
    pygame.display.flip()
"""
TITLE = """
from harness import *

_title = Program("game.py", policy="screen", frames=1, targets=[Target("go", (0, 101, 250, 459))])
scene = {scene}
"""


def first_cell(project, bench, on_tap, scene):
    project.write("game.py", GAME.format(on_tap=on_tap))
    project.write("scenes/title.py", TITLE.format(scene=scene))
    return bench.check(bench.project.matrix[:1])[0]


def codes(cell):
    return sorted(finding.code for finding in cell.findings if finding.severity == "error")


@pytest.mark.parametrize(
    ("on_tap", "steps"),
    [
        ("pass", 'tap("go"), wait(3)'),
        ("colour = 'red'", "tap(50, 50)"),
        ("colour = 'red'", 'tap("go"), key("escape")'),
        ("colour = 'red'", 'tap("go"), tap("go"), wait(2)'),
    ],
    ids=["only lights up", "a point that misses", "a last key", "the second of two"],
)
def test_a_step_that_does_nothing_offers_no_picture(project, bench, on_tap, steps):
    cell = first_cell(project, bench, on_tap, f"_title.then({steps})")

    assert codes(cell) == ["baseline-missing", "step-failed"]
    assert cell.candidate is None


@pytest.mark.parametrize(
    ("on_tap", "steps"),
    [
        ("colour = 'red'", 'tap("go")'),
        ("colour = 'red'", 'key("space"), tap("go")'),
        ("colour = 'red' if colour == 'navy' else 'navy'", 'tap("go"), tap("go")'),
        ("print('muted')", 'tap("go")'),
        ("open('muted', 'w').close()", 'tap("go")'),
        ("pass", 'tap("go"), allow=[Allow("step-failed", "It is locked.")]'),
    ],
    ids=["leads on", "a precaution", "there and back", "prints", "saves", "allowed"],
)
def test_a_step_that_does_something_is_recorded(project, bench, on_tap, steps):
    cell = first_cell(project, bench, on_tap, f"_title.then({steps})")

    assert codes(cell) == ["baseline-missing"]
    assert cell.candidate


@pytest.mark.parametrize(
    ("on_tap", "expected"),
    [("pass", ["step-failed"]), ("colour = 'red'", ["target-missing"])],
)
def test_a_missing_target_is_traced_to_a_step_that_did_nothing(project, bench, on_tap, expected):
    project.write("game.py", GAME.format(on_tap=on_tap))
    project.write("scenes/title.py", TITLE.format(scene='_title.then(tap("go"), targets=["Back"])'))

    [cell] = bench.check(bench.project.matrix[:1], baselines=False)

    assert codes(cell) == expected


@pytest.mark.parametrize(
    ("on_tap", "expected"),
    [("pass", ["step-failed"]), ("colour = 'red'", ["target-offscreen"])],
)
def test_the_wrong_screen_that_a_dead_step_leaves_is_not_judged(project, bench, on_tap, expected):
    project.write("game.py", GAME.format(on_tap=on_tap))
    scene = '_title.then(tap("go"), targets=[Target("far", (900, 900, 50, 50))])'
    project.write("scenes/title.py", TITLE.format(scene=scene))

    [cell] = bench.check(bench.project.matrix[:1])

    assert codes(cell) == ["baseline-missing", *expected]


FIXED = """
import pygame

window, colour = pygame.display.set_mode((80, 160)), "navy"
while True:
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN and not event.touch:
            colour = "red"
    window.fill(colour)
    window.fill("white", (10, 10, 20, 20))
    window.blit(pygame.font.init() or pygame.Font(None, 20).render(colour, True, "white"), (9, 50))
    pygame.display.flip()
"""


@pytest.mark.parametrize("later", ["", ', wait(5, until="red")'])
def test_a_dead_step_is_tried_once_for_devices_that_a_game_cannot_tell_apart(
    project, bench, monkeypatch, later
):
    sizes = {"tall": "[250, 560]", "wide": "[420, 440]", "desk": '[420, 440]\npointer = "mouse"'}
    project.write("devices.toml", "".join(f"[devices.{k}]\nsize = {v}\n" for k, v in sizes.items()))
    project.write("game.py", FIXED)
    title = 'Program("game.py", design=(80, 160), targets=[Target("go", (0, 80, 80, 80))])'
    project.write("scenes/title.py", f'from harness import *\na = {title}.then(tap("go"){later})')
    tried, acts = [], running_steps._acts
    monkeypatch.setattr(running_steps, "_acts", lambda *args: tried.append(0) or acts(*args))

    dead = ["step-failed" in codes(cell) for cell in bench.check()]

    assert (dead, len(tried)) == ([True, True, False], 1)


CHOICES = """
import pygame
window, chosen, dots = pygame.display.set_mode((240, 160), pygame.SCALED), "a", []
boxes = dict(a=pygame.Rect(50, 60, 60, 40), b=pygame.Rect(130, 60, 60, 40))
while True:
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN:
            {on_tap}
    window.fill("navy")
    for name, box in boxes.items():
        window.fill("orange" if name == chosen else "grey", box)
    for dot in dots:
        pygame.draw.circle(window, "white", dot, 3)
    pygame.display.flip()
"""


@pytest.mark.parametrize(
    ("on_tap", "fails"),
    [
        ("chosen = 'b' if boxes['b'].collidepoint(event.pos) else None", False),
        ("chosen = None", True),
        ("dots.append(event.pos)", True),
    ],
    ids=["it chooses", "it only clears the choice", "it only leaves a dot"],
)
def test_a_step_on_a_screen_where_any_tap_does_something(project, bench, on_tap, fails):
    project.write("game.py", CHOICES.format(on_tap=on_tap))
    menu = 'Program("game.py", design=(240, 160), targets=[Target("b", (130, 60, 60, 40))])'
    project.write("scenes/title.py", f'from harness import *\n_a = {menu}\nb = _a.then(tap("b"))')

    [cell] = bench.check(bench.project.matrix[:1])

    assert codes(cell) == ["baseline-missing", *["step-failed"] * fails]


@pytest.mark.parametrize(("status", "crashed"), [("0", False), ("1", True), ("'no level'", True)])
def test_a_tap_that_ends_the_game_in_failure_is_a_crash(project, bench, status, crashed):
    cell = first_cell(project, bench, f"sys.exit({status})", "_title")

    assert ("crashed" in codes(cell)) == crashed


@pytest.mark.parametrize(
    ("hangs", "launched"), [("True", [True, True, False]), ("window.width == 250", [True] * 3)]
)
def test_a_hang_at_launch_is_not_waited_out_on_every_device(project, bench, hangs, launched):
    game = GAME.format(on_tap="pass").replace("while True:", f"while {hangs}: pass\nwhile True:")
    project.write("game.py", game)
    project.write("scenes/title.py", TITLE.format(scene="_title.then(timeout=0.5)"))

    said = [" ".join(f.message for f in cell.findings) for cell in bench.check(baselines=False)]

    assert "still running" in said[0]
    assert ["not launched" not in words for words in said] == launched


def test_a_scene_changes_no_real_file(project):
    save, other = project.write("save.json", "{}"), project.write("../profile.txt", "mine")
    project.with_tiles().scenes(
        "menu",
        f"""
        import pathlib
        pathlib.Path("made on import").touch()

        class Menu(Button):
            def handle(self, event):
                if name := super().handle(event):
                    pathlib.Path(__file__).parents[1].joinpath("save.json").unlink()
                    pathlib.Path({str(other)!r}).write_text("gone")
                return name
        """,
    )

    project.harness("update", status=0)

    assert (save.read_text(), other.read_text()) == ("{}", "mine")
    assert not (project.root / "made on import").exists()


CLICKS = """
import pygame
pygame.init()
window, page = pygame.display.set_mode((240, 160), pygame.SCALED), "Play"
while True:
    for event in pygame.event.get():
        if event.type == pygame.MOUSEBUTTONDOWN and 60 < event.pos[1] < 100:
            pygame.Sound(buffer=bytes(64)).play()
            page = "Level" if {leads_on} else page
    window.fill("navy")
    window.blit(pygame.Font(None, 30).render(page, True, "white"), (90, 70))
    pygame.display.flip()
"""


@pytest.mark.parametrize(
    ("leads_on", "fails"), [("not event.touch", True), ("True", False), ("False", False)]
)
def test_a_step_that_only_clicks_for_a_finger_fails_if_a_mouse_goes_on(
    project, bench, leads_on, fails
):
    project.write("game.py", CLICKS.format(leads_on=leads_on))
    scene = 'Program("game.py", design=(240, 160)).then(tap("Play"))'
    project.write("scenes/level.py", f"from harness import *\nlevel = {scene}")

    [cell] = bench.check(bench.project.matrix[:1])

    assert ("step-failed" in codes(cell)) == fails
