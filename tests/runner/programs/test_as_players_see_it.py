"""Verdicts that turn on what SDL does on a player's machine, each beside its twin."""

import pytest

from harness.checks.cell import CellChecker
from harness.checks.options import Options
from harness.declare.scene_spec import Cell
from harness.declare.steps import tap
from harness.devices import Device
from harness.runner import Game
from tests.runner.programs.games import codes

MONITOR = Device(id="monitor", kind="desktop", size=(1100, 620), scale=1, pointer="mouse")
LOW = Device(id="low", size=(500, 310), scale=1, pointer="mouse")
MAC = Device(id="mac", platform="macos", size=(1000, 620), scale=2, pointer="mouse")
PRESENTS = {
    "dirty": "pygame.display.update(menu.stage(screen))",
    "too_little": "pygame.display.update(0, 0, 5, 5)",
    "never_again": "pass",
}
FILES = {
    **{
        f"{name}.py": f"""
            import menu, pygame
            pygame.init()
            screen, clock = pygame.display.set_mode(), pygame.Clock()
            while True:
                for event in pygame.event.get(pygame.MOUSEBUTTONDOWN):
                    menu.press(menu.unscaled(event.pos, screen))
                menu.show(screen)
                if menu.playing:
                    {line}
                else:
                    pygame.display.flip()
                clock.tick(60)
        """
        for name, line in PRESENTS.items()
    },
    "flips.py": "import menu; menu.run((0, 0))",
    "windowed.py": "import menu, pygame; menu.run(menu.SIZE, pygame.SCALED)",
    "forced.py": "import menu, os; os.environ['PYGAME_FORCE_SCALE'] = 'a'; menu.run(menu.SIZE)",
    "maximised.py": "import menu, pygame as pg; menu.run(menu.SIZE, pg.SCALED | pg.RESIZABLE)",
    "exclusive.py": """
        import menu, pygame
        pygame.init()
        screen = pygame.display.set_mode((800, 600), pygame.FULLSCREEN)
        assert screen.size == (800, 600) or pygame.display.list_modes() == [menu.SIZE]
        while True:
            menu.frame(screen, pygame.event.get())
    """,
    "assumes_its_mode.py": """
        import menu, pygame
        menu.stage = lambda screen: pygame.Rect((0, 0), menu.SIZE)
        menu.run(menu.SIZE, pygame.FULLSCREEN)
    """,
    "tap_or_drag.py": """
        import menu, pygame
        menu.run((0, 0), press=lambda at: pygame.mouse.get_rel() == (0, 0) and menu.press(at))
    """,
    "no_mouse.py": """
        import menu, os
        os.environ["SDL_TOUCH_MOUSE_EVENTS"] = "0"
        menu.run((0, 0))
    """,
    "scenes/all.py": """
import pygame
pygame.init()
NAMES = "dirty too_little never_again flips windowed forced maximised exclusive assumes_its_mode"
globals().update({name: game(f"{name}.py") for name in NAMES.split()})
tap_or_drag = game("tap_or_drag.py").then(tap((5, 5)))
no_mouse = game("no_mouse.py")
masked = game("windowed.py", masks=[(0, 0, 9, 9)])
small_text = game("windowed.py", text_sizes={"score": 9})
large_text = game("maximised.py", text_sizes={"score": 9})
""",
}


@pytest.fixture
def check_on(games):
    def check(id, device):
        scene = games.scenes[id]
        checker = CellChecker(games.runner, None, Options(gallery=True))
        return checker.check(Cell(scene, scene.held(device)[0]))

    return check


@pytest.mark.parametrize(
    ("id", "device", "stage"),
    [
        ("windowed", MONITOR, (370, 70, 360, 480)),
        ("masked", MONITOR, (370, 70, 360, 480)),
        ("forced", MONITOR, (370, 70, 360, 480)),
        ("windowed", LOW, (190, 75, 120, 160)),
        ("windowed", MAC, (190, 75, 120, 160)),
        ("maximised", MONITOR, (317, 0, 465, 620)),
        ("exclusive", MONITOR, (318, 0, 464, 620)),
    ],
)
def test_a_correct_game_passes_where_a_desktop_puts_it(check_on, id, device, stage):
    result = check_on(id, device)
    assert (codes(result), result.layout.stage) == ([], stage)
    assert not {"misplaced", "probes"} & set(result.not_checked)


def test_sizes_are_judged_at_the_scale_that_players_get(check_on):
    assert codes(check_on("small_text", LOW)) == ["text-small"]
    assert codes(check_on("large_text", LOW)) == []


def test_a_game_that_assumes_a_mode_which_no_monitor_has_is_misplaced(check_on):
    assert "misplaced" in codes(check_on("assumes_its_mode", MONITOR))


def test_a_game_may_tell_taps_from_drags_by_get_rel(check):
    assert codes(check("tap_or_drag")) == []


def test_a_game_that_turns_off_the_mouse_events_it_needs_misses_its_taps(check):
    assert codes(check("no_mouse")) == ["tap-missed"]


@pytest.mark.parametrize("id", ["flips", *PRESENTS])
def test_only_what_is_presented_counts(games, check, id):
    shows = id in ("flips", "dirty")
    assert codes(check(id)) == ([] if shows else ["tap-missed"])
    # Where the list shows what a tap does, no pixels are read, and so none are guessed.
    assert (id in games.runner._keeps_presented) == (not shows)
    games.runner._keeps_presented.clear()
    game = Game(games.runner, games.scenes[id], games.devices["phone"])
    before = game.view.digest
    game.do(tap("play"))
    assert (game.view.digest != before) == shows
