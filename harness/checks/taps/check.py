"""The check of a cell's taps."""

from harness.checks.cell_run import CellRun
from harness.checks.verdict import Verdict
from harness.runner import Game, SceneRuns


def check_taps(run: CellRun) -> Verdict:
    """Tap in and around a cell's targets, and report those that answer wrongly or differently.

    A Program is then given the other gestures that players make.
    """
    if why_not := _why_no_probes(run.game) if run.options.probes else "left out":
        verdict = Verdict([], {"probes": why_not})
        # Another scene's buttons may answer on a screen that has none of its own.
        if run.context.shared.destinations.with_targets(run.cell.scene):
            from harness.checks.taps.gestures.check import check_gestures

            verdict.add(check_gestures(run, None))
        return verdict
    from harness.checks.taps.gestures.check import check_gestures
    from harness.checks.taps.probing import probe_targets
    from harness.checks.taps.program.judge import ProgramJudge
    from harness.checks.taps.program.outcomes import check_outcomes

    verdict, judge = probe_targets(run.game, run.context.runs, run.so_far.has("misplaced"))
    if isinstance(judge, ProgramJudge):
        warnings = (one for one in verdict.findings if one.severity == "warning")
        doubted = {name for one in warnings for name in one.targets}
        verdict.add(check_gestures(run, judge))
        verdict.add(check_outcomes(run, judge, doubted))
    return verdict


def check_new_buttons(run: CellRun) -> Verdict:
    """Report the buttons that have come, gone or died since the cell was recorded."""
    finds_targets = run.cell.scene.finds_targets
    if not run.options.probes or (not finds_targets and _why_no_probes(run.game)):
        return Verdict()
    from harness.checks.taps.new_buttons import compare_buttons, tap_unlisted_buttons

    return compare_buttons(run) if finds_targets else tap_unlisted_buttons(run)


def probe(game: Game, runs: SceneRuns) -> Verdict:
    """The findings of the probes alone, for any running game."""
    if why_not := _why_no_probes(game):
        return Verdict([], {"probes": why_not})
    from harness.checks.taps.probing import probe_targets

    return probe_targets(game, runs, misplaced=False)[0]


def _why_no_probes(game: Game) -> str:
    if not game.scene.takes_taps:
        return "the scene has no handle method"
    if not game.view.targets:
        return "the scene has no targets"
    return "the device has no pointer" if game.view.device.pointer == "none" else ""
