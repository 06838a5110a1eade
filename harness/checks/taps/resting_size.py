"""A button that is drawn larger while it is selected, or that pulses, answers at its usual size."""

from collections.abc import Iterator

from harness import screen_items
from harness.checks.taps.judge import Judge
from harness.checks.taps.plan import INSIDE, ROUNDING, Plan
from harness.checks.taps.verdicts import ProbeVerdict
from harness.engine import gestures
from harness.engine.gestures import pixel
from harness.protocol.drawn import Drawn
from harness.protocol.experiments import Experiment
from harness.runner import Game
from harness.screen_items.rects import area
from harness.targets import PlacedTarget
from harness.viewport import Rect

_PULSE_FRAMES = 60
"""How long to look. One of the samples meanwhile is near the least of any usual pulse."""


def forgive_swollen(
    game: Game, judge: Judge, plan: Plan, verdicts: list[ProbeVerdict]
) -> list[ProbeVerdict]:
    """`verdicts`, less the missed corners of labels that answer all over their smallest drawing."""
    missed = {v.name: v.probe.target for v in verdicts if v.code == "tap-missed"}
    dead = {v.name for v in verdicts if v.code and v.probe.where == "centre"}
    doubtful = [t for t in missed.values() if t and t.label and t.name not in dead]
    later = list(_later(game, doubtful)) if doubtful else []
    sizes = {placed.name: _smallest(game, placed, later) for placed in doubtful}
    sound = {t.name for t in doubtful if _answers_in(judge, plan, t, sizes[t.name])}
    return [
        v._replace(code="") if v.name in sound and v.code == "tap-missed" else v for v in verdicts
    ]


def _later(game: Game, doubtful: list[PlacedTarget]) -> Iterator[Drawn]:
    """The screen with the pointer on another target, which moves a selection, and then on none."""
    names = {placed.name for placed in doubtful}
    others = [pixel(placed.center) for placed in game.view.targets if placed.name not in names]
    hover = gestures.only("hover", gestures.tap([*others, (0, 0)][0], touch=False))
    trace = game.attempt(Experiment((hover,), park=(0, 0), follow=_PULSE_FRAMES))
    return (sample.drawn for sample in trace.samples if sample.drawn)


def _smallest(game: Game, placed: PlacedTarget, later: list[Drawn]) -> Rect:
    to_design = game.view.screen.viewport.rect_to_design
    boxes = [placed.target.rect]
    for drawn in later:
        for label in screen_items.find_all(drawn, placed.label):
            box = to_design(screen_items.button_of(drawn, label).bounds)
            if boxes[0].contains(box.center):
                boxes.append(box)
    return min(boxes, key=area)


def _answers_in(judge: Judge, plan: Plan, placed: PlacedTarget, smallest: Rect) -> bool:
    if area(smallest) >= area(placed.target.rect):
        return False
    box, inset = (
        plan.viewport.rect_to_device(smallest),
        INSIDE * max(plan.viewport.scale) + ROUNDING,
    )
    corners = [
        pixel((box.left + inset, box.top + inset)),
        pixel((box.right - inset, box.bottom - inset)),
    ]
    return all(judge.answer(at, placed.name) == (placed.name,) for at in corners)
