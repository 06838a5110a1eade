"""A game's design size and policy, from where its picture goes on a wide and on a tall screen."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from harness import limits
from harness.check.frame import Frame
from harness.devices import orientation_of
from harness.grid import Grid, Pixels, area
from harness.pictures import check_placement, find_grid, infer_stage, map_back
from harness.pictures.mistakes import same_stage
from harness.running import Stopped, View
from harness.scan import spy
from harness.scan.bench import DESKTOP, Bench, screen_of
from harness.scan.draft import Draft
from harness.viewport import Rect, Size, Viewport

_POLICIES = ("fit", "stretch", "fill", "integer", "expand-then-stretch")
_SMALL_DESIGN = 800
_USUAL_DESIGN = (1280, 720)


class Sizing(NamedTuple):
    design: Size | None
    policy: str
    why: str
    orientations: str | None = None
    exact: bool = False
    """Whether every frame was the design, point-scaled, which leaves no doubt about its size."""


def infer(bench: Bench, draft: Draft) -> Sizing:
    game = bench.spy_on(draft, screen_of(DESKTOP), spy.sizes)
    if game.view.fixed_size:
        return Sizing(game.view.fixed_size, "fit", "its window has this size on any screen")
    windows, canvases = _sizes(game.view, spy.WINDOW), _sizes(game.view, spy.CANVAS)
    guesses = windows + canvases or [*_between_bars(Frame(game).pixels), _USUAL_DESIGN]
    found: list[Sizing] = []
    for design in dict.fromkeys(guesses):
        with suppress(Stopped):  # The checks will say so, if it crashes on a real device too.
            found += _sizing(bench, draft, design, told=design in windows + canvases)
    if found:
        return min(
            found, key=lambda one: (one.why == _ASTRAY, not one.exact, one.design * one.exact)
        )
    why = "its layout follows the screen, and is not one picture, scaled"
    return Sizing(None, "screen", why, orientation_of(windows[0] if windows else DESKTOP))


_ASTRAY = "a guess, as its picture lies where no policy would put it"


def _sizes(view: View, kind: str) -> list[Size]:
    rects = [placed.target.rect for placed in view.targets if placed.name == f"{kind}:"]
    sizes = [(int(rect.width), int(rect.height)) for rect in rects]
    return [size for size in sizes if size != DESKTOP and 64 <= min(size) <= max(size) <= 4096]


def _between_bars(frame: Pixels) -> Iterator[Size]:
    """The shape of the picture, for a game that draws at the screen's size between plain bars."""
    rows, columns = (np.flatnonzero((frame != frame[0, 0]).any(axis)) for axis in (1, 0))
    if len(rows):
        size = int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1
        if (size[0] == DESKTOP[0]) != (size[1] == DESKTOP[1]):
            yield round(size[0] * 720 / size[1]), 720


def _sizing(bench: Bench, draft: Draft, design: Size, told: bool) -> list[Sizing]:
    """What `design` would mean, if the game has it. `told` says that the game itself named it."""
    draft = draft._replace(design=design, policy="fit")
    reference = Frame(bench.play(draft, screen_of(design))).pixels
    # Only at twice the size or more does a whole-number scale differ from none.
    times = 1 + (max(design) <= _SMALL_DESIGN)
    frames, stages = [], []
    for across, down in ((0.8, 0.3), (0.3, 0.8)):
        screen = round(design[0] * (times + across)), round(design[1] * (times + down))
        limits.require_screen(screen, "a screen of")
        frames.append(Frame(bench.play(draft, screen_of(screen))).pixels)
        if (stage := infer_stage(frames[-1], reference)) is None:
            return _featureless(frames[-1], reference) if told else []
        stages.append(stage)

    for policy in _POLICIES[: None if times > 1 else 3] + _POLICIES[4:]:
        viewports = [Viewport.of(design, frame.shape[::-1], policy) for frame in frames]
        if all(same_stage(s, Rect(*v.stage), v) for s, v in zip(stages, viewports, strict=True)):
            pairs = list(zip(frames, viewports, strict=True))
            pictures = [map_back(frame, find_grid(frame, Grid.of(v))) for frame, v in pairs]
            if policy == "fit" and any(_draws_beside(*pair) for pair in pairs):
                policy = "expand"
            exact = all(picture.exact for picture in pictures)
            return [Sizing(design, policy, "seen on a wide and on a tall screen", exact=exact)]
    # A layout that keeps its size and moves with the screen's middle or far edges is meant.
    unscaled = all(abs(stage.width - design[0]) < 0.02 * design[0] for stage in stages)
    anchored = unscaled and any(max(stage[:2]) > 2 for stage in stages)
    return [Sizing(design, "fit", _ASTRAY)] if told and not anchored else []


def _featureless(frame: Pixels, reference: Pixels) -> list[Sizing]:
    """Too plain a picture cannot be searched for, but may still be just where `fit` puts it."""
    design = reference.shape[::-1]
    picture = map_back(frame, Grid.of(Viewport.of(design, frame.shape[::-1], "fit")))
    wrong = check_placement(picture, reference, policy="fit", masks=(), max_distortion=1)
    why = "a guess, as its picture has too little in it to be sure"
    return [] if wrong or not picture.exact else [Sizing(design, "fit", why)]


def _draws_beside(frame: Pixels, viewport: Viewport) -> bool:
    bars = (frame[area(bar)][4:-4, 4:-4] for bar in viewport.bars)
    return any(bar.size and (bar != bar[0, 0]).any() for bar in bars)
