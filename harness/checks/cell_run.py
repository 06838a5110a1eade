"""Everything that is asked of one frame, and the answers so far."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from harness.checks.design_size import References
from harness.checks.frame import Frame
from harness.checks.layout import check_layout
from harness.checks.picture import Change, Verdict
from harness.checks.placement import check_presentation, ignores_screen
from harness.checks.resizing import check_resize
from harness.checks.taps.check import Taps, probe
from harness.results.findings import RUN, Finding
from harness.results.records import ProbeResult
from harness.runner import Game, Runner, Stopped


@dataclass
class Exam:
    frame: Frame | None = None
    findings: list[Finding] = field(default_factory=list)
    not_checked: dict[str, str] = field(default_factory=dict)
    probes: list[ProbeResult] = field(default_factory=list)
    change: Change | None = None
    forgiven: int = 0
    placed: str = ""

    @property
    def broke(self) -> bool:
        """Whether the game crashed, hung or was unstable, so that its picture is not to be kept."""
        return any(finding.code in RUN for finding in self.findings)

    def note(self, verdict: Verdict) -> None:
        if verdict.finding:
            self.findings.append(verdict.finding)
        self.change = self.change or verdict.change
        self.forgiven += verdict.forgiven
        self.placed = self.placed or verdict.placed

    @contextmanager
    def surviving(self, *checks: str, doing: str = "") -> Iterator[None]:
        """A crash or a hang costs `checks`, and fails the cell, but the other checks still run."""
        try:
            yield
        except Stopped as stop:
            message = f"{doing}{stop.message}"
            if stop.code == "timed-out":
                message += "\nIf the game is only slow, raise its `timeout`."
            self.findings.append(
                Finding(stop.code, "error", message, kind=message, output=stop.output)
            )
            self.not_checked |= dict.fromkeys(checks, f"the game {stop.code.replace('-', ' ')}")

    def without_baseline(self, frame: Frame, runner: Runner, references: References) -> None:
        """Presentation, taps and layout."""
        game = frame.game
        scene, view = game.scene, game.view
        design, pointer = view.screen.viewport.design, view.device.pointer
        taps = Taps([], [], {})
        with self.surviving("misplaced"):
            findings, not_checked, self.placed = check_presentation(
                frame, self.placed, lambda: references.pixels(design, pointer)
            )
            self._add(findings, not_checked)
        self.findings += ignores_screen(view)
        with self.surviving("probes", doing="on a tap: "):
            taps = probe(game, references)
            self._add(taps.findings, taps.not_checked)
            self.probes = taps.probes
        if scene.resizes:
            with self.surviving("resize-stale", doing="on a fresh start at the last size: "):
                self.note(check_resize(frame, taps, runner, lambda twin: probe(twin, references)))
        self._add(*check_rules(game))

    def _add(self, findings: list[Finding], not_checked: dict[str, str]) -> None:
        self.findings += findings
        self.not_checked |= not_checked


def check_rules(game: Game) -> tuple[list[Finding], dict[str, str]]:
    """What the layout rules make of the game's current frame."""
    scene, view = game.scene, game.view
    layout = view.device, view.screen, scene.policy, view.targets, view.texts, scene.settings
    return check_layout(*layout)
