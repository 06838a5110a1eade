"""Cuts plain bars off a picture, so that they are stored as one colour and not as pixels."""

from harness.imaging.grid import Grid, Picture, area
from harness.viewport import Box


def trim(picture: Picture) -> tuple[Box, int | None]:
    """The part of `picture` worth keeping, and the one colour outside it, if there is any."""
    grid = picture.grid
    sides = [picture.pixels[area(bar)] for bar in grid.picture.bars]
    colour = int(sides[0][0, 0]) if sides else None
    plain = bool(sides) and all((side == colour).all() for side in sides)
    return kept(grid, plain), colour if plain else None


def kept(grid: Grid, plain_bars: bool) -> Box:
    """The part of a picture that is stored: only the stage, if the bars are plain."""
    return grid.shown if plain_bars else (0, 0, *grid.size)


def within(inner: Box, outer: Box) -> Box | None:
    """`inner`, counted from the corner of `outer`; None unless `outer` holds all of it."""
    x, y, width, height = inner[0] - outer[0], inner[1] - outer[1], *inner[2:]
    fits = 0 <= x <= outer[2] - width and 0 <= y <= outer[3] - height
    return (x, y, width, height) if fits else None
