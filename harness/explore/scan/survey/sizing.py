"""A game's design size and policy, from the sizes that it works with and where its picture goes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from harness.checks.frame import Frame
from harness.devices import USUAL_SCREENS, Orientation, orientation_of
from harness.explore.scan.drafts.bench import DESKTOP, Bench, plain_device
from harness.explore.scan.drafts.draft import Fit, GameDraft, SceneDraft
from harness.explore.scan.survey import spy
from harness.explore.scan.survey.policies import (
    FrameOnScreen,
    is_misplaced,
    is_on_stage,
    policy_of,
    trial_screens,
)
from harness.imaging.grid import Mask, Pixels
from harness.protocol.drawn import Drawn
from harness.runner import Game, Runner, Stopped
from harness.screen_items import labels
from harness.screen_items.labels import whole
from harness.screen_items.rects import area, holds
from harness.support.errors import UsageError
from harness.viewport import Point, Rect, Size, Viewport

FIXED = "its window is fixed"
GIVEN = "as given"
_POLICY_GIVEN = "the policy is as given"
_BLANK = "a guess, as its picture is blank"
_GUESS = "a guess, as no policy puts the picture where it is"
_SEEN = "seen on a wide and on a tall screen"
_FOLLOWS = "it lays itself out for each screen"
_MOST_STRETCH = 0.2
"""Circles are plainly ovals past this. A 16:9 picture is stretched by 0.11 on a 16:10 screen."""
_DOUBTS = {
    "stretch": f"A screen that stretches it by over {_MOST_STRETCH:.0%} fails. "
    "If that is meant, scan it with --policy stretch.",
    "fill": "If it is not meant to be cropped, scan it with --policy fit.",
    "screen": "Its placement goes unchecked. If it is meant to scale, give --design WxH.",
}
"""For the policies that a fault can pass for."""
_LEAST_SIDE, _LONGEST_SIDE = 64, 4096
"""Of a design. A smaller surface that is scaled up is a backdrop's tile, or a gradient."""
_NARROWEST = 4
"""How many times as long as it is broad a design may be."""
_OTHER_DESKTOPS = (1366, 768), (2560, 1440)
"""A small and a large one, for a game that picks its window from a list."""
_SECOND_DESKTOP = (1840, 1130)
"""Wider and taller than the first, and so little that a game picks the same from a list."""
_FONT_ROUNDING = 0.15
"""The share by which a text's size may be out, when a game scales its fonts to whole numbers."""

_Play: TypeAlias = Callable[..., Game]
"""Takes a `Fit`, a screen's size and options for `Bench.play`, and gives the game there."""


class Sizing(NamedTuple):
    """A design size and policy, and the evidence for them."""

    fit: Fit
    why: str
    orientations: Orientation | None = None
    exact: bool = False
    """Whether its frames are the design point-scaled, which leaves no doubt of the size."""
    doubt: str = ""
    """What to do if the game was not meant to have that policy."""


def infer(
    bench: Bench,
    game: GameDraft,
    scene: SceneDraft,
    design: Size | None = None,
    policy: str | None = None,
    runner: Runner | None = None,
) -> Sizing:
    """The design size and policy of `scene`, found by running it on several screens.

    A `design` or a `policy` that is given is what the game is meant to have, whatever it does.
    """

    def play(fit: Fit, screen: Size, **options: Any) -> Game:
        return bench.play(game, scene._replace(fit=fit), plain_device(screen), runner, **options)

    found = (
        Sizing(Fit(design, policy), GIVEN) if design and policy else _infer(play, design, policy)
    )
    fit = found.fit
    if not fit.design:
        fit = fit._replace(home=_uncropped_screen(play, found.orientations))
    if policy:
        return found._replace(fit=fit)
    fit = fit._replace(max_stretch=_MOST_STRETCH if fit.policy == "stretch" else None)
    return found._replace(fit=fit, doubt=_DOUBTS.get(fit.policy, ""))


def still_fits(bench: Bench, game: GameDraft, scene: SceneDraft, reference: Pixels) -> bool:
    """Whether the policy of `game` also places a later `scene`, whose picture is `reference`."""
    design, policy, *_ = game.fit
    if not design:
        return False
    screen = trial_screens(design)[0]
    with suppress(Stopped):
        frame = Frame(bench.play(game, scene, plain_device(screen))).pixels
        shown = FrameOnScreen.of(screen, frame, reference)
        return is_on_stage(shown, Viewport.of(design, screen, policy), reference)
    return False


def _infer(play: _Play, design: Size | None, policy: str | None) -> Sizing:
    played = play(Fit(), DESKTOP, inspect=spy.sizes, setup=spy.install)
    *sizes, scaled_window = played.view.inspected
    windows, canvases = (list(filter(_is_design, own)) for own in sizes)
    follows = Sizing(Fit(), _FOLLOWS, orientation_of([*windows, DESKTOP][0]))
    if policy == "screen":
        return follows._replace(why=GIVEN)
    if fixed := played.view.fixed_size:
        meant = Sizing(Fit(design or fixed, policy or "fit"), FIXED)
        is_sure = design or policy or played.view.blind_to_screen
        return meant if is_sure else _of_fixed_window(play, fixed)
    named = [design] if design else _kept_on_another_screen(play, windows + canvases)
    found = _likeliest(play, played, named, is_given=bool(design))
    if not found and scaled_window in named:  # Its picture is too plain to be searched for.
        found = Sizing(Fit(scaled_window, "fit"), "its window is SCALED")
    if found and found.fit.policy == "integer" and scaled_window:
        # Whole numbers are SDL's choice, which it drops in a maximised window.
        found = found._replace(fit=found.fit._replace(policy="fit"))
    if design or policy:
        return _as_meant(found, named, policy)
    return found or follows


def _kept_on_another_screen(play: _Play, sizes: list[Size]) -> list[Size]:
    """Those of `sizes` that the game has on a second desktop too. The rest follow the screen."""
    with suppress(Stopped):
        if sizes:
            other = play(Fit(), _SECOND_DESKTOP, inspect=spy.sizes, setup=spy.install)
            windows, canvases, _ = other.view.inspected
            return [size for size in sizes if size in (*windows, *canvases)]
    return sizes


def _as_meant(found: Sizing | None, named: Sequence[Size], policy: str | None) -> Sizing:
    """What the game is meant to do, where the user has given its design size or its `policy`."""
    if not (found and found.fit.design):
        if not named:
            raise UsageError("the game's design size cannot be told; give it with --design WxH")
        found = Sizing(Fit(named[-1], "fit"), _GUESS)
    return Sizing(Fit(found.fit.design, policy), _POLICY_GIVEN) if policy else found


def _of_fixed_window(play: _Play, size: Size) -> Sizing:
    """Such a window is the design, unless the game has another, or none, on another screen."""

    def window_on(screen: Size) -> Size | None:
        try:
            return play(Fit(), screen).view.fixed_size or size
        except Stopped:  # If a real desktop crashes it, the checks will say so.
            return None if screen == size else size

    if any(window_on(screen) != size for screen in (size, *_OTHER_DESKTOPS)):
        turned = orientation_of(size) if size[0] != size[1] else None
        return Sizing(Fit(), "it sizes its window by the screen", turned)
    return Sizing(Fit(size, "fit"), FIXED)


def _likeliest(play: _Play, played: Game, named: Sequence[Size], is_given: bool) -> Sizing | None:
    """The best of the sizes that are `named`, or else that the picture of `played` suggests."""
    pixels, texts = Frame(played).pixels, 0 if is_given else _whole_texts(played)
    if (pixels == pixels[0, 0]).all():
        return Sizing(Fit(named[0], "fit") if named else Fit(), _BLANK)
    corner, found = list(_in_a_corner(played)), []
    for size in dict.fromkeys(named or [*corner, *_between_bars(pixels), USUAL_SCREENS[0]]):
        with suppress(Stopped):  # The checks will say so, if it crashes on a real device too.
            found.append(_sizing(play, size, size in (*named, *corner), texts))
    return max(filter(None, found), key=lambda one: (one.exact, one.why == _SEEN), default=None)


def _uncropped_screen(play: _Play, held: Orientation | None) -> Size:
    """The smallest usual screen that shows as much text as any, for a game with no design size."""
    shown: dict[Size, int] = {}
    for width, height in USUAL_SCREENS:
        size = (height, width) if held == "portrait" else (width, height)
        shown[size] = -1
        with suppress(Stopped):
            shown[size] = _whole_texts(play(Fit(), size))
    return max(shown, key=shown.__getitem__)


def _whole_texts(game: Game) -> int:
    return sum("screen" not in label.item.cuts for label in labels(game.drawn_text()))


def _is_design(size: Size) -> bool:
    return size != DESKTOP and _LEAST_SIDE <= min(size) <= max(size) <= _LONGEST_SIDE


def _in_a_corner(game: Game) -> Iterator[Size]:
    """The size of a backdrop in the screen's corner that holds all else, and leaves a blank.

    One that fills a usual screen says nothing of a design. `backdrop-short` judges that one.
    """
    drawn = game.drawn()
    boxes = [item.bounds for item in drawn.items if not holds(item.bounds, drawn.screen)]
    if boxes[1:] and boxes[0][:2] == (0, 0) and all(holds(boxes[0], box) for box in boxes):
        size = round(boxes[0].width), round(boxes[0].height)
        leaves_a_blank = size[0] < DESKTOP[0] and size[1] < DESKTOP[1]
        is_short = not holds(boxes[0], Rect(0, 0, *USUAL_SCREENS[0]))
        yield from [size] * (is_short and leaves_a_blank and _is_design(size))


def _between_bars(frame: Pixels) -> Iterator[Size]:
    """The shape of the picture, for a game that draws at the screen's size between plain bars."""
    # The picture may not be in the middle, and rounding may leave a line at the edge unpainted.
    for bar in (frame[1, 1], frame[-2, -2]):
        marks = frame != bar
        width, height = _span(marks[1:-1].any(0)), _span(marks[:, 1:-1].any(1))
        spans = width >= DESKTOP[0] - 2, height >= DESKTOP[1] - 2
        if spans[0] != spans[1] and 1 / _NARROWEST < width / height < _NARROWEST:
            usual = USUAL_SCREENS[0][1]
            yield round(width * usual / height), usual


def _span(marks: Mask) -> int:
    """From the first to the last of `marks` that is set, ignoring any that stands alone."""
    places = np.flatnonzero(marks[:-1] & marks[1:])
    return int(np.ptp(places)) + 2 if places.size else 1


def _sizing(play: _Play, design: Size, named: bool, texts: int) -> Sizing | None:
    """What `design` would mean, if the game has it. `named` says that the game itself gave it.

    A screen of that size must show all of the `texts` that a large one does, or it crops the game.
    In a window that the game chose, the end of a text may be cut off, as by another font.
    """
    fit = Fit(design, "fit")
    own = play(fit, design)
    whole_texts = _whole_texts(own)
    if (len(labels(own.drawn_text())) if named else whole_texts) < texts:
        return None
    reference, sizes, shown = Frame(own).pixels, _sizes(own.drawn()), []
    keeps_text = bool(whole_texts)
    for screen in trial_screens(design):
        game = play(fit, screen)
        keeps_text &= _whole_texts(game) >= whole_texts
        shown.append(FrameOnScreen.of(screen, Frame(game).pixels, reference))
        if (stage := shown[-1].stage) and not _scale_with(
            stage, design, sizes, _sizes(game.drawn())
        ):
            return None  # Only a backdrop has this size.
    if found := policy_of(design, reference, shown):
        return Sizing(Fit(design, found[0]), _SEEN, exact=found[1])
    return Sizing(fit, _GUESS) if is_misplaced(design, shown, named, keeps_text) else None


def _sizes(drawn: Drawn) -> dict[str, Point]:
    """The size of each text and image by its name, less any backdrop."""
    named = ((item.name, whole(item)) for item in drawn.items if item.name)
    return {name: box.size for name, box in named if 2 * area(box) < area(drawn.screen)}


def _scale_with(stage: Rect, design: Size, before: dict[str, Point], now: dict[str, Point]) -> bool:
    """Whether most texts and images have grown from `before` as `design` has to become `stage`."""
    grown = [
        all(
            math.isclose(new, old * across / side, rel_tol=_FONT_ROUNDING, abs_tol=2)
            for old, new, across, side in zip(
                before[name], now[name], stage.size, design, strict=True
            )
        )
        for name in before.keys() & now.keys()
    ]
    return 2 * sum(grown) >= len(grown)
