"""target-small and text-small: sizes against the platforms' own figures."""

import math
from collections.abc import Iterator, Sequence

from harness.checks.layout.overlap import neighbours
from harness.checks.layout.shape import Shape, overlap, region
from harness.declare.settings import Settings
from harness.devices import Device
from harness.devices.screen import Screen
from harness.devices.size_rules import Minimum, SizeRules
from harness.results.findings import Finding
from harness.support.wording import quoted
from harness.targets import Affine, PlacedTarget, Target, Text

_FONT_SHRINK = 0.6875
"""The share of `n` that pygame's `Font(None, n)` takes as its size, rounded down."""
_TANGENT = 1e-6
"""Device pixels of overlap that are only rounding error."""


def small_targets(
    shapes: Sequence[Shape], device: Device, screen: Screen, rules: SizeRules
) -> Iterator[Finding]:
    """A target-small finding for each shape under the size that the platform recommends.

    It is an error if the shape is also under WCAG's minimum and close to another target, and
    otherwise a warning.
    """
    advised = rules.target
    error_below = minimum_pixels(rules.crowded_target, rules, screen)
    warn_below = minimum_pixels(advised, rules, screen)
    crowded = _crowded(shapes, error_below)
    for index, shape in enumerate(shapes):
        size = shape.placed.size
        if min(size) >= warn_below:
            continue
        is_error = index in crowded
        minimum = rules.crowded_target if is_error else advised
        found, required = measured(size, device, rules), f"{minimum.size:g} {rules.unit}"
        own = shape.placed.target.rect.size
        wide, tall = (
            math.ceil(max(units, units * warn_below / pixels) if pixels else units)
            for units, pixels in zip(own, size, strict=True)
        )
        close = f', and too close to "{crowded[index]}"' if is_error else ""
        yield Finding(
            "target-small",
            "error" if is_error else "warning",
            f'"{shape.name}" is {found}, under the {"minimum" if is_error else "recommended"} '
            f"{required}{close}.",
            fix=f"Make it at least {wide}x{tall} units: {advised.size:g} {rules.unit} here.",
            targets=(shape.name,),
            kind="too small" if is_error else "smaller than recommended",
            regions=(region(shape.bounds, screen.viewport),),
            required=required,
            found=found,
            source=minimum.source,
        )


def _crowded(shapes: Sequence[Shape], least: float) -> dict[int, str]:
    """The shapes under `least` pixels that WCAG's spacing exception does not cover.

    A circle `least` across, centred on such a shape, meets another target or another small one's
    circle. Gives the name of that other target, by the shape's index.
    """
    circles = {
        index: Shape.of(
            PlacedTarget(Target(shape.name, center=shape.center, radius=least / 2), Affine())
        )
        for index, shape in enumerate(shapes)
        if min(shape.placed.size) < least
    }
    owners = {id(circle): index for index, circle in circles.items()}
    crowded: dict[int, str] = {}
    for pair in neighbours([*shapes, *circles.values()], _TANGENT) if circles else ():
        for circle, other in (pair, pair[::-1]):
            index = owners.get(id(circle))
            if index is None or index in crowded or circle.name == other.name:
                continue
            if overlap(circle, other, _TANGENT):
                crowded[index] = other.name
    return crowded


def declared_texts(settings: Settings, screen: Screen) -> Iterator[Text]:
    """The `text_sizes` setting, at the sizes that pygame draws."""
    for text, given in settings.text_sizes.items():
        font, size = given if isinstance(given, tuple) else (None, given)
        units = max(math.floor(size * _FONT_SHRINK), 1) if font is None else size
        yield Text(text, units * screen.viewport.scale[1], default_font=font is None)


def small_text(
    texts: Sequence[Text], device: Device, screen: Screen, rules: SizeRules
) -> Iterator[Finding]:
    """A text-small finding for each text under the platform's least font size, at its smallest."""
    minimum = rules.text
    least = minimum_pixels(minimum, rules, screen)
    smallest: dict[str, Text] = {}
    for text in texts:
        if text.size < least and text.size < smallest.setdefault(text.text, text).size:
            smallest[text.text] = text
    for text in smallest.values():
        found = measured([text.size], device, rules)
        required = f"{minimum.size:g} {rules.unit}"
        units = math.ceil(least / screen.viewport.scale[1])
        fix = f"Use a font size of at least {units} units."
        if text.default_font:
            fix = (
                f"Use at least Font(None, {math.ceil(units / _FONT_SHRINK)}): the default font "
                'is 69% of its number. For another font, give text_sizes ("its name", size).'
            )
        yield Finding(
            "text-small",
            "error",
            f"the text {quoted(text.text)} is {found}, under the minimum {required}.",
            fix=fix,
            targets=(text.text,),
            kind="too small to read",
            regions=(region(text.bounds, screen.viewport),) if text.bounds else (),
            required=required,
            found=found,
            source=minimum.source,
        )


def minimum_pixels(minimum: Minimum, rules: SizeRules, screen: Screen) -> float:
    """`minimum` in device pixels, less what flooring the stage to whole pixels may have cost."""
    shortest = min(screen.viewport.stage[2:])
    return minimum.size * rules.scale * shortest / (shortest + 1)


def measured(pixels: Sequence[float], device: Device, rules: SizeRules) -> str:
    """Lengths in pixels as words for a finding, such as `40x20 pt (6.6x3.3 mm)`."""
    # Rounded down, so that a size under 24 never reads as 24.
    points = "x".join(f"{math.floor(side / rules.scale * 10 + 1e-6) / 10:g}" for side in pixels)
    if device.ppi is None:
        return f"{points} {rules.unit}"
    millimetres = "x".join(f"{side / device.ppi * 25.4:.1f}" for side in pixels)
    return f"{points} {rules.unit} ({millimetres} mm)"
