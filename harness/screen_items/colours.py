"""A frame as a coarse grid of colours, to tell apart screens that have nothing to read."""

from collections import Counter
from typing import NamedTuple

GRID = 32
"""Cells along each side."""
_LEVELS = 20
"""Of 255: how far a cell's colour must move to have changed."""
_CLOSELY, _ROUGHLY = 0.08, 0.4
"""The share of the still cells that differs between two screens: where only the picture can tell,
and where they have words in common. A toggle changes about 0.03."""
_OTHER_PALETTE = 0.5
"""The share of all colours that two pictures must have in common, when most of each is moving."""


class Colours(NamedTuple):
    """The mean colour of each cell, and which cells are animated."""

    rgb: bytes
    moving: frozenset[int] = frozenset()

    @property
    def brightness(self) -> float:
        """From 0 to 255."""
        return sum(self.rgb) / len(self.rgb)

    @property
    def blank(self) -> bool:
        """Whether it is all one colour."""
        return self.rgb == self.rgb[:3] * (len(self.rgb) // 3)

    def changed(self, other: "Colours") -> frozenset[int]:
        """The cells whose colours differ in `other`."""
        pairs = enumerate(zip(self.rgb, other.rgb, strict=True) if self.rgb != other.rgb else ())
        return frozenset(index // 3 for index, (a, b) in pairs if abs(a - b) > _LEVELS)


def colours_differ(one: Colours, other: Colours, closely: bool) -> bool:
    """Whether two pictures differ by more than their animations and a toggle would explain."""
    moving, cells = one.moving | other.moving, GRID * GRID
    if 4 * len(moving) > cells:
        return (_palette(one) & _palette(other)).total() < _OTHER_PALETTE * cells
    share = len(one.changed(other) - moving) / (cells - len(moving))
    return share > (_CLOSELY + 4 * len(moving) / cells if closely else _ROUGHLY)


def _palette(colours: Colours) -> Counter[tuple[int, ...]]:
    coarse = [level >> 6 for level in colours.rgb]
    return Counter(zip(coarse[::3], coarse[1::3], coarse[2::3], strict=True))
