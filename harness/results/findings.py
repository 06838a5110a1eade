"""`Finding`, which is one fault in a cell, and the codes that findings have."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from harness.results.evidence import CodeLine, Crash, Edit, HitBox, Lead
from harness.viewport import Box

GOLDEN = ("picture-changed", "baseline-missing", "baseline-unreadable")
"""The findings that call for a new picture. `RECORDABLE` has all that recording clears."""
COVERAGE_LOST = "coverage-lost"
TAP_CHANGED = "tap-changed"
RENAMED = "renamed"
RECORDABLE = (*GOLDEN, COVERAGE_LOST, TAP_CHANGED, RENAMED)
"""The findings that `accept` and `update` clear. Nothing else can be cleared that way."""
PICTURE_BLANK = "picture-blank"
"""Keeps a picture from being recorded, unless it is allowed."""
RESIZE_STALE = "resize-stale"
PRESENTATION = (
    PICTURE_BLANK,
    "misplaced",
    "bars-dirty",
    RESIZE_STALE,
    "ignores-screen",
    "window-too-large",
)
TAPS = ("tap-missed", "tap-wrong", "tap-stray", "tap-doubled")
LOOKS_PRESSED = "tap-idle"
"""A warning, given once, when a target that only looks pressed is first recorded."""
BUTTON_STUCK, BUTTON_HIDDEN = "button-stuck", "button-hidden"
WHEEL_CLICKS, UNREACHABLE = "wheel-clicks", "button-unreachable"
TAP_AFTER_HOVER, TAP_POSTPONED = "tap-after-hover", "tap-postponed"
TAP_LOST, BUTTON_UNFADED = "tap-lost", "button-unfaded"
MOUSE_ONLY, SLIDE_ONLY = "button-mouse-only", "button-slide-only"
GESTURES = (
    BUTTON_STUCK,
    BUTTON_HIDDEN,
    WHEEL_CLICKS,
    UNREACHABLE,
    TAP_AFTER_HOVER,
    TAP_POSTPONED,
    TAP_LOST,
    MOUSE_ONLY,
    SLIDE_ONLY,
    BUTTON_UNFADED,
)
GAME_WIDE = (WHEEL_CLICKS,)
"""Faults of a whole game. Of the cells that show one, a run's results report the first."""
BUTTON_DEAD, BUTTON_UNLISTED = BUTTONS = "button-dead", "button-unlisted"
"""Warnings about a new button: it does nothing, or the scene's list of targets lacks it."""
LAYOUT = (
    "target-missing",
    "target-offscreen",
    "target-unsafe",
    "target-small",
    "target-overlap",
    "text-small",
    "distorted",
    "unsupported-shape",
)
TEXT = ("text-clipped", "text-overlap", "text-unsafe", "glyph-missing", "text-faint")
"""With text-small, which is also a rule of layout."""
OTHER_SIZES = ("text-covered", "backdrop-short", "tile-seams", "drag-drifts")
"""What is wrong on one screen and right on another."""
RUN = ("crashed", "timed-out", "unstable")
EVENTS_SPLIT = "events-split"
PORTABILITY = ("windows-path", "thread-racing", EVENTS_SPLIT)
"""Warnings that the game may not do the same on another machine."""
STEPS = ("step-failed",)
ALLOWABLE = (
    *PRESENTATION,
    *TAPS,
    LOOKS_PRESSED,
    *BUTTONS,
    *GESTURES,
    *LAYOUT,
    *TEXT,
    *OTHER_SIZES,
    *STEPS,
    *PORTABILITY,
    "crashed",
)
NEVER_KNOWN = (*RECORDABLE, "unstable")
"""What `harness allow` cannot note, since any later change to the picture would pass with it."""


class Finding(Struct, frozen=True, omit_defaults=True):
    """One fault: what is wrong, where, by which figures, and how to fix it."""

    code: str
    severity: Literal["error", "warning"]
    what: str
    """The headline: what is wrong, where and by how much."""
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
    fix: str = ""
    """What to do about it, or what may have caused it."""
    hit_box: HitBox | None = None
    """For a tap that misses or strays, where that has been measured."""
    leads: tuple[Lead, ...] = ()
    """For taps that lead somewhere else than they did, or should."""
    step: int | None = None
    """The index of the scene's step that did nothing."""
    on_tap: bool = False
    """For a crash or a hang: whether a probe met it, and so the frame itself is sound."""
    crash: Crash | None = None
    """For a crash that has a traceback."""
    known: bool = False
    """Whether it is allowed by the file of known findings, and not by an `Allow`."""
    edits: tuple[Edit, ...] = ()
    """For a changed picture: what changed."""
    lines: tuple[CodeLine, ...] = ()
    """The game's own code behind it, the likeliest line first. Only a failing cell has these."""
    message: str = ""
    """`what` and `fix` together, for readers of results.json. Never given: it is filled in."""

    def __post_init__(self) -> None:
        force_setattr(self, "message", f"{self.what}\n{self.fix}" if self.fix else self.what)

    @property
    def stops_a_tap(self) -> bool:
        """Whether this is a crash or a hang that a probe met."""
        return self.code in ("crashed", "timed-out") and (self.on_tap or bool(self.targets))


def any_fails(findings: Iterable[Finding], strict: bool) -> bool:
    """Whether any of `findings` fails a cell: an error does, and under `strict` a warning too."""
    return any(strict or finding.severity == "error" for finding in findings)
