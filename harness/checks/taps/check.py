"""Probing a running game, with the judge that suits its kind."""

from collections.abc import Mapping

from harness.checks.cell_run import CellRun
from harness.checks.design_size import References
from harness.checks.verdict import Verdict
from harness.results.findings import TAP_CHANGED, TAPS
from harness.results.outcomes import Outcome
from harness.runner import Game

_NOT_RECORDED = "no outcomes are recorded yet: `harness update` records them"


def check_taps(run: CellRun) -> Verdict:
    """Tap in and around a cell's targets, and report those that answer wrongly or differently."""
    misplaced = run.so_far.has("misplaced")
    verdict, baselines = probe(run.game, run.context.references, misplaced), run.context.baselines
    if not (baselines and baselines.recording(run.cell.key) and run.game.scene.is_program):
        return verdict
    recorded = baselines.outcomes(run.cell.key) or {}
    failing = {name for f in verdict.findings if f.code in TAPS for name in f.targets}
    if verdict.outcomes.keys() - recorded.keys() and not run.options.recording:
        verdict.not_checked[TAP_CHANGED] = _NOT_RECORDED
    working = {name: now for name, now in verdict.outcomes.items() if name not in failing}
    verdict.add(_against(recorded, working, run.game))
    # What a broken target did is kept for when it is mended.
    verdict.outcomes |= {name: was for name, was in recorded.items() if name in failing}
    return verdict


def _against(recorded: Mapping[str, Outcome], now: Mapping[str, Outcome], game: Game) -> Verdict:
    if all(recorded.get(name, outcome) == outcome for name, outcome in now.items()):
        return Verdict()
    from harness.checks.taps.program.destinations import destination_of
    from harness.checks.taps.program.outcomes import changed_outcomes
    from harness.protocol.trials import Glimpse

    return Verdict(changed_outcomes(recorded, now, destination_of(Glimpse(game.drawn()))))


def probe(game: Game, references: References, misplaced: bool = False) -> Verdict:
    """Probe any running game. `misplaced` says that its picture is not where it should be."""
    if not game.scene.takes_taps:
        return Verdict([], {"probes": "the scene has no handle method"})
    if not game.view.targets:
        return Verdict([], {"probes": "the scene has no targets"})
    if game.view.device.pointer == "none":
        return Verdict([], {"probes": "the device has no pointer"})
    from harness.checks.taps.probing import probe_targets

    return probe_targets(game, references, misplaced)
