"""Is the picture in the right place, with clean bars?"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from harness.checks.frame import Frame
from harness.declare.scene_spec import SceneSpec
from harness.imaging.grid import Pixels, area
from harness.results.findings import Finding
from harness.runner import UNPAINTED, Observation, Stopped
from harness.viewport import Box, has_bars

PLACEMENT_VERSION = 1
"""Raise it whenever the placement or bars check can find more, so that old passes are retried."""
_FEATURELESS = "the picture has too little in it to be placed"
_UNJUDGED = "-featureless"


class Presentation(NamedTuple):
    findings: list[Finding]
    not_checked: dict[str, str]
    placed: str
    """For the manifest: says that this frame needs no second look under these settings."""


def check_presentation(
    frame: Frame, recorded: str, reference: Callable[[], Pixels]
) -> Presentation:
    """`recorded` is the manifest's `placed`, if this very frame was accepted."""
    scene = frame.game.scene
    if scene.policy == "screen":
        return Presentation([], {"misplaced": "the screen policy has no stage"}, "")
    terms = _terms(scene)
    if recorded.removesuffix(_UNJUDGED) == terms:
        return Presentation([], {"misplaced": _FEATURELESS} if recorded != terms else {}, recorded)

    from harness.imaging.placement.judge import check_placement

    dirty, provable = _dirty_bars(frame) if has_bars(scene.policy) else ([], True)
    try:
        expected = reference()
    except Stopped as stop:
        return Presentation(dirty, {"misplaced": f"at design size: {stop.message}"}, "")
    misplaced = check_placement(
        frame.picture,
        expected,
        policy=scene.policy,
        masks=scene.settings.masks,
        max_distortion=scene.settings.max_distortion,
    )
    findings = [*(misplaced or ()), *dirty]
    placed = terms + _UNJUDGED * (misplaced is None) if provable and not findings else ""
    return Presentation(findings, {"misplaced": _FEATURELESS} if misplaced is None else {}, placed)


def ignores_screen(view: Observation) -> list[Finding]:
    if view.fixed_size is None:
        return []
    width, height = view.fixed_size
    message = (
        f"the window is {width}x{height} whatever the screen, so the harness scaled it.\n"
        "To fill the screen, give set_mode the flags SCALED | FULLSCREEN, or lay out for its size."
    )
    return [Finding("ignores-screen", "warning", message, kind="fixed window")]


def _terms(scene: SceneSpec) -> str:
    settings = scene.settings
    terms = PLACEMENT_VERSION, scene.policy, settings.masks, settings.max_distortion
    return xxh3_64_hexdigest(repr(terms).encode())[:8]


def _dirty_bars(frame: Frame) -> tuple[list[Finding], bool]:
    """Also says whether the frame alone settles it."""
    viewport = frame.picture.grid.viewport
    bars = [bar for bar in viewport.bars if min(bar[2:]) > 1]  # A single line is rounding.
    dirty = [bar for bar in bars if (_sample(frame.raw, bar) == UNPAINTED << 24).mean() > 0.5]
    how, provable = "never painted", True
    if not dirty and frame.game.scene.is_program:
        # Bars that were cleared once stay clean only while nothing strays into them.
        marked = [bar for bar in bars if _is_marked(frame.pixels[area(bar)])]
        if marked and (later := frame.game.repainted()) is not None:
            dirty = [b for b in marked if (_sample(later, b) >> 24 == UNPAINTED).mean() > 0.5]
        how, provable = "left showing earlier frames", not marked
    if not dirty:
        return [], provable
    message = (
        f"{'both bars are' if dirty[1:] else 'a bar is'} {how}; on a device, whatever was drawn "
        "there stays.\nFill the whole screen before you draw each frame."
    )
    regions = [viewport.rect_to_design(bar) for bar in dirty]
    boxes = tuple((round(x), round(y), round(w), round(h)) for x, y, w, h in regions)
    return [Finding("bars-dirty", "error", message, kind=how, regions=boxes)], False


def _sample(pixels: Pixels, bar: Box) -> Pixels:
    return pixels[area(bar)][::3, ::3]


def _is_marked(bar: Pixels) -> bool:
    return bool((bar != bar[0, 0]).any())
