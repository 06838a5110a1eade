"""What the probes of one cell find out, and keep for the scene's other cells."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.checks.taps.lone_window import WindowTaps
from harness.checks.taps.program.judge import ProgramJudge
from harness.checks.taps.program.setup import Knowledge
from harness.viewport import Rect, Size


class WindowStudy(NamedTuple):
    """The probes of a lone window, and the judge that holds their answers."""

    taps: WindowTaps
    known: Knowledge
    judge: ProgramJudge


@dataclass
class TapMemory:
    """There is one for each scene: `references.kept(TapMemory)`."""

    windows: dict[Hashable, WindowStudy | None] = field(default_factory=dict)
    """By `window_key`. None once the game has asked about the screen during a tap."""
    studied: set[tuple[Size, str, bool]] = field(default_factory=set)
    """Each design size, pointer and whether with a gamepad, that has a study of its own."""
    lent: dict[Size, Knowledge] = field(default_factory=dict)
    """By design size: a finger's study that may serve for other controls."""
    fixed_rows: set[Hashable] = field(default_factory=set)
    """Lines of targets that have been tried, and do not scroll."""
    resting_sizes: dict[str, Rect] = field(default_factory=dict)
    """By name, in design units: the smallest drawing of each target that swells."""
    hit_boxes: dict[str, Rect] = field(default_factory=dict)
    """By name, in design units: where each target that missed was last found to answer."""
