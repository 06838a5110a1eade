from contextlib import closing

import pytest

from harness.checks.cell import CellChecker
from harness.checks.options import Options
from harness.declare.scene_spec import Cell
from harness.project.project import Project
from tests.runner.programs.games import write_project


@pytest.fixture(scope="module")
def games(request, tmp_path_factory):
    """A project that holds the test module's `FILES`, on one small phone."""
    root = tmp_path_factory.mktemp("programs") / "a gáme"
    write_project(root, request.module.FILES)
    with closing(Project(root)) as project:
        yield project


@pytest.fixture
def check(games):
    """Make every check that needs no baseline, on a scene of that project."""

    def check(id):
        checker = CellChecker(games.runner, None, Options(gallery=True))
        return checker.check(Cell(games.scenes[id], games.devices["phone"]))

    return check
