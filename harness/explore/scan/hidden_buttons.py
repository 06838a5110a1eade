"""The one check that must wait for the whole crawl: that no other screen's buttons answer."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from harness.checks.cell import CellChecker
from harness.checks.options import Options
from harness.declare.scene_spec import Cell, SceneSpec
from harness.devices import Device
from harness.engine.found_buttons import KnownButtons
from harness.explore.runner_pool import RunnerPool
from harness.results.cell import CellResult
from harness.results.findings import BUTTON_HIDDEN, Finding, any_fails
from harness.runner import OutOfTime, Runner

_OPTIONS = Options(only=("taps",), probes=False)


def with_hidden_buttons(
    pool: RunnerPool,
    scenes: Sequence[SceneSpec],
    buttons: Mapping[str, KnownButtons],
    devices: Sequence[Device],
    results: Sequence[CellResult],
) -> list[CellResult]:
    """The `results` of some of the `scenes`, with a finding for each button that answers unseen.

    One cell is launched for all that have its controls and its design, as they share the trial.
    `buttons` are those that have been found, by scene.
    """
    cells = (Cell(s, held) for s in scenes for device in devices for held in s.held(device))
    by_id, alike = {cell.id: cell for cell in cells}, defaultdict[Hashable, list[Cell]](list)
    for result in results:
        if result.layout and (cell := by_id.get(result.id)):
            controls = cell.device.pointer, cell.device.has_gamepad
            alike[result.scene, result.layout.design, controls].append(cell)
    found: dict[str, list[Finding]] = {}

    def check(runner: Runner, groups: Sequence[list[Cell]]) -> None:
        checker = CellChecker(runner, None, _OPTIONS, scenes)
        checker.shared.buttons |= buttons
        with suppress(OutOfTime):
            for group in groups:
                findings = checker.check(group[0]).findings
                own = [one for one in findings if one.code == BUTTON_HIDDEN or one.on_tap]
                found.update(dict.fromkeys((cell.id for cell in group), own))

    groups = list(alike.values()) if scenes[1:] else []
    list(pool.map(check, [groups[start :: pool.size] for start in range(pool.size)]))
    due = {cell.id for group in groups for cell in group}
    return [_with_findings(one, found.get(one.id)) if one.id in due else one for one in results]


def _with_findings(result: CellResult, more: list[Finding] | None) -> CellResult:
    if more is None:
        why_not = result.why_not | {BUTTON_HIDDEN: "the scan did not get to it"}
        return replace(result, not_checked=[*why_not], why_not=why_not)
    crashes = [one.crash for one in result.findings if one.crash]
    new = [one for one in more if one.crash not in crashes]
    status = "failed" if any_fails(new, strict=False) else result.status
    return replace(result, findings=[*result.findings, *new], status=status)
