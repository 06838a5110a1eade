"""Did the steps lead anywhere? A tap that misses would have the wrong screen recorded."""

from collections.abc import Hashable
from contextlib import suppress
from functools import cache, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from harness.checks.cell_run import CellRun
from harness.checks.verdict import Verdict
from harness.devices import Device
from harness.protocol.drawn import Drawn
from harness.protocol.messages import TakenStep
from harness.results.findings import Finding
from harness.runner import Game, SceneRuns, Stopped
from harness.screen_items import texts
from harness.screen_items.difference import without_numbers

if TYPE_CHECKING:
    from harness.engine.tapper import Tapper

_FIX = (
    "So this may not be the screen that was meant. If the game is slow to react, add a wait; if "
    "the step is meant to do nothing, allow step-failed."
)


def check_steps(run: CellRun) -> Verdict:
    """Find a step that has no effect, and without which the scene ends just the same.

    That is done when the screen is in doubt: its picture is new or changed, a target is missing,
    or such a step is a known finding. Taps on a named target are tried, and the last step with
    input. Any other may be a precaution, such as a key that skips a splash screen.
    """
    taken, sound = run.game.view.taken, run.context.shared.sound_steps
    scene, runs = run.cell.scene, run.context.runs
    idle = runs.kept(_IdleSteps)
    lacks_target = run.so_far.has("target-missing") and not run.broke
    is_known = (run.context.former_id or scene.id, run.cell.key) in run.context.shared.astray
    if not (run.offers_picture or lacks_target or is_known):
        return Verdict()
    for step in taken:
        key = scene.game, scene.route[: step.number + 1], _as_received(runs, run.game, step)
        if (step.target or step is taken[-1]) and key not in sound:
            if key in idle or _does_nothing(run, step):
                idle.add(key)
                return Verdict([_idle(step)], replaces=("target-missing",))
            sound.add(key)
    return Verdict()


class _IdleSteps(set[Hashable]):
    """A scene's steps that do nothing and change nothing in it, by what the game received."""


class _StepsThatAct(dict[Hashable, bool]):
    """Whether each step of a scene that gave up does anything, by what the game received."""


def dead_tap_before(stop: Stopped, runs: SceneRuns, device: Device) -> Finding | None:
    """For a step that gave up: the finding for an earlier tap on a target that did nothing.

    That tap is the fault, as the step was then taken on the wrong screen.
    """
    taken = (note for note in stop.notes if isinstance(note, TakenStep))
    with suppress(Stopped):
        return next(
            (_idle(one) for one in taken if one.target and _is_idle(runs, device, one)), None
        )
    return None


def _is_idle(runs: SceneRuns, device: Device, step: TakenStep) -> bool:
    from harness.engine.screen import tapper_for

    before, known = runs.before_step(device, step.number), runs.kept(_StepsThatAct)
    if (key := (step.number, _as_received(runs, before, step))) not in known:
        known[key] = _acts(tapper_for(before, runs.shortcuts), step)
    return not known[key]


def _acts(tapper: "Tapper", step: TakenStep) -> bool:
    """Whether `step` does more than a tap on an empty place.

    Such a tap may clear a choice. A step that makes another has the same kind of effect, so the
    edits themselves are compared if they are the same for every empty place.
    """
    if tapper.does_anything(step.gesture, on_target=bool(step.target)):
        return True
    own = tapper.whole_effect(step.gesture)
    if not (own and own.steady):
        return False
    usual = {one.steady if one else frozenset() for one in tapper.on_empty_places()}
    return len(usual) == 1 and not own.steady <= usual.pop()


def _tapper_before(runs: SceneRuns, device: Device, step: TakenStep) -> "Tapper":
    from harness.engine.screen import tapper_for

    return tapper_for(runs.before_step(device, step.number), runs.shortcuts)


def _as_received(runs: SceneRuns, game: Game, step: TakenStep) -> Hashable:
    """A key that is equal for two cells in which `step` gives the game just the same input."""
    view = game.view
    if runs.shortcuts and view.fixed_size and view.lone_window and view.policy == "fit":
        return view.fixed_size, view.lone_window.sees_gamepad, view.device.pointer
    return game.device, step


def _does_nothing(run: CellRun, step: TakenStep) -> bool:
    runs, device = run.context.runs, run.cell.device
    tapper = cache(partial(_tapper_before, runs, device, step))

    def ends_alike() -> bool:
        """What a step did may show only later, as a choice of difficulty does."""
        control = runs.without_step(device, step.number)
        if control.view.digest == run.game.view.digest:
            return True
        has_same_words = texts(control.drawn_text()) == texts(run.game.drawn_text())
        return has_same_words and bool(tapper().usual)  # Any tap may leave a mark.

    def works_for_a_mouse() -> bool:
        """A finger's tap may only click or light its button, where a mouse's leads on."""
        if device.pointer != "touch" or not step.target:
            return False
        mouse = replace(device, pointer="mouse")
        clicked = _words(runs.again(mouse).drawn_text())
        return clicked != _words(runs.without_step(mouse, step.number).drawn_text())

    try:
        if step is run.game.view.taken[-1]:  # So little is left to play that this is the quicker.
            return ends_alike() and (not _acts(tapper(), step) or works_for_a_mouse())
        return not _acts(tapper(), step) and ends_alike()
    except Stopped:  # It led to a crash, or a later step is lost without it.
        return False


def _words(drawn: Drawn) -> set[str]:
    return set(map(without_numbers, texts(drawn)))


def _idle(step: TakenStep) -> Finding:
    what = f'the tap on "{step.target}"' if step.target else "the last input"
    says = f"{what}, step {step.number + 1}, did nothing"
    targets = (step.target,) if step.target else ()
    return Finding(
        "step-failed", "error", f"{says}.", targets, kind=says, fix=_FIX, step=step.number
    )
