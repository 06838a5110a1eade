from contextlib import closing
from pathlib import Path
from textwrap import dedent

import pytest

from harness.explore.scan.drafts.bench import Bench
from harness.explore.scan.drafts.draft import GameDraft, Launch
from tests.runner.programs.games import MENU

PAGES = Path(__file__).with_name("pages.py").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    """On a project whose one game runs the source that it is given as an argument."""
    root = tmp_path_factory.mktemp("scan") / "game"
    root.mkdir()
    (root / "menu.py").write_text(MENU)
    (root / "pages.py").write_text(PAGES)
    main = "import menu, pages as g, pygame, sys; pygame.init(); exec(sys.argv[1])"
    (root / "main.py").write_text(main)
    with closing(Bench(root, tmp_path_factory.mktemp("results"))) as bench:
        yield bench


@pytest.fixture
def game():
    def game(source, **known):
        return GameDraft(Launch("main.py", args=(dedent(source),)), **known)

    return game
