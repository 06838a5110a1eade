"""A curve that a game drew with `arc` or `bezier`, whose edge may differ on another CPU."""

from typing import NamedTuple


class Curve(NamedTuple):
    """Where one such curve lies, and its colour."""

    colour: int
    """As 0xRRGGBB."""
    surface: tuple[int, int]
    """The size of the surface that it was drawn on, in whose pixels the rest is given."""
    box: tuple[int, int, int, int]
    """It lies within this x, y, width and height."""
    span: int
    """About how far it reaches, across or down."""
