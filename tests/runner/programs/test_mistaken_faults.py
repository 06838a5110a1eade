"""Sound games that look, at first sight, as though they had hung or had left their bars dirty."""

import pytest

from harness.runner import Game, process_stack
from tests.runner.programs.games import codes

FILES = {
    "plain.py": "import menu; menu.run((0, 0))",
    "sparse.py": """
        import menu, pygame, sys
        def show(screen):
            stage = menu.stage(screen)
            page = pygame.transform.scale(menu.page(), stage.size)
            if sys.argv[1] == "unpainted":
                page.set_colorkey("navy")
            screen.blit(page, stage)
        menu.show = show
        menu.run((0, 0))
    """,
    "scenes/all.py": """
        short = game("plain.py", targets=(), steps=[wait(10)])
        long = game("plain.py", targets=(), steps=[wait(1300)])
        painted = game("sparse.py", targets=(), args=["painted"])
        unpainted = game("sparse.py", targets=(), args=["unpainted"])
    """,
}


def test_the_timeout_starts_again_as_a_long_route_goes_on(games, monkeypatch):
    started, stopwatch = [], process_stack.Stopwatch
    monkeypatch.setattr(process_stack, "Stopwatch", lambda *a: started.append(a) or stopwatch(*a))

    def starts(id):
        started.clear()
        Game(games.runner, games.scenes[id], games.devices["phone"])
        return len(started)

    starts("short")  # The first launch also starts the process that the others are forked from.
    assert starts("long") == starts("short") + 2


@pytest.mark.parametrize(("id", "found"), [("painted", ["bars-dirty"]), ("unpainted", [])])
def test_unpainted_bars_are_dirty_only_around_a_painted_stage(check, id, found):
    assert codes(check(id)) == found
