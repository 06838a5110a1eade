"""What a tap did to a Program: whatever its trial shows and the trials of its controls do not.

These are pure functions of `TrialResult`s.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from harness.checks.taps.program.destinations import destination_of
from harness.protocol.drawn import Drawn, Item
from harness.protocol.trials import GLIMPSES, Glimpse, TrialResult
from harness.results.outcomes import Destination
from harness.screen_items import look_of, same_screen
from harness.screen_items.colours import GRID, Colours
from harness.viewport import Rect

_HUES = "abcd"
"""A letter for each quarter of a colour channel: unlike digits, `Sign.rough` keeps them."""
_NUMBER = re.compile(r"\s*(0x[0-9a-fA-F]+|-?\d+(\.\d+)?(e-?\d+)?)\s*")


class Sign(NamedTuple):
    """One piece of evidence that a tap did something."""

    kind: str
    """"+" or "-" and then "text", "image", "shape" or "pixels"; or else "line" or "deed"."""
    name: str
    colour: object = None
    dimmed: float = 0

    @property
    def rough(self) -> "Sign":
        """Without what may differ between two taps on one button: numbers and exact colours."""
        return Sign(self.kind, without_numbers(self.name))


Signs: TypeAlias = Mapping[Sign, int]
"""Each with where it is: one bit for each cell of a grid over the stage."""

EVERYWHERE = (1 << GRID * GRID) - 1
_NONE: Signs = {}
_UNPLACED = Sign("+pixels", "too fine to place")


class Effect(NamedTuple):
    """What one tap did."""

    quit: bool = False
    told: Signs = _NONE
    """The lines that it printed, and its deeds."""
    lasting: Signs = _NONE
    """What has come and gone, once the pointer has let go and left."""
    passing: Signs = _NONE
    """The same while it was down and just after, if nothing lasts."""
    to: Destination | None = None
    """The screen that it led to, if that is another."""

    @property
    def shown(self) -> Signs:
        return self.lasting or self.passing

    @property
    def fleeting(self) -> bool:
        """Whether this is no more than a button that looks pressed."""
        return not (self.lasting or self.told or self.quit)

    @property
    def needs_pixels(self) -> bool:
        """Whether the list of what is drawn would not have shown all of this."""
        return any(sign.kind == "+pixels" for sign in self.shown)

    @property
    def rough(self) -> frozenset[Sign]:
        return frozenset(sign.rough for sign in (*self.told, *self.shown))

    def without(self, usual: frozenset[Sign]) -> "Effect | None":
        """What is left when the rough signs in `usual` are taken away. None if nothing is."""
        if not usual:
            return self
        told, lasting, passing = (
            {sign: where for sign, where in signs.items() if sign.rough not in usual}
            for signs in (self.told, self.lasting, self.passing)
        )
        left = Effect(self.quit, told, lasting, passing, self.to if lasting else None)
        return left if left != Effect() else None


def effect_of(
    tap: TrialResult, controls: Sequence[TrialResult], by_pixels: bool = False
) -> Effect | None:
    """What `tap` did that none of the `controls` did; None if that is nothing.

    The list of what is drawn decides. Pixels are read where it shows nothing, or `by_pixels`.
    """
    quit = tap.quit and all(len(tap.digests) < len(c.digests) or not c.quit for c in controls)
    told = _told(tap)
    for control in controls:
        told &= _told(tap) - _told(control)
    if quit:
        return Effect(quit, dict.fromkeys(told, EVERYWHERE))
    frames = zip_longest(tap.digests, *(control.digests for control in controls))
    differs = [mine not in theirs for mine, *theirs in frames if mine is not None]
    moments = list(zip(tap.glimpses, *(control.glimpses for control in controls), strict=False))
    lasts = len(moments) == GLIMPSES and any(differs[-1:])
    lasting = _shown(moments[-1:], by_pixels) if lasts else {}
    passing = _shown(moments[: GLIMPSES - 1], by_pixels) if any(differs) and not lasts else {}
    to = destination_of(moments[-1][0]) if lasts and _leaves(*moments[-1][:2]) else None
    effect = Effect(False, dict.fromkeys(told, EVERYWHERE), lasting, passing, to)
    return effect if effect != Effect() else None


def without_numbers(text: str) -> str:
    """`text` with `#` for each number and address."""
    return _NUMBER.sub("#", text)


def _told(result: TrialResult) -> Counter[Sign]:
    # A deed is printed too, in square brackets.
    lines = (line for line in result.output.splitlines() if line[1:-1] not in result.deeds)
    return Counter(
        [*(Sign("line", line) for line in lines), *(Sign("deed", d) for d in result.deeds)]
    )


def _leaves(tapped: Glimpse, idle: Glimpse) -> bool:
    after, before = (
        look_of(each.drawn, colours=Colours(each.rgb) if tapped.rgb and idle.rgb else None)
        for each in (tapped, idle)
    )
    return not same_screen(before, after)


def _shown(moments: Sequence[Sequence[Glimpse]], by_pixels: bool) -> Signs:
    """The signs in frames that differ. Each moment has the tap's glimpse, then the controls'."""
    signs = _gathered(sign for moment in moments for sign in _in_list(*moment))
    if by_pixels or not signs:
        signs |= _gathered(sign for moment in moments for sign in _in_pixels(*moment))
    return signs or {_UNPLACED: EVERYWHERE}


def _gathered(found: Iterable[tuple[Sign, int]]) -> dict[Sign, int]:
    signs: dict[Sign, int] = {}
    for sign, where in found:
        signs[sign] = signs[sign] | where if sign in signs else where
    return signs


def _in_list(tapped: Glimpse, *controls: Glimpse) -> Iterable[tuple[Sign, int]]:
    mine, theirs = _things(tapped.drawn), [_things(control.drawn) for control in controls]
    came, went = mine.difference(*theirs), theirs[0].intersection(*theirs[1:]) - mine
    for way, things in (("+", came), ("-", went)):
        for kind, name, colour, dimmed, box in things:
            yield _sign(way + kind, name, colour, dimmed), _cells(box, tapped.drawn.stage)


def _things(drawn: Drawn) -> set[tuple[str, str, object, float, Rect]]:
    return {
        (item.kind, _name(item), item.colour, round(item.dimmed, 1), item.bounds)
        for item in drawn.items
    }


def _name(item: Item) -> str:
    return f"{item.form} {_hue(item.colour or ())}" if item.kind == "shape" else item.name


def _hue(colour: Iterable[int]) -> str:
    return "".join(_HUES[level >> 6] for level in colour)


def _in_pixels(tapped: Glimpse, *controls: Glimpse) -> Iterable[tuple[Sign, int]]:
    if all(control.rgb != tapped.rgb for control in controls):
        for cell in range(len(tapped.rgb) // 3):
            colour = tapped.rgb[(part := slice(3 * cell, 3 * cell + 3))]
            if all(control.rgb[part] != colour for control in controls):
                yield Sign("+pixels", _hue(colour), colour), 1 << cell


# The effects of a screen's targets have most signs in common, and so hold one copy of each.
_sign = lru_cache(maxsize=4096)(Sign)


@lru_cache(maxsize=4096)
def _cells(box: Rect, stage: Rect) -> int:
    """The cells that `box` touches. What lies beside the stage counts as at its edge."""

    def span(start: float, end: float, side: float) -> range:
        first = min(max(math.floor(GRID * start / side), 0), GRID - 1)
        return range(first, min(max(math.ceil(GRID * end / side), first + 1), GRID))

    columns = span(box.left - stage.x, box.right - stage.x, stage.width)
    row = ((1 << len(columns)) - 1) << columns.start
    return sum(row << GRID * y for y in span(box.top - stage.y, box.bottom - stage.y, stage.height))
