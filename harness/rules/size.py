"""target-small and text-small: sizes in pt or dp, against the platforms' own figures."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.devices import Device
from harness.findings import Finding
from harness.rules.shape import Shape, region
from harness.screen import Screen
from harness.targets import Text


class _Minimum(NamedTuple):
    size: float
    """In pt or dp."""
    source: str


_APPLE = "Apple Human Interface Guidelines, Designing for games"
_ANY_TARGET = _Minimum(24, "WCAG 2.2, 2.5.8 Target Size (Minimum)")
_ANY_TOUCH_TARGET = _Minimum(44, "WCAG 2.2, 2.5.5 Target Size (Enhanced)")
_TARGETS = {
    ("ios", "touch"): _Minimum(44, _APPLE),
    ("android", "touch"): _Minimum(48, "Android Accessibility Help, Touch target size"),
    ("macos", "mouse"): _Minimum(28, _APPLE),
}
_TEXT = {
    "ios": _Minimum(11, _APPLE),
    "macos": _Minimum(10, _APPLE),
    "tvos": _Minimum(23, _APPLE),
    "android": _Minimum(11, "Android Lint, SmallSp"),
    "android-tv": _Minimum(13, "Xbox Accessibility Guideline 101: 26 px at 1080p"),
}
_ANY_TEXT = _Minimum(10, f"{_APPLE}: the figure for macOS, the lowest of any platform")
_QUOTED = 40


def small_targets(shapes: Sequence[Shape], device: Device, screen: Screen) -> Iterator[Finding]:
    usual = _ANY_TOUCH_TARGET if device.pointer == "touch" else _ANY_TARGET
    advised = _TARGETS.get((device.platform.lower(), device.pointer), usual)
    error_below, warn_below = _pixels(_ANY_TARGET, screen), _pixels(advised, screen)
    for shape in shapes:
        size = shape.placed.size
        if min(size) >= warn_below:
            continue
        is_error = min(size) < error_below
        minimum = _ANY_TARGET if is_error else advised
        found, required = _measured(size, device, screen), f"{minimum.size:g} {_unit(device)}"
        own = shape.placed.target.rect.size
        wide, tall = (
            math.ceil(max(units, units * warn_below / pixels) if pixels else units)
            for units, pixels in zip(own, size, strict=True)
        )
        yield Finding(
            "target-small",
            "error" if is_error else "warning",
            f'"{shape.name}" is {found}, under the {"minimum" if is_error else "recommended"} '
            f"{required}.\n"
            f"Make it at least {wide}x{tall} units: {advised.size:g} {_unit(device)} here.",
            targets=(shape.name,),
            kind="too small" if is_error else "smaller than recommended",
            regions=(region(shape.bounds, screen.viewport),),
            required=required,
            found=found,
            source=minimum.source,
        )


def small_text(texts: Sequence[Text], device: Device, screen: Screen) -> Iterator[Finding]:
    minimum = _TEXT.get(device.platform.lower(), _ANY_TEXT)
    least = _pixels(minimum, screen)
    smallest: dict[str, Text] = {}
    for text in texts:
        if text.size < least and text.size < smallest.setdefault(text.text, text).size:
            smallest[text.text] = text
    for text in smallest.values():
        found = _measured([text.size], device, screen)
        required, words = f"{minimum.size:g} {_unit(device)}", " ".join(text.text.split())
        quoted = words if len(words) <= _QUOTED else f"{words[: _QUOTED - 3]}..."
        yield Finding(
            "text-small",
            "error",
            f'the text "{quoted}" is {found}, under the minimum {required}.\n'
            f"Use a font size of at least {math.ceil(least / screen.viewport.scale[1])} units.",
            targets=(text.text,),
            kind="too small to read",
            regions=(region(text.bounds, screen.viewport),) if text.bounds else (),
            required=required,
            found=found,
            source=minimum.source,
        )


def _pixels(minimum: _Minimum, screen: Screen) -> float:
    """`minimum` in device pixels, less what flooring the stage to whole pixels may have cost."""
    shortest = min(screen.viewport.stage[2:])
    return minimum.size * screen.scale * shortest / (shortest + 1)


def _unit(device: Device) -> str:
    return "dp" if device.platform.lower().startswith("android") else "pt"


def _measured(pixels: Sequence[float], device: Device, screen: Screen) -> str:
    # Rounded down, so that a size under 24 never reads as 24.
    points = "x".join(f"{math.floor(side / screen.scale * 10 + 1e-6) / 10:g}" for side in pixels)
    if device.ppi is None:
        return f"{points} {_unit(device)}"
    millimetres = "x".join(f"{side / device.ppi * 25.4:.1f}" for side in pixels)
    return f"{points} {_unit(device)} ({millimetres} mm)"
