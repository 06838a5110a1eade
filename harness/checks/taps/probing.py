"""One screen's probes from start to end: choose a judge, send them, and explain what failed."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from harness.checks.design_size import References
from harness.checks.taps.bare_text import Room, answering_areas, measure_room
from harness.checks.taps.explain import Explainer
from harness.checks.taps.judge import Judge
from harness.checks.taps.lone_window import SawScreen, WindowTaps, sight_of
from harness.checks.taps.mapping_mistakes import Pattern, patterns
from harness.checks.taps.moved_buttons import moved_buttons
from harness.checks.taps.plan import Plan, plan_probes
from harness.checks.taps.program_setup import Knowledge, judge_by, learn
from harness.checks.taps.scene_judge import SceneJudge
from harness.checks.taps.verdicts import ProbeVerdict, send_probes
from harness.checks.verdict import Verdict
from harness.protocol.inputs import Pixel
from harness.results.cell import ProbeResult
from harness.results.findings import Finding
from harness.runner import Game, Stopped
from harness.viewport import Viewport, has_bars


class _Probing(NamedTuple):
    """All that is needed to probe one cell."""

    judge: Judge
    plan: Plan
    rooms: dict[str, Room]
    usual: Sequence[Pattern] = ()
    known: Knowledge | None = None
    """None for a Scene."""
    no_reference: str = ""
    """Why a Program had to be studied on this very screen."""
    on_device: Callable[[Pixel], Pixel] = lambda at: at


def probe_targets(game: Game, references: References, misplaced: bool) -> Verdict:
    """The verdict on the taps of a game that has targets and a pointer."""
    if game.names_taps:
        plan = _plan(game)
        judge = SceneJudge(game.attempt, plan)
        probing = _Probing(judge, plan, measure_room(judge, plan), _usual(game))
        return _verdict(game, probing, references, misplaced)
    if (sight := sight_of(game.view)) and references.shared.get(sight, True):
        with suppress(SawScreen):
            return _verdict(game, _in_window(game, references), references, misplaced)
        references.shared[sight] = None
    return _verdict(game, _on_device(game, references), references, misplaced)


def _in_window(game: Game, references: References) -> _Probing:
    """The first cell with this sight is studied. The others share its judge, and so its answers."""
    if (sight := sight_of(game.view)) not in references.shared:
        taps = WindowTaps(game)
        references.shared[sight] = taps, *learn(game, taps.attempt, taps.plan)
    taps, known, judge = references.shared[sight]
    taps.game = game
    return _Probing(judge, taps.plan_here(), known.rooms, (), known, on_device=taps.on_device)


def _on_device(game: Game, references: References) -> _Probing:
    plan, usual = _plan(game), _usual(game)
    reason = "the screen policy has no design size to compare outcomes with"
    if game.scene.policy != "screen":
        try:
            known = references.measure(_knowledge, like=game.view)
            return _Probing(judge_by(known, game, plan), plan, known.rooms, usual, known)
        except Stopped as stop:
            reason = f"at design size: {stop.message}"
    known, judge = learn(game, game.attempt, plan)
    return _Probing(judge, plan, known.rooms, usual, known, reason)


def _knowledge(game: Game) -> Knowledge:
    return learn(game, game.attempt, _plan(game))[0]


def _plan(game: Game) -> Plan:
    return plan_probes(game.view.targets, game.view.screen.viewport, has_bars(game.scene.policy))


def _usual(game: Game) -> list[Pattern]:
    scene, screen, earlier = game.scene, game.view.screen, None
    if scene.resizes:
        size = scene.settings.start_size or game.device.size
        earlier = Viewport.of(scene.design, size, scene.policy, screen.scale)
    return patterns(screen.viewport, screen.scale, earlier)


def _verdict(game: Game, probing: _Probing, references: References, misplaced: bool) -> Verdict:
    verdicts = send_probes(probing.judge, probing.plan)
    probes = [
        ProbeResult(probing.on_device(probe.at), expected, answered, ok=not code)
        for probe, answered, code in verdicts
        for expected in [probe.target.name if probe.target and probe.target.enabled else None]
    ]
    view = game.view
    return Verdict(
        _findings(game, probing, verdicts, references, misplaced),
        _not_checked(probing),
        probes,
        outcomes={
            name: outcome
            for name, outcome in (probing.known.study.outcomes if probing.known else {}).items()
            if name in probing.plan.stations
        },
        answering=answering_areas(view.targets, probing.rooms, view.screen.viewport),
    )


def _findings(
    game: Game,
    probing: _Probing,
    verdicts: list[ProbeVerdict],
    references: References,
    misplaced: bool,
) -> list[Finding]:
    judge, plan = probing.judge, probing.plan
    failing = {v.name for v in verdicts if v.code and v.code != "tap-doubled"}
    moved = []
    if not misplaced and any(t.origin == "numbers" and t.name in failing for t in plan.targets):
        moved = list(moved_buttons(judge, plan, failing, game.drawn(), game.view.screen.viewport))
    stale = {name for finding in moved for name in finding.targets}
    rest = [verdict for verdict in verdicts if verdict.name not in stale]
    seen = references.shared.setdefault("hit boxes", {})
    outcomes = probing.known.study.outcomes if probing.known else {}
    touch = game.view.device.pointer == "touch"
    explainer = Explainer(judge, plan.viewport, probing.usual, rest, seen, outcomes, touch)
    apart = {allow.target for allow in game.scene.settings.allow if allow.target}
    return [*moved, *explainer.findings(apart)]


def _not_checked(probing: _Probing) -> dict[str, str]:
    plan, reasons = probing.plan, {}
    if unreached := {t.name for t in plan.targets if t.enabled} - plan.stations.keys():
        reasons["probes"] = f"no tap can reach {', '.join(sorted(unreached))} alone"
    if probing.no_reference:
        reasons["tap-wrong"] = probing.no_reference
    elif probing.known and probing.known.study.alike:
        one, other, *_ = probing.known.study.alike[0]
        reasons["tap-wrong"] = f'"{one}" does much the same as "{other}"'
    return reasons
