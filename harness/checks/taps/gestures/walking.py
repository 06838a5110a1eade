"""button-unreachable: the d-pad or the arrows go from button to button, but never to this one."""

import math
from collections.abc import Iterator

from harness.checks.taps.gestures.trial import Trial, Trials, does_as
from harness.engine import gestures
from harness.engine.effect import things_of
from harness.protocol.experiments import Gesture, Sample
from harness.protocol.inputs import KeyDown, KeyUp, PadDown, PadUp, PointerMove, TimedInput
from harness.results.findings import UNREACHABLE, Finding
from harness.screen_items.difference import difference
from harness.screen_items.rects import grown
from harness.screen_items.same_screen import same_screen
from harness.viewport import Rect

_WAYS = ("down", "right", "up", "left")
_CONFIRMS = {True: ("a",), False: ("return", "space")}
_SHORTCUTS = {True: ("b", "x", "y", "start", "back", "lb", "rb"), False: ("escape", "backspace")}
"""By whether it is a gamepad: what may stand for a button such as Back, in place of the focus."""
_LEAST_PRESSES = 8
"""In one direction: half a second of them, which outlasts the pause of a menu between two moves."""
_PAUSE = TimedInput(None, 15)
"""Before confirming, for the same reason."""
_FIX = "Add it to the buttons that the focus goes through, or give it a control of its own."


def unreachable_buttons(trials: Trials) -> list[Finding]:
    """A warning that names the targets which a walk never reaches, if it does reach others."""
    return trials.shared.once(_unreachable, trials.run.game.view.device.has_gamepad)


def _unreachable(trial: Trial, pad: bool) -> Iterator[Finding]:
    walk = _Walk(trial, pad)
    # It takes two buttons to show a focus that moves, and a third to be left out.
    if len(trial.places) < 3 or trial.ignores(walk.presses(walk.ways)):
        return
    routes = walk.routes()
    left = [name for name in trial.places if name not in routes]
    if not (left and len(routes) > 1 and any(walk.activates(*one) for one in routes.items())):
        return
    if left := [name for name in left if not walk.has_shortcut(name)]:
        names, control = (
            ", ".join(f'"{name}"' for name in left),
            "d-pad" if pad else "arrows or Tab",
        )
        what = (
            f"{names} cannot be reached with the {control}, though {len(routes)} other buttons can."
        )
        regions = trial.regions(*left)
        yield Finding(UNREACHABLE, "warning", what, tuple(left), "not reached", regions, fix=_FIX)


class _Walk:
    """Walks about the screen of `trial`, with a gamepad if `pad`, or else with the keys."""

    def __init__(self, trial: Trial, pad: bool) -> None:
        self._trial, self._pad = trial, pad
        self.ways = _WAYS if pad else (*_WAYS, "tab")
        screen = trial.tapper.screen
        away = None if screen.touch or not screen.empty_places else screen.empty_places[0]
        self._start = (TimedInput(away and PointerMove(away)),)
        """A mouse that rests on a button may hold the focus there."""

    def presses(self, controls: tuple[str, ...]) -> list[Gesture]:
        """A gesture for each control. It lasts one frame, so a game that polls moves once."""
        down, up = (PadDown, PadUp) if self._pad else (KeyDown, KeyUp)
        return [self._start, *((TimedInput(down(c)), TimedInput(up(c))) for c in controls)]

    def routes(self) -> dict[str, tuple[str, ...]]:
        """For each target whose look a walk changes, the first walk that does."""
        routes: dict[str, tuple[str, ...]] = {}
        places = self._trial.places
        ends: dict[frozenset[str], tuple[str, ...]] = {frozenset(): ()}
        waiting = [ends[frozenset()]]
        for start in waiting:
            for way in self.ways:
                route = (*start, *[way] * max(len(places), _LEAST_PRESSES))
                for steps, changed in enumerate(self._changes(route), 1):
                    if changed not in ends and len(ends) <= 2 * len(places):
                        waiting.append(ends.setdefault(changed, route[:steps]))
                    routes = dict.fromkeys(changed, route[:steps]) | routes
                if routes.keys() >= places.keys():
                    return routes
        return dict(sorted(routes.items()))

    def _changes(self, route: tuple[str, ...]) -> Iterator[frozenset[str]]:
        """After each press on this screen: the targets that look otherwise than with none."""
        made, in_turn = self.presses(route), self._trial.tapper.experiments.in_turn
        idle = [gestures.only("hover", gesture) for gesture in made]
        walked, waited = (in_turn(*one, follow=1).samples[3::2] for one in (made, idle))
        for sample, control in zip(walked, waited, strict=False):
            if not same_screen(sample, control):
                return
            yield frozenset(self._changed(sample, control))

    def _changed(self, sample: Sample, control: Sample) -> Iterator[str]:
        to_design = self._trial.viewport.rect_to_design
        boxes = {name: to_design(box) for name, box in self._trial.boxes.items()}
        same = sample.digest == control.digest
        for _, *states in [] if same else difference(things_of(control), things_of(sample)):
            for thing in filter(None, states):
                yield from _marked_by(thing.box, boxes)

    def activates(self, name: str, route: tuple[str, ...]) -> bool:
        """Whether confirming at the end of `route` does what a tap on that target does."""
        return any(self._does_as(name, route, control) for control in _CONFIRMS[self._pad])

    def has_shortcut(self, name: str) -> bool:
        """Whether one press of another control does what a tap on that target does."""
        controls = (*_SHORTCUTS[self._pad], *_CONFIRMS[self._pad], *_WAYS)
        return any(self._does_as(name, (), control) for control in controls)

    def _does_as(self, name: str, route: tuple[str, ...], last: str) -> bool:
        *walk, press = self.presses((*route, last))
        # The pauses are those that an experiment puts between its gestures.
        spaced = (timed for one in walk for timed in (*one, TimedInput(None, 2)))
        effect = self._trial.tapper.whole_effect((*spaced, _PAUSE, *press))
        return name in self._trial.effects and does_as(effect, self._trial.effects[name])


def _marked_by(mark: Rect, boxes: dict[str, Rect]) -> list[str]:
    """The target that a highlight lies on, or that a cursor is level with or close to, if any."""

    def is_near(box: Rect) -> bool:
        level = box.top <= mark.center[1] <= box.bottom
        return level or grown(box, box.height).contains(mark.center)

    near = [name for name, box in boxes.items() if is_near(box)]
    return sorted(near, key=lambda name: math.dist(boxes[name].center, mark.center))[:1]
