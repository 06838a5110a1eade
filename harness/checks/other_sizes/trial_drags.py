"""Drag each thing on a screen, to find those that drift from the pointer on this device.

The drags are made once for a scene, at design size. A device repeats only those that were followed.
"""

from collections.abc import Collection, Iterator

from harness.checks.cell_run import CellRun
from harness.checks.other_sizes.compare import flaws_of_this_size
from harness.checks.other_sizes.dragged_things import dragged_things, followed_drags
from harness.checks.other_sizes.references import other_sights
from harness.checks.sight import Sight, sight_of
from harness.engine.gestures import pixel
from harness.in_game.steps.gestures import slide
from harness.protocol.drawn import Drawn
from harness.protocol.experiments import Experiment
from harness.protocol.inputs import Pixel, TimedInput, timed_press
from harness.protocol.messages import SeenDrag
from harness.results.findings import Finding
from harness.runner import Game, Stopped
from harness.screen_items import candidates
from harness.screen_items.labels import whole

_MOST_TRIED = 8
"""Things on one screen. A game moves all of its cards or sliders with the same code."""
_TAKING_HOLD, _WHOLE_DRAG = 0.04, 0.12
"""In shares of the stage's shorter side: far enough to start a drag, and too short to end one."""
_SLIDE_FRAMES = 4


def drifting_things(run: CellRun) -> list[Finding]:
    """A finding for what follows a drag at design size, and drifts on this cell's device."""
    scene, view = run.cell.scene, run.game.view
    if view.device.pointer == "none":
        return []
    sights = other_sights(run.context.runs, scene, view, _with_drags)
    if not ((first := next(sights, None)) and (followed := set(followed_drags(first)))):
        return []
    elsewhere = [first, *sights]
    flaws = flaws_of_this_size(_with_drags(run.game, followed), elsewhere, [dragged_things])
    return [flaw.finding for flaw in flaws]


def _with_drags(game: Game, only: Collection[str] | None = None) -> Sight:
    """What `game` shows, with a drag from each of its grips, or from `only` those so named."""
    sight = sight_of(game)
    grips = ((name, at) for name, at in _grips(sight.drawn) if only is None or name in only)
    drags = {name: drag for name, at in grips if (drag := _dragged(game, sight.drawn, at))}
    return sight._replace(view=sight.view._replace(drags=drags))


def _grips(drawn: Drawn) -> Iterator[tuple[str, Pixel]]:
    """Places to drag from, each with a name that is the same on any device.

    They are the likeliest widgets, and the middle of the stage, where a map may be.
    """
    yield "the middle", pixel(drawn.stage.center)
    faced = [button for button in candidates(drawn) if button.face]
    for number, button in enumerate(faced[:_MOST_TRIED]):
        yield button.label.name if button.label else f"widget {number}", pixel(button.bounds.center)


def _dragged(game: Game, drawn: Drawn, grip: Pixel) -> SeenDrag | None:
    """Press at `grip`, slide towards the middle in two legs, and hold still.

    What moves while the pointer is still is left out. None if the game quits or crashes, which is
    for the taps to report.
    """

    def towards_middle(share: float) -> Pixel:
        reach = round(share * min(drawn.stage.size))
        (x, y), (middle_x, middle_y) = grip, drawn.stage.center
        return x + (reach if x <= middle_x else -reach), y + (reach if y <= middle_y else -reach)

    start, end = towards_middle(_TAKING_HOLD), towards_middle(_WHOLE_DRAG)
    press = timed_press(grip, touch=game.view.device.pointer == "touch")
    legs = (
        (*press, *slide({0: (grip, start)}, _SLIDE_FRAMES)),
        tuple(slide({0: (start, end)}, _SLIDE_FRAMES)),
        (TimedInput(None),),
    )
    try:
        trace = game.attempt(Experiment(legs, follow=1, paints="nothing"))
    except Stopped:
        return None
    settled = [sample.drawn for sample in trace.samples if sample.frame and sample.drawn]
    if len(settled) < len(legs):
        return None
    before, after, later = settled
    places = {whole(item) for item in later.items}
    stayed = tuple(item for item in after.items if whole(item) in places)
    return SeenDrag(start, end, before, after._replace(items=stayed))
