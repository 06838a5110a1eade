from contextlib import ExitStack, closing
from functools import cached_property

import pytest

from harness.baselines.accept import accept
from harness.checks.cell import CellChecker
from harness.checks.options import Options
from harness.project.project import Project


class Bench:
    """A project's cells, checked in this process."""

    def __init__(self, open_project):
        self._open_project = open_project

    @cached_property
    def project(self):
        return self._open_project()

    def check(self, cells=None, baselines=True, **options):
        folder = self.project.baselines if baselines else None
        self.checker = CellChecker(self.project.runner, folder, Options(**options))
        return [self.checker.check(cell) for cell in cells or self.project.matrix]

    def codes(self, cells=None, **options):
        results = self.check(cells, **options)
        return [sorted(finding.code for finding in cell.findings) for cell in results]

    def record(self):
        results = self.check(recording=True)
        accept(self.checker.pictures.take_new().__getitem__, self.project.baselines, results)


@pytest.fixture
def bench(project):
    """Write the project's files before you first use it, as it runs a copy of them."""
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
    with ExitStack() as stack:
        yield Bench(lambda: stack.enter_context(closing(Project(project.root))))
