"""Gathering the cells' results, on the controller alone, and ending the run by them."""

from __future__ import annotations

import sys
import time
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
import pytest

from harness.baselines.manifest import FILE as MANIFEST
from harness.baselines.orphans import find_orphans, keys_by_scene, within_filters
from harness.plugin.matrix import Matrix
from harness.plugin.worker_messages import KEY, CellMessage, Selection
from harness.report import terminal
from harness.report.console import wants_colour
from harness.report.files import write_reports
from harness.results import output
from harness.results.cell import CellResult
from harness.results.run import VERSION, Results
from harness.support.errors import UsageError, legible
from harness.support.folders import BASELINES, SCENES, has_scenes

_LISTINGS = ("collectonly", "setuponly", "setupplan", "showfixtures", "show_fixtures_per_test")
"""pytest's options that collect the cells, but run none."""


class RunResults:
    """The plugin that gathers cells' results, writes the reports and sets the exit status."""

    def __init__(self, config: pytest.Config, matrix: Matrix) -> None:
        self._config, self._matrix = config, matrix
        self._started = time.perf_counter()
        self._cells: dict[str, CellResult] = {}
        self._skipped = 0
        self._other_tests = False
        self._problems: list[str] = []
        self._faults: dict[str, str] = {}
        """Each of the harness's own tracebacks, and the first cell that met it."""
        self._summary = ""
        self._held = ExitStack()
        config.add_cleanup(self._held.close)
        # `harness check` runs pytest without its terminal, and shows progress of its own.
        self._alone = not config.pluginmanager.has_plugin("terminal")
        self._progress = terminal.Progress(sys.stderr)
        self._only_lists = any(config.getoption(name, False) for name in _LISTINGS)

    @cached_property
    def _folder(self) -> Path:
        """The results folder, cleared on first use, so a run of other tests leaves it alone."""
        given = self._config.option.harness_output
        start = self._config.invocation_params.dir if given else self._matrix.root
        return self._held.enter_context(output.claim(start / (given or output.DEFAULT)))

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._progress.start(len(session.items))

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._progress.start(len(ids))

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        if encoded := getattr(node, "workeroutput", {}).get(KEY):
            self._matrix.selection = msgspec.json.decode(encoded, type=Selection)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        encoded = vars(report).pop(KEY, None)  # pytest keeps every report until the end.
        if encoded is None:
            self._other_tests = True
        elif encoded:
            self._receive(msgspec.json.decode(encoded, type=CellMessage))
        elif report.skipped:
            self._skipped += 1
        elif report.failed:
            self._faults.setdefault(report.longreprtext, report.nodeid)

    def _receive(self, encoded: CellMessage) -> None:
        try:
            pictures = self._folder / output.PICTURES
            for name, data in encoded.files.items():
                pictures.mkdir(exist_ok=True)
                (pictures / Path(name).name).write_bytes(data)
        except (UsageError, OSError) as error:
            self._problems.append(str(error))
            pytest.exit("the results cannot be written", 2)
        self._cells[encoded.result.id] = encoded.result
        if self._alone:
            result, option = encoded.result, self._config.option
            recording = option.harness_update and result.candidate
            self._progress.advance(
                result.as_recorded(option.harness_strict) if recording else result
            )

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self._progress.close()
        selection = self._matrix.selection or Selection()
        self._problems += [
            f"the harness failed on {id}:\n{how}" for how, id in self._faults.items()
        ]
        if selection.problem:
            self._problems.append(selection.problem)
        if self._only_lists:
            self._end(session, 2 * bool(self._problems), "\n".join(self._problems))
        elif self._cells or self._problems or self._expected_cells(selection):
            try:
                results = self._results(session, selection)
                results.write(self._folder)
                write_reports(results, self._folder, self._matrix.root)
            except (UsageError, OSError) as error:
                self._end(session, 2, str(error))
            else:
                colour = wants_colour(sys.stdout)
                summary = terminal.summary(results, self._folder, self._matrix.root, colour)
                self._end(session, results.exit_status, summary)

    def _expected_cells(self, selection: Selection) -> bool:
        came_across = self._matrix.aimed or self._matrix.selection is not None
        if selection.chosen or selection.shard or (came_across and not self._other_tests):
            return True
        # With its last scene gone, a project's other tests must not pass in the cells' place.
        root = self._matrix.root
        none_declared = (
            not (selection.offered or selection.filtered)
            if came_across
            else self._given(root) and not has_scenes(root)
        )
        return none_declared and any((root / BASELINES).glob(f"*/{MANIFEST}"))

    def _given(self, folder: Path) -> bool:
        """Whether pytest was pointed at this very folder."""
        start = self._config.invocation_params.dir
        return folder.resolve() in {(start / name).resolve() for name in self._config.args}

    def _results(self, session: pytest.Session, selection: Selection) -> Results:
        cells = [self._cells[id] for id in sorted(self._cells, key=lambda id: id.split("/"))]
        problems, strict = self._problems, self._config.option.harness_strict
        unchecked = selection.chosen - self._skipped - len(cells)
        cut_short = session.shouldfail or session.shouldstop
        interrupted = session.exitstatus == pytest.ExitCode.INTERRUPTED and not cut_short
        if not problems and (interrupted or (unchecked > 0 and not cut_short)):
            problems.append("the run stopped before it had checked every cell")
        if not (problems or cells or (selection.shard and not selection.shard.cells)):
            where = self._matrix.root / SCENES
            problems.append(f"nothing was checked: no scene in {where} ran on any device")
        if self._config.option.harness_update and not interrupted:
            cells = self._record(cells, strict)
        orphans = [] if selection.problem or interrupted else self._orphans()
        partial = selection.filtered or self._config.option.harness_only
        return Results(
            version=VERSION,
            strict=strict,
            whole=not partial and len(cells) == selection.offered,
            shard=selection.shard,
            seconds=round(time.perf_counter() - self._started, 2),
            problems=[legible(problem) for problem in problems],
            update=self._config.option.harness_update,
            orphans=orphans,
            cells=cells,
        )

    def _orphans(self) -> list[str]:
        """The ids of baselines that no cell owns. Only our scene and device filters narrow them."""
        project, option = self._matrix.project, self._config.option
        ids = find_orphans(project.baselines, keys_by_scene(project.matrix))
        ids = within_filters(ids, option.harness_scene, option.harness_device, project.devices)
        return [legible(id) for id in ids]

    def _record(self, cells: list[CellResult], strict: bool) -> list[CellResult]:
        from harness.baselines.accept import accept

        try:
            accept(
                lambda name: (self._folder / name).read_bytes(),
                self._matrix.root / BASELINES,
                cells,
            )
        except UsageError as error:
            self._problems.append(str(error))
            return cells
        return [cell.as_recorded(strict) if cell.candidate else cell for cell in cells]

    def _end(self, session: pytest.Session, status: int, summary: str) -> None:
        """Keep `summary` to print, and make pytest's exit status at least as bad as `status`."""
        theirs = session.exitstatus
        if theirs == pytest.ExitCode.NO_TESTS_COLLECTED and not self._only_lists:
            theirs = 0
        session.exitstatus = 2 if status == 2 else max(theirs, status)
        self._summary = legible(summary)
        if self._alone:
            print(self._summary)

    @pytest.hookimpl(wrapper=True, tryfirst=True, optionalhook=True)
    def pytest_terminal_summary(self, terminalreporter: Any) -> Any:
        result = yield
        if self._summary:
            terminalreporter.section("harness")
            terminalreporter.line(self._summary)
        return result
