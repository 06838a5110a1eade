"""A target with no label in a game with no design size, placed by a rule of the screen size."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from harness.declare.spelling import literal
from harness.devices.screen import Screen
from harness.targets import Target
from harness.viewport import Size

_FITS_PIXELS = 3
"""How far a rule may be out on a screen that it was not fitted to."""


class Length(NamedTuple):
    """So many pixels, and a share of the screen's width or height."""

    share: Fraction
    pixels: int

    @staticmethod
    def between(small: float, large: float, sides: Size) -> "Length":
        """The simplest that gives these two measurements, to a pixel, on these two sides."""
        growth = sides[1] - sides[0]
        slope = Fraction(round(large - small), growth)
        shares = (slope.limit_denominator(most) for most in range(1, growth + 1))
        share = next(share for share in shares if abs(share - slope) * growth <= 1)
        return Length(share, round(small - share * sides[0]))

    def on(self, side: int) -> float:
        return float(self.share * side + self.pixels)

    def source(self, side: str) -> str:
        """As Python, where the variable `side` has the screen's width or height."""
        if not self.share:
            return str(self.pixels)
        top, bottom = self.share.as_integer_ratio()
        share = side + f" * {top}" * (top != 1) + f" / {bottom}" * (bottom != 1)
        return share + f" {'-+'[self.pixels > 0]} {abs(self.pixels)}" * bool(self.pixels)


class Anchored(NamedTuple):
    """A target's name, and its x, y, width and height."""

    name: str
    box: tuple[Length, ...]

    @staticmethod
    def fitted(targets: Sequence[Target], screens: Sequence[Size]) -> "Anchored | None":
        """The straight line through the first two of three `targets`, if it holds for the third."""
        boxes = [one.rect for one in targets]
        sides = zip(screens[0] * 2, screens[1] * 2, strict=True)
        rule = Anchored(targets[0].name, tuple(map(Length.between, *boxes[:2], sides)))
        errors = (abs(a - b) for a, b in zip(rule._pixels(screens[2]), boxes[2], strict=True))
        return rule if max(errors) <= _FITS_PIXELS else None

    def on(self, screen: Screen) -> Target:
        box = screen.viewport.rect_to_design(self._pixels(screen.size))
        return Target(self.name, box, guessed=True)

    def source(self) -> str:
        """As Python, given `width`, `height` and a function `box` from pixels to design units."""
        lengths = map(Length.source, self.box, ("width", "height") * 2)
        return f"Target({literal(self.name)}, box(({', '.join(lengths)})), guessed=True)"

    def _pixels(self, size: Size) -> list[float]:
        return list(map(Length.on, self.box, size * 2))


def placed(targets: Sequence[Target | Anchored], screen: Screen) -> list[Target]:
    """`targets` on one screen."""
    return [one.on(screen) if isinstance(one, Anchored) else one for one in targets]
