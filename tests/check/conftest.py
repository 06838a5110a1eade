from contextlib import closing

import pytest

from harness.approve import accept
from harness.check import Checker, Options
from harness.project import Project


class Bench:
    """A project's cells, checked in this process."""

    def __init__(self, project):
        self.project = project

    def check(self, cells=None, **options):
        self.checker = Checker(self.project.runner, self.project.baselines, Options(**options))
        return [self.checker.check(cell) for cell in cells or self.project.matrix]

    def codes(self, cells=None):
        return [sorted(finding.code for finding in cell.findings) for cell in self.check(cells)]

    def record(self):
        results = self.check(recording=True)
        accept(self.checker.album.take_new().__getitem__, self.project.baselines, results)


@pytest.fixture
def bench(project):
    """Write the project's files before you first use it."""
    project.write(
        "devices.toml",
        """
        [devices.tall]
        size = [250, 560]

        [devices.wide]
        size = [420, 440]

        [devices.tiny]
        size = [90, 170]
        """,
    )
    with closing(Project(project.root)) as opened:
        yield Bench(opened)
