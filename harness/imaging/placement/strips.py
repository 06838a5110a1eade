"""Strips of bar colour that cover a side of the stage."""

from collections.abc import Iterator

import numpy as np

from harness.imaging.grid import Mask, Picture, Pixels, area
from harness.imaging.pixels import distance

NOISE = 4
"""Colour levels by which the pixels of one flat colour may differ. Tuned on examples."""
DISTINCT = 12
"""Levels between colours that nobody would take for the same."""
CUT = 6
"""Pixels along a cut, and lines before it that must be intact, for a shape to count as cut."""

SAMPLE_STEP = 4
"""Pixels between samples when looking for a colour in the scene, for speed."""
FOREIGN_SHARE = 0.002
"""The share of the scene's pixels below which a colour is not its own. Tuned on examples."""
STEP_GROWTH = 4
"""Times more lines read at each step into a strip. It affects only speed."""
MOST_LINES = 64
"""Lines read in one step at most. It affects only speed."""
SAME_SHAPE = 4 * DISTINCT
"""Colour levels by which one shape may differ on the two sides of a cut. Tuned on examples."""
INTACT_SHARE = 0.9
"""The share of a cut shape's pixels, next to the strip, that must be unchanged.

Tuned on examples.
"""
CLEAR_SHARE = 0.5
"""The share of a line that must be bar colour for a shape to have ended: most of it."""


def like(pixels: Pixels, colour: int, within: int = NOISE) -> Mask:
    """Which pixels are at most `within` levels from `colour` on every channel."""
    return distance(pixels, np.full_like(pixels, colour)) <= within


def bar_colour(picture: Picture) -> int | None:
    """The colour around the stage, if there is just one."""
    x, y, width, height = picture.grid.shown
    pixels = picture.pixels
    # The line next to the stage may hold a pixel of rounding.
    sides = [pixels[: max(y - 1, 0)], pixels[y + height + 1 :]]
    sides += [pixels[:, : max(x - 1, 0)], pixels[:, x + width + 1 :]]
    bars = [side[::2, ::2] for side in sides if side.size]
    colour = int(bars[0][0, 0]) if bars else None
    return colour if colour is not None and all(like(bar, colour).all() for bar in bars) else None


def covered_sides(
    actual: Picture, expected: Pixels, hidden: Mask, least: tuple[int, int], barred: bool
) -> Iterator[tuple[str, int]]:
    """Each side that has lost at least `least` lines, across or down, and how many it has lost.

    `expected` and `hidden` cover the part of the stage that is on the screen.
    """
    stage = actual.pixels[area(actual.grid.shown)]
    for side, turns in (("top", 0), ("right", 1), ("bottom", 2), ("left", 3)):
        shown, wanted = np.rot90(stage, turns), np.rot90(expected, turns)
        fewest = least[1 - turns % 2]
        colour = int(shown[0, shown.shape[1] // 2])
        depth = _depth(shown, colour)
        if depth < fewest - 1 or np.array_equal(shown[:depth], wanted[:depth]):
            continue
        # One more line, because the strip's end rarely falls between two picture pixels.
        depth += _mostly(shown[depth : depth + 1], wanted[depth : depth + 1], colour)
        lost = ~like(wanted[:depth], colour, DISTINCT) & ~np.rot90(hidden, turns)[:depth]
        lines = np.count_nonzero(2 * np.count_nonzero(lost, axis=1) > lost.shape[1])
        if lines >= fewest:
            # Without bars to go by, a colour of the scene's own may be a backdrop showing.
            foreign = (
                like(expected[::SAMPLE_STEP, ::SAMPLE_STEP], colour, DISTINCT).mean()
                < FOREIGN_SHARE
            )
            if foreign or (barred and bar_colour(actual) == colour):
                yield side, depth
        elif depth >= fewest and _cut(shown, wanted, lost[-fewest:], depth):
            yield side, depth


def _depth(shown: Pixels, colour: int) -> int:
    """How many lines from the top are wholly of `colour`."""
    depth, step = 0, 2
    while depth < len(shown):
        plain = like(shown[depth : depth + step], colour).all(axis=1)
        if not plain.all():
            return depth + int(plain.argmin())
        depth, step = depth + step, min(step * STEP_GROWTH, MOST_LINES)
    return len(shown)


def _mostly(shown: Pixels, wanted: Pixels, colour: int) -> bool:
    """Whether a line is nearer to `colour` than to what it should be."""
    to_colour = distance(shown, np.full_like(shown, colour))
    return bool(to_colour.sum() < distance(shown, wanted).sum())


def _cut(shown: Pixels, wanted: Pixels, lost: Mask, depth: int) -> bool:
    """Whether shapes that are intact right up to the strip should have gone on into it."""
    inside = slice(depth + 1, depth + 1 + CUT)
    if inside.stop > len(shown):
        return False
    through = lost.all(axis=0) & (distance(wanted[depth - 2], wanted[depth + 1]) <= SAME_SHAPE)
    intact = distance(shown[inside], wanted[inside]) <= DISTINCT
    # A strip that ends where a shape begins is only the room that an anchored piece has left.
    colour = int(shown[0, 0])
    begins = like(wanted[depth - 2], colour) & ~like(wanted[depth + 1], colour)
    if through.sum() < max(CUT, begins.sum() / 2) or intact[:, through].mean() <= INTACT_SHARE:
        return False
    # A shape that slid away from the side, whole, goes on past its other end.
    shown, wanted = shown[depth + 1 :, through], wanted[depth + 1 :, through]
    clear = np.asarray(like(wanted, colour).all(axis=1))
    past = int(clear.argmax()) + max(2, depth // 2)
    return not clear[past : past + 1].any() or bool(like(shown[past], colour).mean() > CLEAR_SHARE)
