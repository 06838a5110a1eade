"""The usual wrong ways to put a stage on a screen, and a misplaced picture in words."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from harness.results.findings import Finding
from harness.support.wording import direction, in_pixels
from harness.viewport import Policy, Rect, Size, Viewport

FOLLOW_POLICY = "Scale as the policy says, or declare the policy that the game really has."
ONE_VIEWPORT = "Take the scale and the offset from one Viewport, made for the screen's real size."

EDGE_SLACK = 1.5
"""Device pixels by which a measured edge may be out: one of rounding, half of measuring."""
SIZE_SLACK = 0.004
"""The share of a large stage's size by which a measured edge may be out. Tuned on examples."""
UNIT_SLACK = 0.5
"""Design units allowed besides, since patches are measured in the picture. Tuned on examples."""
STRETCHED = 0.012
"""The share by which the axes' scales differ in a stage that is called stretched.

Tuned on examples.
"""
RESIZED = 0.01
"""The share by which the size is out in a stage that is called too large or too small.

Tuned on examples.
"""


class Mistake(NamedTuple):
    """A usual wrong way to place the stage, with its name and its fix."""

    stage: Rect
    """Where it puts the design area, in device pixels."""
    kind: str
    fix: str
    layered: bool = False
    """Whether one layer of a correct picture, such as a backdrop, may well lie there."""


def mistakes(intended: Viewport, policy: Policy) -> Iterator[Mistake]:
    """The usual mistakes under `policy`, likeliest first: two can give the same stage."""
    design, screen = intended.design, intended.screen
    x, y, width, height = intended.stage

    def stage(named: str) -> Rect:
        return Rect(*Viewport.of(design, screen, named).stage)

    def centred(size: Size) -> Size:
        return (screen[0] - size[0]) // 2, (screen[1] - size[1]) // 2

    def sized(size: Size, kind: str, fix: str) -> Iterator[Mistake]:
        yield Mistake(Rect(0, 0, *size), kind, fix)
        yield Mistake(Rect(*centred(size), *size), kind, fix)

    if policy == "integer":
        fix = "Floor the scale to a whole number: divide with //."
        yield Mistake(stage("fit"), "not scaled by a whole number", fix, layered=True)
        times = math.ceil(stage("fit").width / design[0])
        yield from sized((design[0] * times, design[1] * times), "scale rounded up", fix)
    fix = "Scale both axes by one ratio, or declare the policy that the game really has."
    yield Mistake(stage("stretch"), "stretched over the whole screen", fix, layered=True)
    yield Mistake(stage("fill"), "scaled to fill the screen", FOLLOW_POLICY, layered=True)
    yield Mistake(stage("fit"), "scaled to fit inside the screen", FOLLOW_POLICY, layered=True)
    fix = "Add the viewport's offset when drawing: half of the screen's size less the stage's."
    yield Mistake(Rect(0, 0, width, height), "not centred", fix)
    yield Mistake(Rect(2 * x, 2 * y, width, height), "centred twice", fix)
    yield from sized(design, "not scaled", "Draw at design size, then scale that onto the stage.")
    yield Mistake(stage("integer"), "scaled by a whole number", FOLLOW_POLICY)
    fix = "Centre the scaled size, not the design size: (screen - design * scale) / 2."
    yield Mistake(Rect(*centred(design), width, height), "centred without the scale", fix)


def same_stage(one: Rect, other: Rect, intended: Viewport) -> bool:
    """Whether two stages agree as closely as one can be measured."""
    slack = np.maximum(EDGE_SLACK, SIZE_SLACK * np.array(other.size)) + UNIT_SLACK * np.array(
        intended.scale
    )
    corners = [np.array([(r.left, r.top), (r.right, r.bottom)]) for r in (one, other)]
    return bool((abs(corners[0] - corners[1]) <= slack).all())


def misplaced(kind: str, what: str, fix: str, *, required: str = "", found: str = "") -> Finding:
    """A `misplaced` error with this headline and fix."""
    return Finding(
        "misplaced",
        "error",
        f"{what}.",
        fix=fix,
        kind=kind,
        required=required,
        found=found,
        source="the scene's policy",
    )


def wrong_stage(
    stage: Rect, mistake: Mistake | None, intended: Viewport, max_distortion: float
) -> list[Finding]:
    """The findings for a picture that was drawn on `stage`."""
    right = Rect(*intended.stage)
    stage = mistake.stage if mistake else stage
    across, down = stage.width / right.width, stage.height / right.height
    stretch = max(across / down, down / across) - 1
    if stretch > STRETCHED:
        kind, amount = "stretched", f"{across:.1%} of its width and {down:.1%} of its height"
    elif abs(across + down - 2) / 2 > RESIZED:
        kind = "too large" if across > 1 else "too small"
        amount = f"{(across + down) / 2:.1%} of its size"
    else:
        moved = (np.array(stage.center) - right.center) / intended.scale
        kind, amount = "off centre", f"{direction(*moved.tolist())}, in design units"
    kind, fix = (mistake.kind, mistake.fix) if mistake else (kind, ONE_VIEWPORT)
    found, required = in_pixels(stage), in_pixels(right)
    what = f"the picture is {kind}: {amount}. It covers {found}, not {required}"
    findings = [misplaced(kind, what, fix, required=required, found=found)]

    # Keeping its proportions where the policy asks for a stretch is wrong, but not distorted.
    shape = stage.width * intended.design[1] / (stage.height * intended.design[0])
    excess = max(shape, 1 / shape) / (max(intended.scale) / min(intended.scale)) - 1
    if excess > max_distortion:
        findings.append(
            Finding(
                "distorted",
                "error",
                f"the picture is {excess:.1%} more out of proportion than the policy asks for.",
                fix="Scale both axes alike, or raise max_distortion if this is intended.",
                kind="out of proportion",
                required=f"at most {max_distortion:.1%}",
                found=f"{excess:.1%}",
                source="the max_distortion setting",
            )
        )
    return findings
