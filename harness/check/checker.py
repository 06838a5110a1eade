"""A cell's whole check, and which process it may be trusted to."""

from __future__ import annotations

import time
from pathlib import Path
from typing import NamedTuple

from harness.baselines import SceneBaselines, Unreadable
from harness.check.album import Album, Filed
from harness.check.allowances import apply_allowances
from harness.check.exam import Exam
from harness.check.frame import Frame
from harness.check.golden import Verdict, against_golden, between, this_machine, unreadable
from harness.check.reference import References
from harness.declared import Cell, Declared
from harness.findings import GOLDEN, Finding, any_fails
from harness.results import Candidate, CellResult, Layout, Recording
from harness.running import Game, Runner, View
from harness.running.runner import Warmth

_UNSTABLE_CURE = "Seed or fix whatever it reads from outside, or cover the region with `masks`."


class Options(NamedTuple):
    strict: bool = False
    gallery: bool = False
    """Whether passing cells keep their pictures too."""
    recording: bool = False
    """Whether new pictures are to be accepted, so that nobody need see the device's own frame."""
    pictures: bool = True
    """Whether any cell keeps its pictures."""
    warmth: Warmth = "shared"
    """For the first look at a cell. Where most cells fail, "fresh" spares them a second."""


class _Subject:
    """What one scene's cells have in common."""

    def __init__(self, scene: Declared, runner: Runner, baselines: Path | None) -> None:
        self.scene = scene
        self.references = References(runner, scene)
        self.repeats = False
        """Whether it has drawn the same frame again after importing everything afresh."""
        self.store: SceneBaselines | Unreadable | None
        try:
            self.store = SceneBaselines(baselines / scene.id) if baselines else None
        except Unreadable as error:
            self.store = error


class Checker:
    """Quickest when it is given a scene's cells in a row."""

    def __init__(self, runner: Runner, baselines: Path | None, options: Options) -> None:
        """Without `baselines`, it makes only the checks that need none."""
        self._runner, self._baselines, self._options = runner, baselines, options
        self._subject: _Subject | None = None
        self.album = Album()

    def check(self, cell: Cell) -> CellResult:
        started = time.perf_counter()
        if self._subject is None or self._subject.scene is not cell.scene:
            self._subject = _Subject(cell.scene, self._runner, self._baselines)
        exam = Exam()
        with exam.surviving("picture", "misplaced", "probes", "layout"):
            exam = self._examine(cell, self._subject)
        return self._result(cell, exam, self._subject, started)

    def _examine(self, cell: Cell, subject: _Subject) -> Exam:
        """A pass stands in a child that other cells used. A failure must recur in a new one."""
        frame = Frame(Game(self._runner, *cell, self._options.warmth))
        verdict = self._against_golden(cell, frame, subject)
        repeated = False
        if not frame.game.fresh:
            if not verdict.finding:
                exam = self._exam(frame, verdict, subject)
                if not self._fails(apply_allowances(cell, exam.findings).findings):
                    return exam
            game = Game(self._runner, *cell, "fresh")
            if repeated := game.view.digest == frame.digest:
                frame.game = game
            else:
                frame = Frame(game)
                verdict = self._against_golden(cell, frame, subject)
        if verdict.finding:
            _ = frame.picture  # Fetched while the game is still there.
        exam = self._exam(frame, verdict, subject)
        if verdict.finding and not exam.broke and not (repeated and subject.repeats):
            with exam.surviving(doing="on a second run: "):
                if (unstable := self._run_again(cell, frame, subject)).finding:
                    exam.findings.remove(verdict.finding)
                    exam.change = None
                    exam.note(unstable)
        return exam

    def _exam(self, frame: Frame, verdict: Verdict, subject: _Subject) -> Exam:
        exam = Exam(frame)
        exam.note(verdict)
        exam.without_baseline(frame, self._runner, subject.references)
        return exam

    def _against_golden(self, cell: Cell, frame: Frame, subject: _Subject) -> Verdict:
        if subject.store is None:
            return Verdict()
        if isinstance(subject.store, Unreadable):
            return unreadable(subject.store)
        return against_golden(frame, subject.store, cell.key, self._options.strict)

    def _run_again(self, cell: Cell, frame: Frame, subject: _Subject) -> Verdict:
        """A picture is offered for recording only once it has been drawn twice."""
        warm = subject.repeats and not cell.scene.is_program
        if warm and Game(self._runner, *cell, "shared").view.digest == frame.digest:
            return Verdict()
        again = Frame(Game(self._runner, *cell, "cold"))
        verdict = between(again, frame, "unstable", "two runs differ", _UNSTABLE_CURE)
        subject.repeats = verdict.finding is None
        return verdict

    def _fails(self, findings: list[Finding]) -> bool:
        return any_fails(findings, self._options.strict)

    def _result(self, cell: Cell, exam: Exam, subject: _Subject, started: float) -> CellResult:
        findings, allowed, uses = apply_allowances(cell, exam.findings)
        failed, gallery = self._fails(findings), self._options.gallery
        frame, filed, candidate = exam.frame, None, None
        if frame and (failed or gallery) and self._options.pictures:
            remaining = [finding for finding in findings if finding.code not in GOLDEN]
            device_frame = gallery or not self._options.recording or self._fails(remaining)
            with exam.surviving():
                filed = self.album.add(frame, exam.change, device_frame)
            store = subject.store
            if (
                filed
                and remaining != findings
                and not exam.broke
                and isinstance(store, SceneBaselines)
            ):
                candidate = _candidate(frame, filed, exam.placed, store.fingerprint(cell.key))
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


def _candidate(frame: Frame, filed: Filed, placed: str, replaces: str) -> Candidate:
    _, (design, screen, stage), exact = frame.picture
    libraries = frame.game.view.libraries
    recording = Recording(screen, design, stage, exact, this_machine(), libraries, placed)
    return Candidate(recording, filed.at, filed.checksum, frame.digest, replaces)


def _layout(view: View) -> Layout:
    device, viewport = view.device, view.screen.viewport
    x, y, width, height = map(round, view.screen.safe_area)
    return Layout(
        view.screen.size,
        viewport.design,
        viewport.stage,
        (x, y, width, height),
        device.cutout,
        (device.corner_radius or 0) * view.screen.scale,
        [(t.name, [(round(x, 1), round(y, 1)) for x, y in t.outline]) for t in view.targets],
    )
