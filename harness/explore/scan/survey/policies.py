"""Which policy puts a game's picture where it is, on a wide and on a tall screen."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from harness.imaging.grid import Grid, Picture, Pixels, area
from harness.imaging.mapping import find_grid, map_back
from harness.imaging.pixels import grey, resized
from harness.imaging.placement.infer_stage import infer_stage
from harness.imaging.placement.mistakes import same_stage
from harness.viewport import Rect, Size, Viewport

_POLICIES = ("fit", "stretch", "fill", "expand-then-stretch")
_SMALL_DESIGN = 800
"""Up to this size a design is tried at twice its size, where a whole-number scale shows."""
_MORE, _LESS = 0.8, 0.3
"""What is added to the scale along a trial screen's long side, and along its short one."""
_ROUNDING = 4
"""Pixels by which a stage's place or size may be out."""
_LIKENESS, _LEVELS = 0.97, 8
"""How well two pictures of one screen correlate; and for plain ones, how far their greys differ."""


class FrameOnScreen(NamedTuple):
    """A game's frame on one screen, and where its design-size picture lies in that."""

    screen: Size
    frame: Pixels
    stage: Rect | None

    @staticmethod
    def of(screen: Size, frame: Pixels, reference: Pixels) -> "FrameOnScreen":
        return FrameOnScreen(screen, frame, infer_stage(frame, reference))


def trial_screens(design: Size) -> list[Size]:
    """A wide and a tall screen, on which no two policies put `design` in the same places."""
    times = 1 + (max(design) <= _SMALL_DESIGN)
    return [
        (round(design[0] * (times + across)), round(design[1] * (times + down)))
        for across, down in ((_MORE, _LESS), (_LESS, _MORE))
    ]


def policy_of(
    design: Size, reference: Pixels, shown: Sequence[FrameOnScreen]
) -> tuple[str, bool] | None:
    """The policy that explains `shown`, and whether its frames are `reference` point-scaled."""
    for policy in (*_POLICIES, *["integer"] * (max(design) <= _SMALL_DESIGN)):
        pairs = [(one, Viewport.of(design, one.screen, policy)) for one in shown]
        if all(is_on_stage(one, viewport, reference) for one, viewport in pairs):
            exact = all(_mapped(one, viewport).exact for one, viewport in pairs)
            expands = policy == "fit" and any(_draws_beside(one.frame, v) for one, v in pairs)
            return "expand" if expands else policy, exact
    return None


def is_misplaced(
    design: Size, shown: Sequence[FrameOnScreen], named: bool, keeps_text: bool
) -> bool:
    """Whether a picture that no policy explains is still a design, and so in the wrong place.

    `named` says that the game itself gave that size. A layout that keeps its size, and moves with
    the screen's middle or far edges, is meant. So is one that grows in its own way, if it
    `keeps_text` on the screen.
    """
    stages = [one.stage for one in shown if one.stage]
    if len(stages) < len(shown):
        return False
    fitted = (Viewport.of(design, one.screen, "fit").stage[2:] for one in shown)
    if all(math.dist(s.size, size) <= _ROUNDING for s, size in zip(stages, fitted, strict=True)):
        return True  # It is scaled to fit, and off centre.
    unscaled = all(math.isclose(stage.width, design[0], rel_tol=0.02) for stage in stages)
    cornered = all(max(stage.x, stage.y) <= _ROUNDING for stage in stages)
    return named and (cornered or not (unscaled or keeps_text))


def _mapped(shown: FrameOnScreen, viewport: Viewport) -> Picture:
    return map_back(shown.frame, find_grid(shown.frame, Grid.of(viewport)))


def is_on_stage(shown: FrameOnScreen, viewport: Viewport, reference: Pixels) -> bool:
    """Whether the design-size picture `reference` is where `viewport` puts it."""
    if shown.stage:
        return same_stage(shown.stage, Rect(*viewport.stage), viewport)
    # Too plain a picture cannot be searched for, but may still be just where it should.
    return _alike(reference, _mapped(shown, viewport))


def _alike(reference: Pixels, picture: Picture) -> bool:
    """Whether the two show the same thing, as far as the design is on the screen."""
    x, y, *_ = picture.grid.picture.stage
    (left, top, across, down), (height, width) = picture.grid.shown, reference.shape
    columns = slice(max(0, left - x), min(width, left - x + across))
    rows = slice(max(0, top - y), min(height, top - y + down))
    size = (columns.stop - columns.start) // 2, (rows.stop - rows.start) // 2
    shown = picture.pixels[rows.start + y : rows.stop + y, columns.start + x : columns.stop + x]
    one, other = (grey(resized(part, size)).ravel() for part in (reference[rows, columns], shown))
    if min(one.std(), other.std()) < 1:
        return bool(abs(one.astype(int) - other).max() <= _LEVELS)
    return bool(np.corrcoef(one, other)[0, 1] >= _LIKENESS)


def _draws_beside(frame: Pixels, viewport: Viewport) -> bool:
    inside = slice(_ROUNDING, -_ROUNDING)
    bars = (frame[area(bar)][inside, inside] for bar in viewport.bars)
    return any(bar.size and (bar != bar[0, 0]).any() for bar in bars)
