"""A game's design size and policy, from where its picture goes on a wide and on a tall screen."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from harness.checks.frame import Frame
from harness.devices import Device, Orientation, orientation_of
from harness.explore.scan import spy
from harness.explore.scan.bench import DESKTOP, Bench, screen_of
from harness.explore.scan.draft import GameDraft, SceneDraft
from harness.imaging.grid import Grid, Picture, Pixels, area
from harness.imaging.mapping import find_grid, map_back
from harness.imaging.pixels import grey, resized
from harness.imaging.placement.infer_stage import infer_stage
from harness.imaging.placement.mistakes import same_stage
from harness.runner import Game, Stopped
from harness.screen_items import labels
from harness.support.errors import UsageError
from harness.viewport import Rect, Size, Viewport

BLANK = "a guess, as its picture is blank"
FIXED, GIVEN = "its window is fixed", "as given"
_GUESS = "a guess, as no policy puts the picture where it is"
_POLICIES = ("fit", "stretch", "fill", "expand-then-stretch", "integer")
_SMALL_DESIGN = 800
_USUAL_SCREENS = ((1280, 720), (1920, 1080))
_LIKENESS = 0.7
"""How well two pictures of one button correlate, at the least."""


class Sizing(NamedTuple):
    """A design size and policy, and the evidence for them."""

    design: Size | None
    policy: str
    why: str
    orientations: Orientation | None = None
    doubt: int = 2
    """0 if its frames are the design point-scaled, 1 if they look like it, 2 for a guess."""


def infer(
    bench: Bench,
    game: GameDraft,
    scene: SceneDraft,
    design: Size | None = None,
    policy: str | None = None,
) -> Sizing:
    """A game's design size and policy, by running `scene` on several screens.

    A `design` or a `policy` that is given is what the game is meant to have, whatever it does.
    """
    if design and policy:
        return Sizing(design, policy, GIVEN)
    played = bench.play(game, scene, screen_of(DESKTOP), inspect=spy.sizes, setup=spy.install)
    windows, canvases = ([s for s in own if _is_design(s)] for own in played.view.inspected)
    held = orientation_of([*windows, DESKTOP][0])
    if policy == "screen":
        return Sizing(None, policy, GIVEN, held)
    if fixed := played.view.fixed_size:
        if not (design or policy or _keeps_size(bench, game, scene, fixed)):
            turned = orientation_of(fixed) if fixed[0] != fixed[1] else None
            return Sizing(None, "screen", "it sizes its window by the screen", turned)
        return Sizing(design or fixed, policy or "fit", FIXED)
    named = [design] if design else windows + canvases
    pixels, found = Frame(played).pixels, []
    if blank := (pixels == pixels[0, 0]).all():
        found = [Sizing(size, "fit", BLANK) for size in named]
    for size in (
        () if blank else dict.fromkeys(named or [*_between_bars(pixels), _USUAL_SCREENS[0]])
    ):
        with suppress(Stopped):  # The checks will say so, if it crashes on a real device too.
            play = partial(bench.play, game._replace(design=size, policy="fit"), scene)
            found += _sizing(play, size, bool(named), 0 if design else _whole_texts(played))
    if not found and (design or policy):
        if not named:
            raise UsageError("the game's design size cannot be told; give it with --design WxH")
        found = [Sizing(named[-1], "fit", _GUESS)]
    why = BLANK if blank else "it lays itself out for each screen"
    best = min(found, key=lambda one: one.doubt, default=Sizing(None, "screen", why, held))
    return best._replace(policy=policy, why="the policy is as given") if policy else best


def uncropped_screen(bench: Bench, game: GameDraft, scene: SceneDraft) -> Size:
    """The smallest usual screen that shows as much text as any, for a game with no design size."""
    whole: dict[Size, int] = {}
    for size in _USUAL_SCREENS:
        held = (size[1], size[0]) if game.orientations == "portrait" else size
        whole[held] = -1
        with suppress(Stopped):
            whole[held] = _whole_texts(bench.play(game, scene, screen_of(held)))
    return max(whole, key=whole.__getitem__)


def _whole_texts(game: Game) -> int:
    return sum("screen" not in label.item.cuts for label in labels(game.view.drawn_text))


def _keeps_size(bench: Bench, game: GameDraft, scene: SceneDraft, size: Size) -> bool:
    """Whether the window has `size` on a screen of that size too."""
    with suppress(Stopped):
        return bench.play(game, scene, screen_of(size)).view.fixed_size in (None, size)
    return True


def _is_design(size: Size) -> bool:
    return size != DESKTOP and 64 <= min(size) <= max(size) <= 4096


def _between_bars(frame: Pixels) -> Iterator[Size]:
    """The shape of the picture, for a game that draws at the screen's size between plain bars."""
    for bar in (frame[0, 0], frame[-1, -1]):  # It may not be in the middle.
        rows, columns = (np.flatnonzero((frame != bar).any(axis)) for axis in (1, 0))
        width, height = int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1
        if (width == DESKTOP[0]) != (height == DESKTOP[1]) and 0.25 < width / height < 4:
            yield round(width * 720 / height), 720


def _sizing(
    play: Callable[[Device], Game], design: Size, named: bool, texts: int
) -> Iterator[Sizing]:
    """What `design` would mean, if the game has it. `named` says that the game itself gave it.

    A screen of that size must show all of the `texts` that a large one does, or it crops the game.
    """
    own = play(screen_of(design))
    if _whole_texts(own) < texts:
        return
    reference = Frame(own).pixels
    # Only at twice the size or more does a whole-number scale differ from none.
    times = 1 + (max(design) <= _SMALL_DESIGN)
    screens = [
        (round(design[0] * (times + across)), round(design[1] * (times + down)))
        for across, down in ((0.8, 0.3), (0.3, 0.8))
    ]
    frames = [Frame(play(screen_of(screen))).pixels for screen in screens]
    stages = [infer_stage(frame, reference) for frame in frames]

    for policy in _POLICIES[: None if times > 1 else -1]:
        viewports = [Viewport.of(design, screen, policy) for screen in screens]
        if all(map(_is_on_stage, frames, viewports, stages, [reference] * 2)):
            pairs = list(zip(frames, viewports, strict=True))
            pictures = tuple(map_back(frame, find_grid(frame, Grid.of(v))) for frame, v in pairs)
            if policy == "fit" and any(_draws_beside(*pair) for pair in pairs):
                policy = "expand"
            why = "seen on a wide and on a tall screen"
            yield Sizing(design, policy, why, doubt=not all(one.exact for one in pictures))
            return
    if (found := [stage for stage in stages if stage]) == stages:
        # A layout that keeps its size, and moves with the screen's middle or far edges, is meant.
        unscaled = all(abs(stage.width - design[0]) < 0.02 * design[0] for stage in found)
        cornered = all(max(stage[:2]) <= 2 for stage in found)
        # One that is scaled to fit, and put elsewhere, is off centre.
        fitted = (Viewport.of(design, screen, "fit").stage[2:] for screen in screens)
        off_centre = all(
            math.dist(s.size, size) <= 4 for s, size in zip(found, fitted, strict=True)
        )
        if off_centre or (named and (cornered or not unscaled)):
            yield Sizing(design, "fit", _GUESS)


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
