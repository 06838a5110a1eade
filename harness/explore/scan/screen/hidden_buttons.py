"""Finding buttons that the list of what is drawn lacks, or that answer beside where they are drawn.

Such a button may be painted into a backdrop, or drawn by OpenGL.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from harness.explore.scan.screen.buttons import BOARD, ButtonFinder, Tapped
from harness.explore.scan.screen.hit_box import hit_box, is_round
from harness.explore.scan.screen.tappable import middle
from harness.explore.scan.screen.trying import Answer
from harness.imaging.grid import Pixels
from harness.imaging.pixels import distance
from harness.protocol.drawn import Item
from harness.screen_items import Button
from harness.screen_items.rects import area
from harness.viewport import Point, Rect

_LEAST_SIDE = 6
_LARGEST_SHARE = 0.3
"""What covers more of the screen than this is a playing field, and no button."""
_MOST_PLACES, _MOST_DEAD = 40, 6
_MOST_FOUND = 12
"""Each costs tens of taps to measure."""
_REACHES = (0.45, 1)
"""From a dead button's middle, in its own widths and heights: just inside it, and outside."""
_CONTRASTS = (110, 50, 12)
"""Levels of 255 across the edge of a shape: bold, plain and faint."""
_GAPS_ACROSS, _LEAST_GAPS = 160, 2.5
"""Edges are one shape if the screen is this many times their gap; a shape is this many gaps."""
_COLUMN, _LATTICE = 30, 10
"""Places down the middle of the screen, where menus are; and along each side of all of it."""


class Hunter:
    """Looks for more buttons than those that `finder` has `found`, and adds them to that."""

    def __init__(self, finder: ButtonFinder, found: list[Tapped], picture: Pixels) -> None:
        self._finder, self._found, self._picture = finder, found, picture
        self._screen = finder.drawn.screen
        self._covered = [one.button.outer for one in found if one.button]
        self._added = 0
        alike = Counter(box.size for box in finder.tested)
        sized = [box for box in finder.tested if self._is_button_sized(box)]
        self._hints = [box for box in sized if alike[box.size] < BOARD]
        self._has_board = finder.has_board or len(self._hints) < len(sized)

    def hunt(self, by_picture: bool, thorough: bool) -> None:
        """Tap where the game tests taps, and around dead buttons.

        Failing those, it may go on to what stands out in the picture, and if `thorough`, all over.
        """
        answering = [one.at for one in self._found]
        self._sweep([box.center for box in self._hints if not any(map(box.contains, answering))])
        if not self._finder.anywhere:
            dead = self._finder.dead(self._found)[:_MOST_DEAD]
            self._sweep([at for thing in dead for at in _around(thing.bounds)])
        if self._has_board:
            return
        if by_picture and (not self._found or self._finder.drawn.unseen):
            self._sweep(_shapes(self._picture))
        if thorough and not self._found:
            self._sweep(_lattice(self._screen))

    def _sweep(self, places: Sequence[Point]) -> None:
        places = [at for at in dict.fromkeys(places) if self._is_open(at)]
        for index, answer in self._finder.sweep(places):
            if self._is_open(at := places[index]):
                self._add(at, answer)
            if self._added >= _MOST_FOUND:
                return

    def _is_open(self, at: Point) -> bool:
        free = not any(box.contains(at) for box in self._covered)
        return free and self._screen.contains(at) and self._added < _MOST_FOUND

    def _add(self, at: Point, answer: Answer) -> None:
        def alike(place: Point) -> bool:
            other = self._finder.answer(place, like=answer)
            return other is not None and other.is_like(answer)

        guesses = sorted((box for box in self._hints if box.contains(at)), key=area)
        hidden = guesses and not self._shows_something(guesses[0])
        if hidden and not self._finder.dead(self._found):
            return  # Nothing is drawn there, and no button lacks a hit box.
        box = hit_box(alike, at, guesses, self._screen)
        self._covered.append(box)
        self._added += 1
        if self._finder.trier.cut_short:
            return  # It was not measured to the end.
        if not self._is_button_sized(box) or any(box.contains(one.at) for one in self._found):
            return
        if self._is_on_board(box):
            self._added += _MOST_FOUND // 2
        elif drawn := self._drawn_for(box):
            self._found.append(Tapped(at, answer, drawn, beside=True))
        elif self._shows_something(box):
            face = Item("shape", "", box, form="round" if is_round(alike, box) else "rect")
            self._found.append(Tapped(box.center, answer, Button(None, face, box, box)))

    def _is_on_board(self, box: Rect) -> bool:
        """Whether taps answer on all sides of `box`, as they do around a square of a board."""
        (x, y), gap = box.center, _LEAST_SIDE
        sides = (box.x - gap, y), (box.right + gap, y), (x, box.y - gap), (x, box.bottom + gap)
        return all(map(self._finder.answer, sides))

    def _drawn_for(self, box: Rect) -> Button | None:
        """The dead thing that a hit box belongs to, though it misses that thing's middle."""
        alive = [one.button for one in self._found]
        dead = [t for t in self._finder.things if t.label and t not in alive]
        sized = [t for t in dead if 0.5 < area(t.bounds) / area(box) < 2 and t.face]
        near = [t for t in dead if t.bounds.overlaps(box) and area(t.bounds) < 2 * area(box)]
        stray = [] if self._shows_something(box) else sized
        return min(
            near or stray, key=lambda t: np.hypot(*np.subtract(middle(t), box.center)), default=None
        )

    def _is_button_sized(self, box: Rect) -> bool:
        fits = min(box.size) >= _LEAST_SIDE and area(box) <= _LARGEST_SHARE * area(self._screen)
        return fits and self._screen.contains(box.center)

    def _shows_something(self, box: Rect) -> bool:
        x, y, width, height = map(int, box)
        part = self._picture[max(y - 2, 0) : y + height + 2, max(x - 2, 0) : x + width + 2]
        return bool((part != part[0, 0]).any())


def _around(box: Rect) -> Iterator[Point]:
    """Just inside each side of `box`, and then as far outside as a misplaced hit box may be."""
    (x, y), (width, height) = box.center, box.size
    for reach in _REACHES:
        yield from ((x, y + reach * height), (x, y - reach * height))
        yield from ((x + reach * width, y), (x - reach * width, y))


def _shapes(picture: Pixels) -> list[Point]:
    """The middle of each word, icon or panel: the boldest first, which stand out on a backdrop."""
    from scipy import ndimage

    here = picture[1:, 1:]
    contrast = np.maximum(distance(here, picture[1:, :-1]), distance(here, picture[:-1, 1:]))
    gap = max(2, max(picture.shape) // _GAPS_ACROSS)
    found: list[Point] = []
    for least in _CONTRASTS:
        joined = ndimage.maximum_filter(contrast > least, size=(gap, 2 * gap))
        boxes = ndimage.find_objects(ndimage.label(joined)[0])
        for rows, columns in sorted(boxes, key=lambda box: -joined[box].size)[: 4 * _MOST_PLACES]:
            x, y = (columns.start + columns.stop) // 2, (rows.start + rows.stop) // 2
            large = min(joined[rows, columns].shape) >= _LEAST_GAPS * gap
            if large and all(max(abs(x - a), abs(y - b)) > 2 * gap for a, b in found):
                found.append((x, y))
    return found[:_MOST_PLACES]


def _lattice(screen: Rect) -> list[Point]:
    width, height = screen.size
    shares = [(step + 0.5) / _LATTICE for step in range(_LATTICE)]
    column = [(width / 2, (step + 0.5) / _COLUMN * height) for step in range(_COLUMN)]
    return column + [(x * width, y * height) for y, x in product(shares, shares)]
