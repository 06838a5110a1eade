"""Targets and steps that name what the game draws."""

import pytest

from harness import Program, Target, tap, wait
from harness.playing import Playing, Stopped
from harness.runner import Game

GAME = """
import sys
import pygame

pygame.init()
window, font = pygame.display.set_mode((120, 200)), pygame.font.Font(None, 24)
boxes = [("Buy", pygame.Rect(10, 10, 100, 40)), ("Buy", pygame.Rect(10, 60, 100, 40))]
coin = pygame.Surface((20, 20))
coin.fill("gold")
pygame.image.save(coin, "coin.png")
coin, said, frame, backdrop = pygame.image.load("coin.png"), "Shop", 0, None

def write(words, centre):
    image = font.render(words, True, "white")
    return window.blit(image, image.get_rect(center=centre))

while True:
    frame += 1
    window.fill("navy")
    for label, box in boxes:
        pygame.draw.rect(window, "brown", box, border_radius=6)
        write(label, box.center)
    pygame.draw.circle(window, "brown", (30, 130), 20)
    write("?", (30, 130))
    places = {"first": boxes[0][1], "second": boxes[1][1], "coin": window.blit(coin, (90, 120))}
    if frame > 20:
        places["late"] = write("Late", (max(60, 200 - 4 * frame), 165))
    write(said, (60, 188))
    if "busy" in sys.argv:
        for x in range(120):
            window.blit(coin, (x, 195))
        backdrop = window.copy() if frame == 5 else backdrop
        if backdrop:
            window.blit(backdrop, (0, 0))
    if "restless" in sys.argv:
        write("Bee", (30 + frame % 2 * 9, 108))
    pygame.display.flip()
    for event in pygame.event.get(pygame.MOUSEBUTTONDOWN):
        said = next((name for name, box in places.items() if box.collidepoint(event.pos)), "miss")
        print(frame)
"""


@pytest.fixture
def launch(project, bench):
    project.write("main.py", GAME)

    def launch(kind=Playing, **options):
        scene = bench.project.declare(Program("main.py", design=(120, 200), **options))
        return kind(bench.project.runner, scene, bench.project.devices["tall"])

    return launch


def test_a_label_has_the_shape_of_its_button(launch):
    declared = [Target("buy", nth=0), Target("buy", nth=1, enabled=False), "?", "Shop", "coin.png"]
    first, second, round, bare, image = launch(Game, targets=declared).view.targets
    assert [(t.name, t.origin, t.enabled) for t in (first, second, bare, image)] == [
        ("buy[0]", "button", True),
        ("buy[1]", "button", False),
        ("Shop", "bare", True),
        ("coin.png", "button", True),
    ]
    assert second.target.rect == pytest.approx((10, 60, 100, 40), abs=0.5)
    assert image.target.rect == pytest.approx((90, 120, 20, 20), abs=0.5)
    assert (round.target.circle, first.target.circle, first.has_corners) == (True, False, False)
    assert second.is_called("Buy")
    assert not second.is_called("buy[0]")


@pytest.mark.parametrize(
    ("target", "says"),
    [('"Sell"', 'it shows "Buy", "?", "Shop", "coin.png"'), ('"Buy"', "nth=0 to nth=1")],
)
def test_a_label_must_name_one_thing(project, bench, target, says):
    project.write("main.py", GAME)
    project.with_tiles().scenes(
        "shop", f"shop = Program('main.py', design=(120, 200), targets=[{target}])"
    )
    [cell] = bench.check(bench.project.matrix[:1], baselines=False)
    [finding] = [finding for finding in cell.findings if finding.code == "target-missing"]
    assert (finding.severity, finding.targets) == ("error", (target.strip('"'),))
    assert says in finding.what


@pytest.mark.parametrize(
    ("step", "targets", "said"),
    [
        (tap("buy", nth=1), [], "second"),
        (tap("Buy"), [Target("Buy", nth=1)], "second"),
        (tap("Buy[0]"), [Target("Buy", nth=0), Target("Buy", nth=1)], "first"),
        (tap("Shop"), [Target("Shop", (90, 120, 20, 20))], "coin"),
        (tap("coin.png"), [], "coin"),
        (tap("Late"), [], "late"),
    ],
)
def test_a_tap_finds_what_it_names(launch, step, targets, said):
    assert launch(targets=targets, steps=[step]).texts[-1] == said


def test_a_tap_waits_for_a_label_to_stand_still_and_not_for_numbers(launch):
    assert 35 < int(launch().tap("Late").output) < 42
    by_name = launch(targets=[Target("Late", (0, 0, 20, 20))]).tap("Late").output
    assert by_name == launch().tap(10, 10).output


def test_waiting_ends_on_the_frame_that_shows_the_label(launch):
    assert "Late" not in launch().wait(10).texts
    assert "Late" in launch().wait(until="late", limit=11).texts


@pytest.mark.parametrize(
    ("step", "says"),
    [
        (wait(until="Late", limit=10), '10 frames for "Late", but nothing .* shows "Buy"'),
        (tap("Buy", limit=3), "2 times; choose one with nth"),
        (tap("Shops", limit=3), 'did you mean "Shop"'),
        (tap("Bee", limit=9), "never stood still"),
    ],
)
def test_a_step_gives_up_and_says_why(launch, step, says):
    with pytest.raises(Stopped, match=says) as stop:
        launch(steps=[step], args=["restless"])
    assert stop.value.code == "step-failed"


def test_a_copy_of_a_busy_frame_that_went_unwatched_is_seen_all_the_same(launch):
    assert launch(args=["busy"]).texts == ["Buy", "Buy", "?", "Shop"]


def test_later_frames_are_listed_and_the_game_is_left_as_it_was(launch):
    game = launch(Game)
    later = game.drawn_later([5, 30])
    assert [any(item.name == "Late" for item in drawn.items) for drawn in later] == [False, True]
    assert {item.name for item in game.drawn().items} == {"", "Buy", "?", "coin.png", "Shop"}


def test_a_substitute_font_says_so(project, bench):
    project.with_tiles().scenes(
        "fonts",
        """
        class Fonts(Scene):
            design = (120, 200)

            def draw(self, surface):
                for y, name in [(0, "arial"), (40, None)]:
                    surface.blit(pygame.font.SysFont(name, 20).render("Hi", True, "red"), (0, y))
        """,
    )
    [cell, *_] = bench.project.matrix
    text = Game(bench.project.runner, cell.scene, cell.device).drawn_text()
    assert [item.stand_in for item in text.items] == [True, False]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Program("main.py", targets="Play"),
        lambda: tap(10, 10, nth=0),
        lambda: tap("Play", limit=-1),
        lambda: wait(until=" "),
    ],
)
def test_mistakes_are_refused_at_once(mistake):
    with pytest.raises(ValueError, match="must be"):
        mistake()


WINDOWS = {
    "scaled": (
        "window = pygame.display.set_mode((120, 200), pygame.SCALED | pygame.FULLSCREEN)",
        "window.blit(word, (30, 40)); pygame.display.flip()",
    ),
    "presented in part": (
        "window = pygame.display.set_mode((120, 200))",
        "window.blit(word, (30, 140)); pygame.display.update(window.blit(word, (30, 40)))",
    ),
    "a renderer": (
        "from pygame._sdl2 import video; window = pygame.Window(fullscreen_desktop=True)\n"
        "renderer = video.Renderer(window); renderer.logical_size = 120, 200",
        "renderer.clear(); video.Texture.from_surface(renderer, word).draw(None, (30, 40))\n"
        "    renderer.present()",
    ),
}


@pytest.mark.parametrize("kind", WINDOWS)
def test_a_label_is_where_the_screen_shows_it(project, launch, kind):
    opening, drawing = WINDOWS[kind]
    word = "word = pygame.font.Font(None, 24).render('Go', False, 'white')"
    loop = f"while True:\n    pygame.event.get()\n    {drawing}"
    project.write("main.py", f"import pygame\npygame.init()\n{word}\n{opening}\n{loop}\n")
    game = launch(targets=["Go"])
    left, top, right, bottom = game.frame.convert("RGB").getbbox()
    seen = game.screen.viewport.rect_to_design((left, top, right - left, bottom - top))
    assert game.targets["Go"] == pytest.approx(seen, abs=1)
