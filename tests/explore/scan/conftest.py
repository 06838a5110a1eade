from contextlib import closing
from textwrap import dedent

import pytest

from harness.explore.scan.bench import Bench
from harness.explore.scan.draft import Draft, Launch
from harness.runner import Runner
from tests.runner.programs.games import MENU


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    """On a project whose one game runs the source that it is given as an argument."""
    root = tmp_path_factory.mktemp("scan") / "game"
    root.mkdir()
    (root / "menu.py").write_text(MENU)
    (root / "main.py").write_text("import menu, pygame, sys; pygame.init(); exec(sys.argv[1])")
    with closing(Runner(root)) as runner:
        yield Bench(runner, tmp_path_factory.mktemp("results"))


@pytest.fixture
def game():
    def game(source, **known):
        return Draft("title", Launch("main.py", args=(dedent(source),)), **{"frames": 3} | known)

    return game
