"""Probing a running game, with the judge that suits its kind."""

from __future__ import annotations

from typing import TYPE_CHECKING

from harness.checks.cell_run import CellRun
from harness.checks.design_size import References
from harness.checks.taps.judge import Judge
from harness.checks.taps.mapping_mistakes import patterns
from harness.checks.taps.plan import Plan, plan_probes
from harness.checks.taps.scene_judge import SceneJudge
from harness.checks.taps.verdicts import send_probes
from harness.checks.verdict import Verdict
from harness.runner import Game, Stopped
from harness.viewport import Policy, Viewport, has_bars

if TYPE_CHECKING:
    from harness.checks.taps.tap_runs import Signatures


def check_taps(run: CellRun) -> Verdict:
    """Tap in and around each of a cell's targets, and report those that answer wrongly."""
    return probe(run.game, run.context.references)


def probe(game: Game, references: References) -> Verdict:
    """The same, for any running game."""
    scene, view = game.scene, game.view
    if reason := _why_not(game):
        return Verdict([], {"probes": reason})
    plan = _plan(game)
    not_checked = {}
    if unreached := {t.name for t in view.targets} - {p.target.name for p in plan.hits if p.target}:
        not_checked["probes"] = f"no tap can reach {', '.join(sorted(unreached))} alone"
    judge: Judge
    if not game.names_taps:
        from harness.checks.taps.program_judge import ProgramJudge

        signatures, reason = _signatures(game, references)
        not_checked |= {"tap-wrong": reason} if reason else {}
        touch = view.device.pointer == "touch"
        judge = ProgramJudge(
            game.attempt, plan, signatures, rigid=_rigid(scene.policy), touch=touch
        )
        not_checked = judge.not_checked | not_checked
    else:
        judge = SceneJudge(game.attempt, plan)
    earlier = None
    if scene.resizes:
        size = scene.settings.start_size or game.device.size
        earlier = Viewport.of(scene.design, size, scene.policy, view.screen.scale)
    usual = patterns(plan.viewport, view.screen.scale, earlier)
    apart = {allow.target for allow in scene.settings.allow if allow.target}
    findings, probes = send_probes(judge, plan, usual, apart)
    return Verdict(findings, not_checked, probes)


def _why_not(game: Game) -> str:
    if not game.scene.takes_taps:
        return "the scene has no handle method"
    if not game.view.targets:
        return "the scene has no targets"
    return "the device has no pointer" if game.view.device.pointer == "none" else ""


def _plan(game: Game) -> Plan:
    return plan_probes(game.view.targets, game.view.screen.viewport, has_bars(game.scene.policy))


def _rigid(policy: Policy) -> bool:
    return has_bars(policy) or policy == "stretch"


def _signatures(game: Game, references: References) -> tuple[Signatures, str]:
    """What each target does; and why, if that had to be learnt on this very screen."""
    reason = "the screen policy has no design size to compare outcomes with"
    if game.scene.policy != "screen":
        try:
            return references.measure(_learn, like=game.view), ""
        except Stopped as stop:
            reason = f"at design size: {stop.message}"
    return _learn(game), reason


def _learn(game: Game) -> Signatures:
    from harness.checks.taps.tap_runs import Signatures

    margins = not _rigid(game.scene.policy)
    return Signatures.learn(game.attempt, _plan(game), margins, game.scene.settings.masks)
