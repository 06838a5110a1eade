"""A game's design size and policy, from the sizes that it works with and where its picture goes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import numpy as np

from harness.checks.frame import Frame
from harness.devices import Device, Orientation, orientation_of
from harness.explore.scan.drafts.bench import DESKTOP, Bench, plain_device
from harness.explore.scan.drafts.draft import GameDraft, SceneDraft
from harness.explore.scan.survey import spy
from harness.explore.scan.survey.policies import (
    FrameOnScreen,
    is_misplaced,
    policy_of,
    trial_screens,
)
from harness.imaging.grid import Pixels
from harness.runner import Game, Stopped
from harness.screen_items import labels
from harness.support.errors import UsageError
from harness.viewport import Size

FIXED = "its window is fixed"
GIVEN, POLICY_GIVEN = "as given", "the policy is as given"
_BLANK = "a guess, as its picture is blank"
_GUESS = "a guess, as no policy puts the picture where it is"
_SEEN = "seen on a wide and on a tall screen"
_FOLLOWS = "it lays itself out for each screen"
_USUAL_SCREENS = ((1280, 720), (1920, 1080))
_LEAST_SIDE, _LONGEST_SIDE = 64, 4096
"""Of a design. A smaller surface that is scaled up is a backdrop's tile, or a gradient."""
_NARROWEST = 4
"""How many times as long as it is broad a design may be."""


class Sizing(NamedTuple):
    """A design size and policy, and the evidence for them."""

    design: Size | None
    policy: str
    why: str
    orientations: Orientation | None = None
    exact: bool = False
    """Whether its frames are the design point-scaled, which leaves no doubt of the size."""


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
    played = bench.play(game, scene, plain_device(DESKTOP), inspect=spy.sizes, setup=spy.install)
    *sizes, scaled_by_sdl = played.view.inspected
    windows, canvases = (list(filter(_is_design, own)) for own in sizes)
    follows = Sizing(None, "screen", _FOLLOWS, orientation_of([*windows, DESKTOP][0]))
    if policy == "screen":
        return follows._replace(why=GIVEN)
    if fixed := played.view.fixed_size:
        meant = Sizing(design or fixed, policy or "fit", FIXED)
        return meant if design or policy else _of_fixed_window(bench, game, scene, fixed)
    named = [design] if design else windows + canvases
    found = _likeliest(bench, game, scene, played, named, may_crop=bool(design))
    if found and found.policy == "integer" and scaled_by_sdl:
        # Whole numbers are SDL's choice, which it drops in a maximised window.
        found = found._replace(policy="fit")
    if design or policy:
        return _as_meant(found, named, policy)
    return found or follows


def _as_meant(found: Sizing | None, named: Sequence[Size], policy: str | None) -> Sizing:
    """What the game is meant to do, where the user has given its design size or its `policy`."""
    if not (found and found.design):
        if not named:
            raise UsageError("the game's design size cannot be told; give it with --design WxH")
        found = Sizing(named[-1], "fit", _GUESS)
    return found._replace(policy=policy, why=POLICY_GIVEN) if policy else found


def _of_fixed_window(bench: Bench, game: GameDraft, scene: SceneDraft, size: Size) -> Sizing:
    """Such a window is the design, unless it has another size on another screen."""
    with suppress(Stopped):
        if bench.play(game, scene, plain_device(size)).view.fixed_size not in (None, size):
            turned = orientation_of(size) if size[0] != size[1] else None
            return Sizing(None, "screen", "it sizes its window by the screen", turned)
    return Sizing(size, "fit", FIXED)


def _likeliest(
    bench: Bench,
    game: GameDraft,
    scene: SceneDraft,
    played: Game,
    named: Sequence[Size],
    may_crop: bool,
) -> Sizing | None:
    """The best of the sizes that are `named`, or else that the picture of `played` suggests."""
    pixels, texts = Frame(played).pixels, 0 if may_crop else _whole_texts(played)
    if (pixels == pixels[0, 0]).all():
        return Sizing(named[0], "fit", _BLANK) if named else Sizing(None, "screen", _BLANK)
    found = []
    for size in dict.fromkeys(named or [*_between_bars(pixels), _USUAL_SCREENS[0]]):
        with suppress(Stopped):  # The checks will say so, if it crashes on a real device too.
            play = partial(bench.play, game._replace(design=size, policy="fit"), scene)
            found.append(_sizing(play, size, bool(named), texts))
    return max(filter(None, found), key=lambda one: (one.exact, one.why == _SEEN), default=None)


def uncropped_screen(bench: Bench, game: GameDraft, scene: SceneDraft) -> Size:
    """The smallest usual screen that shows as much text as any, for a game with no design size."""
    whole: dict[Size, int] = {}
    for size in _USUAL_SCREENS:
        held = (size[1], size[0]) if game.orientations == "portrait" else size
        whole[held] = -1
        with suppress(Stopped):
            whole[held] = _whole_texts(bench.play(game, scene, plain_device(held)))
    return max(whole, key=whole.__getitem__)


def _whole_texts(game: Game) -> int:
    return sum("screen" not in label.item.cuts for label in labels(game.drawn_text()))


def _is_design(size: Size) -> bool:
    return size != DESKTOP and _LEAST_SIDE <= min(size) <= max(size) <= _LONGEST_SIDE


def _between_bars(frame: Pixels) -> Iterator[Size]:
    """The shape of the picture, for a game that draws at the screen's size between plain bars."""
    for bar in (frame[0, 0], frame[-1, -1]):  # It may not be in the middle.
        rows, columns = (np.flatnonzero((frame != bar).any(axis)) for axis in (1, 0))
        width, height = int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1
        if (width == DESKTOP[0]) != (
            height == DESKTOP[1]
        ) and 1 / _NARROWEST < width / height < _NARROWEST:
            usual = _USUAL_SCREENS[0][1]
            yield round(width * usual / height), usual


def _sizing(play: Callable[[Device], Game], design: Size, named: bool, texts: int) -> Sizing | None:
    """What `design` would mean, if the game has it. `named` says that the game itself gave it.

    A screen of that size must show all of the `texts` that a large one does, or it crops the game.
    """
    own = play(plain_device(design))
    if _whole_texts(own) < texts:
        return None
    reference = Frame(own).pixels
    frames = {screen: Frame(play(plain_device(screen))).pixels for screen in trial_screens(design)}
    shown = [FrameOnScreen.of(screen, frame, reference) for screen, frame in frames.items()]
    if found := policy_of(design, reference, shown):
        return Sizing(design, found[0], _SEEN, exact=found[1])
    return Sizing(design, "fit", _GUESS) if is_misplaced(design, shown, named) else None
