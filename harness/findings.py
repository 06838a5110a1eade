"""What a check can find."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from harness.viewport import Box

GOLDEN = ("picture-changed", "baseline-missing", "baseline-unreadable")
"""The findings that call for a new picture. `results.RECORDABLE` has all that recording clears."""
PRESENTATION = ("misplaced", "bars-dirty", "resize-stale", "ignores-screen")
TAPS = ("tap-missed", "tap-wrong", "tap-stray", "tap-doubled")
LAYOUT = (
    "target-offscreen",
    "target-unsafe",
    "target-small",
    "target-overlap",
    "text-small",
    "distorted",
    "unsupported-shape",
)
RUN = ("crashed", "timed-out", "unstable")
STEPS = ("step-failed",)
NO_PICTURE = RUN + STEPS
"""The findings that keep a picture from being recorded."""
ALLOWABLE = PRESENTATION + TAPS + LAYOUT + STEPS


class Finding(Struct, frozen=True, omit_defaults=True):
    code: str
    severity: Literal["error", "warning"]
    message: str
    """What, where and by how much; then, on a line of its own, what to do."""
    targets: tuple[str, ...] = ()
    kind: str = ""
    """The same words on every device that has the same problem, such as "moved 1 right"."""
    regions: tuple[Box, ...] = ()
    """In design units."""
    required: str = ""
    found: str = ""
    source: str = ""
    """Who sets the required figure."""
    output: str = ""
    """The game's own traceback and output."""
    reason: str = ""
    """Why the project allows this finding, if it does."""


def any_fails(findings: Iterable[Finding], strict: bool) -> bool:
    return any(strict or finding.severity == "error" for finding in findings)
