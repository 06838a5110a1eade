"""Choosing the judge of one cell's taps, and the screen on which a Program is studied."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from harness.checks.design_size import References
from harness.checks.taps.bare_text import Room, measure_room
from harness.checks.taps.explain.mapping_mistakes import Pattern, patterns
from harness.checks.taps.judge import Attempt, Judge
from harness.checks.taps.lone_window import WindowTaps, window_key
from harness.checks.taps.memory import TapMemory, WindowStudy
from harness.checks.taps.plan import Plan, plan_probes
from harness.checks.taps.program.setup import Knowledge, judge_by, learn
from harness.checks.taps.scene_judge import SceneJudge
from harness.checks.taps.verdicts import send_probes
from harness.protocol.inputs import Pixel
from harness.protocol.trials import Trial, TrialResult
from harness.results.outcomes import Outcome
from harness.runner import Game, Stopped
from harness.targets import PlacedTarget
from harness.viewport import Viewport, has_bars


class Probing(NamedTuple):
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
    """From the plan's pixels to the device's."""

    @property
    def outcomes(self) -> Mapping[str, Outcome]:
        return self.known.study.outcomes if self.known else {}

    def passes(self) -> bool:
        """Whether every probe does. The judge keeps their answers."""
        return not any(verdict.code for verdict in send_probes(self.judge, self.plan))


def on_device(game: Game, targets: Sequence[PlacedTarget], references: References) -> Probing:
    """A Scene judges its own taps. A Program's are held to a study of it at design size."""
    plan, usual = _plan(game, targets), _usual(game)
    attempt = _naming(game.attempt, plan)
    if game.names_taps:
        own = SceneJudge(attempt, plan)
        return Probing(own, plan, measure_room(own, plan), usual)
    reason = "the screen policy has no design size to compare outcomes with"
    if game.scene.policy != "screen":
        try:
            known = references.measure(_knowledge, like=game.view)
        except Stopped as stop:
            reason = f"at design size: {stop.message}"
        else:
            reason = "none of the targets is on the screen at design size"
            if known.study.places or not plan.stations:
                _lend_study(known, game, references)
                by_study = judge_by(known, game, attempt, plan)
                return Probing(by_study, plan, known.rooms, usual, known)
    known, judge = learn(game, attempt, plan)
    return Probing(judge, plan, known.rooms, usual, known, reason)


def by_lone_window(game: Game, targets: Sequence[PlacedTarget], references: References) -> Probing:
    """The first cell with this window is studied. The others share its judge, and its answers."""
    windows, key = references.kept(TapMemory).windows, window_key(game.view)
    if (study := windows.get(key)) is None:
        taps = WindowTaps(game, targets)
        attempt = _naming(taps.attempt, taps.plan)
        known = _borrowed_study(game, references)
        judge = known and judge_by(known, game, attempt, taps.plan)
        if not (known and judge and Probing(judge, taps.plan, {}).passes()):
            known, judge = learn(game, attempt, taps.plan)
            _lend_study(known, game, references)
        study = windows[key] = WindowStudy(taps, known, judge)
    taps, known, judge = study
    taps.game = game
    return Probing(judge, taps.plan_here(), known.rooms, (), known, on_device=taps.on_device)


def by_other_pointer(
    game: Game, targets: Sequence[PlacedTarget], references: References
) -> Probing | None:
    """What a finger's study gives for other controls. It stands only if every probe then passes."""
    if (known := _borrowed_study(game, references)) is None:
        return None
    plan = _plan(game, targets)
    return Probing(
        judge_by(known, game, _naming(game.attempt, plan), plan), plan, known.rooms, (), known
    )


def _lend_study(known: Knowledge, game: Game, references: References) -> None:
    """Note who has been studied. A touch study is lent if each tap is checked by exact means."""
    device, quick = game.view.device, known.shortcuts
    design = game.view.screen.viewport.design
    memory = references.kept(TapMemory)
    memory.studied.add((design, device.pointer, device.has_gamepad))
    exact = quick.mutes_under and quick.endings.keys() == known.study.places.keys()
    if exact and device.pointer == "touch":
        memory.lent.setdefault(design, known)


def _borrowed_study(game: Game, references: References) -> Knowledge | None:
    device, design = game.view.device, game.view.screen.viewport.design
    memory = references.kept(TapMemory)
    studied = (design, device.pointer, device.has_gamepad) in memory.studied
    return None if studied else memory.lent.get(design)


def _knowledge(game: Game) -> Knowledge:
    plan = _plan(game, game.view.targets)
    return learn(game, _naming(game.attempt, plan), plan)[0]


def _plan(game: Game, targets: Sequence[PlacedTarget]) -> Plan:
    return plan_probes(targets, game.view.screen.viewport, has_bars(game.scene.policy))


def _usual(game: Game) -> list[Pattern]:
    scene, screen, earlier = game.scene, game.view.screen, None
    if scene.resizes:
        size = scene.settings.start_size or game.device.size
        earlier = Viewport.of(scene.design, size, scene.policy, screen.scale)
    return patterns(screen.viewport, screen.scale, earlier)


def _naming(attempt: Attempt, plan: Plan) -> Attempt:
    """`attempt`, with a crash or a hang laid on the target that was tapped."""

    def named(trial: Trial) -> TrialResult:
        try:
            return attempt(trial)
        except Stopped as stop:
            names = {t.name for t in plan.targets for at in trial.points if t.contains(at)}
            if len(names) != 1 or trial.parts == "nothing":
                raise
            when = f'(the tap was on "{names.pop()}")'
            raise Stopped(stop.code, stop.cause, stop.output, stop.notes, when) from None

    return named
