"""Where a target that failed its probes really answers, and which mistake would put it there."""

import math
from collections.abc import Sequence
from functools import partial

from harness.checks.taps.explain.mapping_mistakes import Pattern, measured
from harness.checks.taps.hit_box import answers, does_something_else, find_answer
from harness.checks.taps.judge import OTHER, Judge
from harness.checks.taps.verdicts import ProbeVerdict
from harness.engine.gestures import pixel
from harness.engine.hit_areas import measure
from harness.protocol.inputs import Pixel
from harness.screen_items.rects import area, clip, fits
from harness.targets import PlacedTarget
from harness.viewport import Rect, Viewport

_SLACK_PIXELS, _SLACK_UNITS = 2, 2
"""Together, how far an edge may be from where a mistake predicts it: the game rounds in both."""


class HitBoxFinder:
    """Searches one screen with more taps. Its boxes are in device pixels."""

    def __init__(
        self,
        judge: Judge,
        viewport: Viewport,
        usual: Sequence[Pattern],
        verdicts: Sequence[ProbeVerdict],
    ) -> None:
        self._judge, self._viewport, self._usual = judge, viewport, usual
        self._verdicts = verdicts
        self._screen = Rect(0, 0, *viewport.screen)
        self._slack = _SLACK_PIXELS + _SLACK_UNITS * max(viewport.scale)

    def hit_box(self, placed: PlacedTarget, hints: Sequence[Rect] = ()) -> Rect | None:
        """The box in which `placed` answers. None if it answers nowhere that was tried.

        The middle of each of `hints` is tried early.
        """
        judge, size = self._judge, self._viewport.screen
        hits = [v.probe.at for v in self._verdicts if placed.name in v.answered]
        boxes = [self._predicted(placed, pattern) for pattern in self._usual]
        guesses = [pattern.moved.apply(placed.center) for pattern in self._usual]
        if inside := find_answer(
            judge, placed, [*hits, *guesses, *(box.center for box in hints)], size
        ):
            real = self._measured(placed, inside, boxes)
            is_predicted = any(fits(box, real, self._slack) for box in boxes)
            if hits or is_predicted or not self.is_in_a_field(placed, real):
                return real
        # A Program's target that is lost at design size too has no outcome to be known by.
        possible = (box for box in boxes if min(box.size) > 0)
        found = (b for b in possible if does_something_else(judge, placed, b, self._slack, size))
        return next(found, None)

    def _measured(self, placed: PlacedTarget, inside: Pixel, predicted: list[Rect]) -> Rect:
        """The box around `inside`. One that is `predicted` saves taps."""
        nearest = min([placed.bounds, *predicted], key=lambda box: math.dist(box.center, inside))
        near = int(max(self._viewport.scale)) // 2 + 1 if nearest in predicted else 0
        return measure(partial(answers, self._judge, placed), inside, self._screen, nearest, near)

    def is_in_a_field(self, placed: PlacedTarget, box: Rect) -> bool:
        """Whether `box` is one place of a slider or a field, on which each tap does its own thing.

        It is then far smaller than `placed`, and taps on two opposite sides of it do what no target
        is known to do. One card of a row has such neighbours too, but it has a card's size.
        """
        if 2 * area(box) > area(placed.bounds):
            return False
        x, y = box.center
        sides = ((box.left - 1, y), (box.right, y)), ((x, box.top - 1), (x, box.bottom))

        def is_unknown(at: Pixel) -> bool:
            return self._screen.contains(at) and self._judge.answer(at, placed.name) == (OTHER,)

        return any(all(is_unknown(pixel(at)) for at in pair) for pair in sides)

    def fills_stage(self, real: Rect) -> bool:
        """Whether the hit box `real` takes in all of the stage that is on the screen."""
        stage = Rect(*self._viewport.stage)
        return fits(clip(real, stage), clip(self._screen, stage), self._slack)

    def pattern(self, placed: PlacedTarget, real: Rect) -> Pattern:
        """The usual mistake that puts `placed` at `real`; failing that, how the two differ."""
        for pattern in self._usual:
            if fits(self._predicted(placed, pattern), real, self._slack):
                return pattern
        # The game may count a button's border or lip as part of it.
        outer = self._viewport.rect_to_device(placed.outer) if placed.outer else placed.bounds
        drawn = min(placed.bounds, outer, key=lambda box: math.dist(box.size, real.size))
        return measured(clip(drawn, self._screen), real, self._slack, self._viewport.scale)

    def _predicted(self, placed: PlacedTarget, pattern: Pattern) -> Rect:
        moved = placed._replace(to_device=placed.to_device.then(pattern.moved))
        return clip(moved.bounds, self._screen)

    def following(self, pattern: Pattern, targets: Sequence[PlacedTarget]) -> list[PlacedTarget]:
        """Those of `targets` that answer where `pattern` says, even if that is off the screen."""

        def follows(placed: PlacedTarget, box: Rect) -> bool:
            if min(box.size) <= 0:
                return pattern in self._usual
            return bool(
                {placed.name, OTHER} & {*self._judge.answer(pixel(box.center), placed.name)}
            )

        boxes = [self._predicted(placed, pattern) for placed in targets]
        return [placed for placed, box in zip(targets, boxes, strict=True) if follows(placed, box)]
