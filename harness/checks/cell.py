"""A cell's whole check, and which process it may be trusted to."""

from __future__ import annotations

import time
from pathlib import Path
from typing import NamedTuple

from harness.baselines import SceneBaselines, Unreadable
from harness.checks.allowances import apply_allowances
from harness.checks.cell_run import Exam
from harness.checks.coverage import check_coverage, coverage_of
from harness.checks.design_size import References
from harness.checks.frame import Frame
from harness.checks.picture import Verdict, against_golden, between, this_machine, unreadable
from harness.checks.result_pictures import Filed, ResultPictures
from harness.checks.steps import idle_steps
from harness.declare.scene_spec import Cell, SceneSpec
from harness.results.findings import GOLDEN, NO_PICTURE, Finding, any_fails
from harness.results.records import (
    COVERAGE_LOST,
    RECORDABLE,
    Candidate,
    CellResult,
    Coverage,
    Recording,
    ScreenLayout,
)
from harness.runner import Game, Observation, Runner, Stopped

_UNSTABLE_CURE = "Seed or fix whatever it reads from outside, or cover the region with `masks`."
_HANGS_TO_GIVE_UP = 2
"""One hang at launch may be the device's doing. Each more costs the whole `timeout`."""


class Options(NamedTuple):
    strict: bool = False
    gallery: bool = False
    """Whether passing cells keep their pictures too."""
    recording: bool = False
    """Whether new pictures are to be accepted, so that nobody need see the device's own frame."""
    pictures: bool = True
    """Whether any cell keeps its pictures."""


class _Subject:
    """What one scene's cells have in common."""

    def __init__(self, scene: SceneSpec, runner: Runner, baselines: Path | None) -> None:
        self.scene = scene
        self.references = References(runner, scene)
        self.repeats = False
        """Whether it has drawn the same frame again after importing everything afresh."""
        self.hung_on: list[str] | None = []
        """The devices on which its launch has hung; None once a launch has ended otherwise."""
        self.store: SceneBaselines | Unreadable | None
        try:
            self.store = SceneBaselines(baselines / scene.id) if baselines else None
        except Unreadable as error:
            self.store = error


class CellChecker:
    """Quickest when it is given a scene's cells in a row."""

    def __init__(self, runner: Runner, baselines: Path | None, options: Options) -> None:
        """Without `baselines`, it makes only the checks that need none."""
        self._runner, self._baselines, self._options = runner, baselines, options
        self._subject: _Subject | None = None
        self.album = ResultPictures()

    def check(self, cell: Cell) -> CellResult:
        started = time.perf_counter()
        if self._subject is None or self._subject.scene is not cell.scene:
            self._subject = _Subject(cell.scene, self._runner, self._baselines)
        exam = Exam()
        with exam.surviving("picture", "misplaced", "probes", "layout"):
            exam = self._examine(cell, self._subject)
        return self._result(cell, exam, self._subject, started)

    def _examine(self, cell: Cell, subject: _Subject) -> Exam:
        frame = Frame(self._launch(cell, subject))
        verdict = self._against_golden(cell, frame, subject)
        if verdict.finding:
            _ = frame.picture  # Fetched while the game is still there.
        exam = Exam(frame)
        exam.note(verdict)
        exam.without_baseline(frame, self._runner, subject.references)
        if verdict.finding and not exam.broke:
            with exam.surviving(doing="on a second run: "):
                if (unstable := self._run_again(cell, frame, subject)).finding:
                    exam.findings.remove(verdict.finding)
                    exam.change = None
                    exam.note(unstable)
                else:
                    exam.findings += idle_steps(frame.game, self._runner)
        return exam

    def _launch(self, cell: Cell, subject: _Subject) -> Game:
        hung_on = subject.hung_on
        if hung_on and len(hung_on) >= _HANGS_TO_GIVE_UP:
            raise Stopped("timed-out", f"not launched, as it hung on {' and '.join(hung_on)}")
        subject.hung_on = None
        try:
            return Game(self._runner, *cell)
        except Stopped as stop:
            if stop.code == "timed-out" and hung_on is not None:
                subject.hung_on = [*hung_on, cell.device.id]
            raise

    def _against_golden(self, cell: Cell, frame: Frame, subject: _Subject) -> Verdict:
        if subject.store is None:
            return Verdict()
        if isinstance(subject.store, Unreadable):
            return unreadable(subject.store)
        return against_golden(frame, subject.store, cell.key, self._options.strict)

    def _run_again(self, cell: Cell, frame: Frame, subject: _Subject) -> Verdict:
        """A picture is offered for recording only once it has been drawn twice."""
        again = Frame(Game(self._runner, *cell, cold=not subject.repeats))
        verdict = between(again, frame, "unstable", "two runs differ", _UNSTABLE_CURE)
        subject.repeats = verdict.finding is None
        return verdict

    def _fails(self, findings: list[Finding]) -> bool:
        return any_fails(findings, self._options.strict)

    def _result(self, cell: Cell, exam: Exam, subject: _Subject, started: float) -> CellResult:
        store = subject.store if isinstance(subject.store, SceneBaselines) else None
        coverage = _coverage(exam)
        if store and coverage:
            exam.findings += check_coverage(store.coverage(cell.key), coverage, exam.not_checked)
        findings, allowed, uses = apply_allowances(cell, exam.findings)
        failed, gallery = self._fails(findings), self._options.gallery
        frame, filed, candidate = exam.frame, None, None
        if frame and (failed or gallery) and self._options.pictures:
            remaining = [finding for finding in findings if finding.code not in RECORDABLE]
            device_frame = gallery or not self._options.recording or self._fails(remaining)
            with exam.surviving():
                filed = self.album.add(frame, exam.change, device_frame)
        codes = {finding.code for finding in findings}
        if frame and store and coverage and codes.isdisjoint(NO_PICTURE):
            if not codes.isdisjoint(GOLDEN):
                replaces = store.fingerprint(cell.key)
                candidate = filed and _candidate(frame, filed, exam.placed, replaces, coverage)
            elif self._options.recording or COVERAGE_LOST in codes:
                candidate = store.amendment(cell.key, frame.digest, coverage, exam.placed)
        detailed = bool(findings or gallery)
        return CellResult(
            cell.scene.id,
            cell.device.id,
            cell.device.orientation,
            "failed" if failed else "passed",
            findings,
            allowed,
            list(exam.not_checked),
            exam.not_checked,
            exam.forgiven,
            seconds=round(time.perf_counter() - started, 4),
            layout=_layout(frame.game.view) if frame and detailed else None,
            probes=exam.probes if detailed else [],
            pictures=filed and filed.pictures,
            candidate=candidate,
            allowances=uses,
        )


def _coverage(exam: Exam) -> Coverage | None:
    """None where the game broke: that cell is red already, and nothing of it is recorded."""
    if exam.frame is None or exam.broke:
        return None
    scene, view = exam.frame.game.scene, exam.frame.game.view
    return coverage_of(
        [target.name for target in view.targets],
        exam.probes,
        exam.not_checked,
        has_text=bool(view.texts or scene.settings.text_sizes),
        resizes=bool(scene.resizes),
    )


def _candidate(
    frame: Frame, filed: Filed, placed: str, replaces: str, coverage: Coverage
) -> Candidate:
    _, (design, screen, stage), exact = frame.picture
    libraries = frame.game.view.libraries
    recording = Recording(screen, design, stage, exact, this_machine(), libraries, placed)
    return Candidate(recording, filed.at, filed.checksum, frame.digest, replaces, coverage)


def _layout(view: Observation) -> ScreenLayout:
    device, viewport = view.device, view.screen.viewport
    x, y, width, height = map(round, view.screen.safe_area)
    return ScreenLayout(
        view.screen.size,
        viewport.design,
        viewport.stage,
        (x, y, width, height),
        device.cutout,
        (device.corner_radius or 0) * view.screen.scale,
        [(t.name, [(round(x, 1), round(y, 1)) for x, y in t.outline]) for t in view.targets],
    )
