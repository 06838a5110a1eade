"""Can the player bring a cut text into view? Then it is in a list or a world that scrolls."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from harness.checks.text.suspect import INWARDS, Side
from harness.declare.steps import Step, drag, key, scroll
from harness.engine import gestures
from harness.protocol.drawn import Drawn
from harness.protocol.experiments import Experiment
from harness.runner import Game, SceneRuns, Stopped
from harness.screen_items.labels import whole
from harness.viewport import Rect, Viewport

_ARROWS: dict[Side, str] = {"left": "left", "top": "up", "right": "right", "bottom": "down"}
_LETTERS: dict[Side, str] = {"left": "a", "top": "w", "right": "d", "bottom": "s"}
_PRESS, _WALK = 8, 45
"""In frames: a press that cannot scroll a text right past, and a walk that sets a camera going."""
_MOST_ROWS, _MOST_TAPPED = 16, 12
"""How many presses of an arrow are tried, and how many targets."""
_SLIDE_IN = 31
"""In frames: how long a panel is given to open or close."""
_GRIP, _PULL = 0.1, 0.3
"""As shares of the stage: how far in from the text a drag starts, and where it ends."""


def scrolled(
    runs: SceneRuns, game: Game, text: Rect, side: Side, after: Sequence[Step] = ()
) -> Iterator[Drawn]:
    """What is drawn after each way of scrolling towards `side`, in a second launch.

    `text` is in device pixels, and shows `after` any more steps. A way that ends the game is
    passed over. Last comes a tap on each target, which may turn a page or close a panel.
    """
    window, unmoved = game.view.lone_window, runs.kept(_Unmoved)
    place = tuple(map(round, game.view.screen.viewport.to_design(text.center)))
    key = window, game.view.device.pointer, place, side, tuple(after)
    if key in unmoved:
        return
    were, has_moved = _places(game.drawn()), False
    names = {name for name, *_ in were}
    for drawn in chain(_after_ways(runs, game, text, side, after), _after_taps(game)):
        has_moved |= any(name in names for name, *_ in _places(drawn) - were)
        yield drawn
    if window and runs.shortcuts and not has_moved:
        unmoved.add(key)


def _places(drawn: Drawn) -> set[tuple[str, Rect, bool]]:
    """The words and the place of each text, and whether any of it shows."""
    texts = (item for item in (*drawn.items, *drawn.lost) if item.kind == "text")
    return {(item.name, whole(item), bool(item.parts)) for item in texts}


class _Unmoved(set[Hashable]):
    """The trials that moved no text, in a window that is the same on each device."""


def _after_ways(
    runs: SceneRuns, game: Game, text: Rect, side: Side, after: Sequence[Step]
) -> Iterator[Drawn]:
    with suppress(Stopped):
        trial = runs.again(game.device)
        if after:
            trial.do(*after)
        for step in _ways(game.view.screen.viewport, text, side):
            with suppress(Stopped):
                trial.do(step)
                yield trial.drawn()


def _after_taps(game: Game) -> Iterator[Drawn]:
    """What shows after a tap on each target, unless most of its words are new."""
    now, pointer = game.drawn(), game.view.device.pointer
    known = {item.name for item in (*now.items, *now.lost)}
    for target in game.view.targets[:_MOST_TAPPED] if pointer != "none" else ():
        tap = gestures.tap(gestures.pixel(target.center), pointer == "touch")
        with suppress(Stopped):
            experiment = Experiment((tap,), follow=_SLIDE_IN, paints="nothing")
            for sample in game.attempt(experiment).samples[-1:]:
                assert sample.drawn
                is_old = [item.name in known for item in sample.drawn.items if item.kind == "text"]
                if 2 * sum(is_old) > len(is_old):
                    yield sample.drawn


def _ways(viewport: Viewport, text: Rect, side: Side) -> list[Step]:
    """The drag is last, as a game may take it for a tap."""
    (x, y), (across, down) = viewport.to_design(text.center), INWARDS[side]
    width, height = viewport.design
    grip, end = ((x + across * s * width, y + down * s * height) for s in (_GRIP, _PULL))
    # A plain wheel also turns many lists that run sideways.
    wheel = scroll(grip, x=-across, y=across + down)
    walks = [key(keys[side], _WALK) for keys in (_LETTERS, _ARROWS)]
    # A menu may scroll only when its focus gets to the edge.
    row_by_row = [key(_ARROWS[side])] * _MOST_ROWS
    page = key("page down" if across + down < 0 else "page up")
    return [key(_ARROWS[side], _PRESS), wheel, *walks, *row_by_row, page, drag(grip, end)]
