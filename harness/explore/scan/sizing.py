"""A game's design size and policy, from where its picture goes on a wide and on a tall screen."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from harness.checks.frame import Frame
from harness.devices import Orientation, orientation_of
from harness.explore.scan import spy
from harness.explore.scan.bench import DESKTOP, Bench, screen_of
from harness.explore.scan.draft import Draft
from harness.imaging.grid import Grid, Picture, Pixels, area
from harness.imaging.mapping import find_grid, map_back
from harness.imaging.pixels import grey, resized
from harness.imaging.placement.infer_stage import infer_stage
from harness.imaging.placement.mistakes import same_stage
from harness.runner import Observation, Stopped
from harness.viewport import Rect, Size, Viewport

BLANK = "a guess, as its picture is blank"
_POLICIES = ("fit", "stretch", "fill", "expand-then-stretch", "integer")
_SMALL_DESIGN = 800
_USUAL_DESIGN = (1280, 720)
_LIKENESS = 0.7
"""How well two pictures of one button correlate, at the least."""


class Sizing(NamedTuple):
    """An inferred design size and policy, and the evidence for them."""

    design: Size | None
    policy: str
    why: str
    orientations: Orientation | None = None
    reference: Pixels | None = None
    pictures: tuple[Picture, ...] = ()
    """Of other screens, mapped back by the policy. None of them if it is only a guess."""

    def carries(self, box: Rect) -> bool:
        """Whether what is drawn in `box` goes where the policy says. A backdrop alone may."""
        around = Rect(box.x - 4, box.y - 4, box.width + 8, box.height + 8)
        return self.reference is None or all(
            _alike(self.reference, picture, around) for picture in self.pictures
        )


def follows_screen(orientation: Orientation) -> Sizing:
    """The sizing of a game that has no design size."""
    return Sizing(None, "screen", "it lays itself out for each screen", orientation)


def infer(bench: Bench, draft: Draft) -> Sizing:
    """Work out a draft's design size and policy by running it on several screens."""
    game = bench.spy_on(draft, screen_of(DESKTOP), spy.sizes)
    if game.view.fixed_size:
        return Sizing(game.view.fixed_size, "fit", "its window is fixed")
    windows = _sizes(game.view, spy.WINDOW)
    named = windows + _sizes(game.view, spy.CANVAS)
    pixels = Frame(game).pixels
    if (pixels == pixels[0, 0]).all():
        return Sizing(named[0], "fit", BLANK) if named else Sizing(None, "screen", BLANK)
    found: list[Sizing] = []
    for design in dict.fromkeys(named or [*_between_bars(pixels), _USUAL_DESIGN]):
        with suppress(Stopped):  # The checks will say so, if it crashes on a real device too.
            found += _sizing(
                bench, draft._replace(design=design, policy="fit"), design, bool(named)
            )
    return min(found, key=_doubt, default=follows_screen(orientation_of([*windows, DESKTOP][0])))


def _doubt(sizing: Sizing) -> tuple[bool, bool]:
    """Frames that are the design, point-scaled, leave no doubt about its size."""
    return not sizing.pictures, not all(picture.exact for picture in sizing.pictures)


def _sizes(view: Observation, kind: str) -> list[Size]:
    rects = [hint.box for hint in view.inspected if hint.kind == kind]
    sizes = [(int(rect.width), int(rect.height)) for rect in rects]
    return [size for size in sizes if size != DESKTOP and 64 <= min(size) <= max(size) <= 4096]


def _between_bars(frame: Pixels) -> Iterator[Size]:
    """The shape of the picture, for a game that draws at the screen's size between plain bars."""
    rows, columns = (np.flatnonzero((frame != frame[0, 0]).any(axis)) for axis in (1, 0))
    if len(rows):
        width, height = int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1
        if (width == DESKTOP[0]) != (height == DESKTOP[1]) and 0.25 < width / height < 4:
            yield round(width * 720 / height), 720


def _sizing(bench: Bench, draft: Draft, design: Size, named: bool) -> Iterator[Sizing]:
    """What `design` would mean, if the game has it. `named` says that the game itself gave it."""
    reference = Frame(bench.play(draft, screen_of(design))).pixels
    # Only at twice the size or more does a whole-number scale differ from none.
    times = 1 + (max(design) <= _SMALL_DESIGN)
    screens = [
        (round(design[0] * (times + across)), round(design[1] * (times + down)))
        for across, down in ((0.8, 0.3), (0.3, 0.8))
    ]
    frames = [Frame(bench.play(draft, screen_of(screen))).pixels for screen in screens]
    stages = [infer_stage(frame, reference) for frame in frames]

    for policy in _POLICIES[: None if times > 1 else -1]:
        viewports = [Viewport.of(design, screen, policy) for screen in screens]
        if all(map(_is_on_stage, frames, viewports, stages, [reference] * 2)):
            pairs = list(zip(frames, viewports, strict=True))
            pictures = tuple(map_back(frame, find_grid(frame, Grid.of(v))) for frame, v in pairs)
            if policy == "fit" and any(_draws_beside(*pair) for pair in pairs):
                policy = "expand"
            why = "seen on a wide and on a tall screen"
            yield Sizing(design, policy, why, None, reference, pictures)
            return
    if named and (found := [stage for stage in stages if stage]) == stages:
        # A layout that keeps its size, and moves with the screen's middle or far edges, is meant.
        unscaled = all(abs(stage.width - design[0]) < 0.02 * design[0] for stage in found)
        if not unscaled or all(max(stage[:2]) <= 2 for stage in found):
            yield Sizing(design, "fit", "a guess, as no policy puts the picture where it is")


def _is_on_stage(frame: Pixels, viewport: Viewport, stage: Rect | None, reference: Pixels) -> bool:
    if stage:
        return same_stage(stage, Rect(*viewport.stage), viewport)
    # Too plain a picture cannot be searched for, but may still be just where it should.
    picture = map_back(frame, find_grid(frame, Grid.of(viewport)))
    return _alike(reference, picture, Rect(0, 0, *viewport.design), least=0.97)


def _alike(reference: Pixels, picture: Picture, box: Rect, least: float = _LIKENESS) -> bool:
    """Whether the two show the same thing in `box`, as far as that is on the screen."""
    x, y, *_ = picture.grid.picture.stage
    left, top, across, down = picture.grid.shown
    columns = slice(max(int(box.x), left - x), min(int(box.right), left - x + across))
    rows = slice(max(int(box.y), top - y), min(int(box.bottom), top - y + down))
    size = (columns.stop - columns.start) // 2, (rows.stop - rows.start) // 2
    if min(size) < 2:
        return True
    shown = picture.pixels[rows.start + y : rows.stop + y, columns.start + x : columns.stop + x]
    one, other = (grey(resized(part, size)).ravel() for part in (reference[rows, columns], shown))
    if min(one.std(), other.std()) < 1:
        return bool(abs(one.astype(int) - other).max() <= 8)
    return bool(np.corrcoef(one, other)[0, 1] >= least)


def _draws_beside(frame: Pixels, viewport: Viewport) -> bool:
    bars = (frame[area(bar)][4:-4, 4:-4] for bar in viewport.bars)
    return any(bar.size and (bar != bar[0, 0]).any() for bar in bars)
