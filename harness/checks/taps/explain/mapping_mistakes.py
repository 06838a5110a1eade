"""The usual ways to get the pointer's mapping wrong, and how to tell them from a hit box."""

from typing import NamedTuple

from harness.screen_items.rects import clip, fits
from harness.targets import Affine
from harness.viewport import Point, Rect, Viewport

_OFFSET_CURE = "Subtract the viewport's offset before dividing by its scale."
_SAME_PLACE = "Test the rectangle that is drawn, and map the pointer as the picture is placed."
LARGER_CURE = "Make the hit area the size that is drawn, or declare the target's `slop`."
_NEVER_MAPPED = (
    "The game never scales its input. Map the pointer back with the same scale and offset that "
    "place the picture."
)
ONE_VIEWPORT = "Map the pointer back with the same scale and offset that place the picture."


class Pattern(NamedTuple):
    """One way in which hit boxes lie elsewhere than their targets, with the words for it."""

    moved: Affine
    """From where a target is drawn to where it answers, in device pixels."""
    kind: str
    """Follows "answers", in the same words on every device."""
    cure: str
    detail: str = ""


def patterns(viewport: Viewport, density: float, earlier: Viewport | None) -> list[Pattern]:
    """Those that would move a target on this screen. `earlier` is the viewport before a resize."""
    drawn = Affine.of(viewport)
    (x, y), (across, down) = viewport.origin, viewport.scale
    stretch = Affine.of(Viewport.of(viewport.design, viewport.screen, "stretch"))
    size, side = max((abs(y), "height of the top"), (abs(x), "width of the left"))
    unscaled = "Divide both coordinates by the scale."
    believed = [
        (Affine.of(earlier or viewport), "as on the screen before the resize",
         "Work out the mapping again whenever the size changes.", ""),
        (Affine(across, 0, 0, down), "as if there were no bar", _OFFSET_CURE,
         f"{shift(-x / across, -y / down)}: the {side} bar" if size else ""),
        (Affine(), "as if pixels were design units", _NEVER_MAPPED, ""),
        (stretch, "as if the picture were stretched over the screen", ONE_VIEWPORT, ""),
        (Affine(across, 0, 0, down, x * across, y * down), "as if the bar were scaled too",
         _OFFSET_CURE, ""),
        (Affine(1, 0, 0, 1, x, y), "as if neither axis were scaled", unscaled, ""),
        (Affine(1, 0, 0, down, x, y), "as if x were not scaled", unscaled, ""),
        (Affine(across, 0, 0, 1, x, y), "as if y were not scaled", unscaled, ""),
        (Affine(0, down, across, 0, y, x), "with x and y swapped",
         "Check the order of the pointer's coordinates.", ""),
        (Affine(0, across, down, 0, x, y), "with x and y swapped",
         "Check the order of the pointer's coordinates.", ""),
        *(
            (drawn.then(Affine(1 / times, 0, 0, 1 / times)),
             "as if positions were multiplied by the pixel density",
             "Events are in pixels already; do not scale them by the density.", "")
            for times in sorted({density, 2})
        ),
    ]  # fmt: skip
    return [
        Pattern(drawn.inverse().then(belief), kind, cure, detail)
        for belief, kind, cure, detail in believed
        if belief != drawn
    ]


def measured(declared: Rect, real: Rect, slack: float, scale: Point) -> Pattern:
    """The difference between two boxes on a stage at `scale`, where no usual pattern fits."""
    across, down = real.width / declared.width, real.height / declared.height
    moved = Affine(across, 0, 0, down, real.x - declared.x * across, real.y - declared.y * down)
    grown = [found - size for found, size in zip(real.size, declared.size, strict=True)]
    if max(map(abs, grown)) <= slack:
        x, y = (a - b for a, b in zip(real.center, declared.center, strict=True))
        x, y = (gap if abs(gap) > slack / 4 else 0 for gap in (x, y))
        detail = shift(x / scale[0], y / scale[1])
        return Pattern(Affine(tx=x, ty=y), "at an offset", _SAME_PLACE, detail)
    if max(grown) <= slack and fits(clip(real, declared), real, slack):
        return Pattern(moved, "in a smaller box", "Give the hit area the size that is drawn.")
    if fits(clip(declared, real), declared, slack):
        return Pattern(moved, "in a larger box", LARGER_CURE)
    detail = f"at {across:.2f} times the width and {down:.2f} times the height"
    return Pattern(moved, "at the wrong scale", ONE_VIEWPORT, detail)


def shift(x: float, y: float) -> str:
    """An offset in design units, in words."""
    ways = (y, "too high", "too low"), (x, "too far left", "too far right")
    said = (f"{abs(by):.0f} units {low if by < 0 else high}" for by, low, high in ways if round(by))
    return " and ".join(said)
