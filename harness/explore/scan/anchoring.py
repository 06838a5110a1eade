"""Targets that move with the screen's edges, for a game that has no design size."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from harness.devices.screen import Screen
from harness.targets import Target
from harness.viewport import Size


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
        if not self.share:
            return str(self.pixels)
        top, bottom = self.share.as_integer_ratio()
        share = side + f" * {top}" * (top != 1) + f" / {bottom}" * (bottom != 1)
        return share + f" {'-+'[self.pixels > 0]} {abs(self.pixels)}" * bool(self.pixels)


@dataclass(frozen=True)
class Anchored:
    """Targets whose boxes depend on the screen's size. Call it with a screen to get them."""

    boxes: dict[str, tuple[Length, ...]]
    """Each target's x, y, width and height."""

    @staticmethod
    def of(small: Sequence[Target], large: Sequence[Target], screens: Sequence[Size]) -> "Anchored":
        """From the targets as they were measured, in pixels, on the first two of `screens`."""
        others = {target.name: target.rect for target in large}
        sides = list(zip(screens[0] * 2, screens[1] * 2, strict=True))
        return Anchored(
            {
                target.name: tuple(map(Length.between, target.rect, others[target.name], sides))
                for target in small
                if target.name in others
            }
        )

    def without(self, names: Collection[str]) -> "Anchored":
        return Anchored({name: box for name, box in self.boxes.items() if name not in names})

    def __call__(self, screen: Screen) -> Iterator[Target]:
        for name, box in self.boxes.items():
            pixels = [length.on(side) for length, side in zip(box, screen.size * 2, strict=True)]
            yield Target(name, screen.viewport.rect_to_design(pixels))
