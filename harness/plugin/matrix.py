"""One pytest item for each cell."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
import pytest

from harness.check import Checker, Options
from harness.declared import Cell
from harness.errors import UsageError
from harness.folders import SCENES
from harness.plugin.parcels import KEY, CellParcel, Selection
from harness.project import Project, open_project, shard


class Matrix:
    """Collects and runs the cells, in whichever process does that."""

    def __init__(self, config: pytest.Config, root: Path, aimed: bool) -> None:
        """`aimed` says that this run is of the scenes alone, so that it must check some."""
        self.root, self.aimed, self._config = root, aimed, config
        self.selection: Selection | None = None
        """None unless the run has come across the scenes."""

    @cached_property
    def project(self) -> Project:
        project = open_project(self.root)
        self._config.add_cleanup(project.close)
        return project

    @cached_property
    def checker(self) -> Checker:
        option = self._config.option
        options = Options(option.harness_strict, option.harness_gallery, option.harness_update)
        return Checker(self.project.runner, self.project.baselines, options)

    @cached_property
    def by_file(self) -> dict[Path, list[Cell]]:
        """The chosen cells of every file that declares a scene."""
        option, self.selection = self._config.option, Selection()
        try:
            cells = self.project.cells(option.harness_scene, option.harness_device)
            self.selection.filtered = len(cells) < len(self.project.matrix)
            if option.harness_shard is not None and cells:
                cells, self.selection.shard = shard(cells, option.harness_shard)
        except UsageError as error:
            self.selection.problem = str(error)
            return {}
        self.selection.offered = len(cells)
        files: dict[str, list[Cell]] = {scene.file: [] for scene in self.project.scenes.values()}
        for cell in cells:
            files[cell.scene.file].append(cell)
        return {self.root / file: cells for file, cells in files.items()}

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        others = yield
        path = file_path.parent.resolve() / file_path.name
        if path.suffix != ".py" or not path.is_relative_to(self.root / SCENES):
            return others
        if path in self.by_file:
            return [
                SceneFile.from_parent(parent, path=file_path, matrix=self, cells=self.by_file[path])
            ]
        # pytest would import a file that is named to it, and no scene runs in pytest's process.
        return [] if self.selection and self.selection.problem else others

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if self.aimed:
            _ = self.by_file  # Even an empty folder has a configuration to check.
        if self.selection:
            self.selection.chosen = sum(isinstance(item, CellItem) for item in session.items)
            getattr(self._config, "workeroutput", {})[KEY] = _json(self.selection)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, CellItem):
            setattr(report, KEY, item.parcel)
            item.parcel = ""
        return report


class SceneFile(pytest.File):
    def __init__(self, *, matrix: Matrix, cells: list[Cell], **node: Any) -> None:
        super().__init__(**node)
        self._matrix, self._cells = matrix, cells

    def collect(self) -> Iterator[CellItem]:
        for cell in self._cells:
            name = f"{cell.scene.id}[{cell.device.id}-{cell.device.orientation}]"
            yield CellItem.from_parent(self, name=name, matrix=self._matrix, cell=cell)


class CellFailed(Exception):
    pass


class CellItem(pytest.Item):
    def __init__(self, *, matrix: Matrix, cell: Cell, **node: Any) -> None:
        super().__init__(**node)
        self._matrix, self._cell = matrix, cell
        self.parcel = ""

    def runtest(self) -> None:
        checker = self._matrix.checker
        result = checker.check(self._cell)
        self.parcel = _json(CellParcel(result, checker.album.take_new()))
        if self.config.option.harness_update and result.candidate:
            result = result.as_recorded(self.config.option.harness_strict)
        if result.status == "failed":
            lines = (f"{f.code}: {f.message}\n{f.output}".strip() for f in result.findings)
            raise CellFailed("\n".join(lines))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, CellFailed):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
