"""The result of checking one cell."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from harness.results.evidence import Still
from harness.results.findings import RECORDABLE, Finding, any_fails
from harness.results.known import Known
from harness.results.recording import Candidate
from harness.results.renames import Renames
from harness.support.names import cell_key
from harness.viewport import Box, Point, Size


class ScreenLayout(Struct, frozen=True):
    """The screen that a cell ended on, in device pixels."""

    size: Size
    design: Size
    """In design units."""
    stage: Box
    safe_area: Box
    cutout: Box | None
    corner_radius: float
    targets: list[tuple[str, list[Point]]]
    """Each target's name and outline."""


class ProbeResult(Struct, frozen=True):
    """One trial tap: where it was, and which targets answered."""

    at: tuple[int, int]
    """In device pixels."""
    expected: str | None
    """The target that must answer, or None where none may."""
    answered: tuple[str, ...]
    ok: bool


class Pictures(Struct, frozen=True, omit_defaults=True):
    """Files in the results folder, by relative path. Cells with equal pictures share them."""

    area: tuple[float, float, float, float]
    """The device pixels that `actual`, `expected` and `diff` cover. Plain bars are left out."""
    actual: str
    """The frame, mapped back to design space."""
    expected: str | None = None
    diff: str | None = None
    frame: str | None = None
    """The device's own frame, whole. None where it is exactly `actual`, point-scaled on `bars`."""
    bars: str | None = None
    """The colour outside `area`, as #rrggbb."""


class CellResult(Struct, frozen=True):
    """The outcome of checking one scene on one device, in one orientation."""

    scene: str
    device: str
    orientation: str
    status: Literal["passed", "failed"]
    findings: list[Finding] = []
    allowed: list[Finding] = []
    not_checked: list[str] = []
    why_not: dict[str, str] = {}
    """The reason for each entry of `not_checked`."""
    forgiven: int = 0
    """Pixels of ragged edge forgiven against a baseline from another kind of machine."""
    recorded: bool = False
    """Whether this run wrote the cell's baseline."""
    seconds: float = 0
    layout: ScreenLayout | None = None
    """With `probes` and `pictures`, kept only for a cell with findings, or under --gallery."""
    probes: list[ProbeResult] = []
    pictures: Pictures | None = None
    stills: list[Still] = []
    """For a failing cell: the screen before each step, and after each tap that leads astray."""
    candidate: Candidate | None = None
    allowances: dict[str, bool] = {}
    """For each allowance that covers this cell, by its description: whether it was needed."""
    fixed: list[Known] = []
    """The known findings that this cell no longer has, with just the targets that are fixed."""
    renames: Renames | None = None
    """What accepting its candidate also follows."""

    @property
    def id(self) -> str:
        return f"{self.scene}/{self.key}"

    @property
    def key(self) -> str:
        """Its name within its scene."""
        return cell_key(self.device, self.orientation)

    @property
    def picture_files(self) -> list[str]:
        """Every file of the results that this cell names."""
        own = self.pictures
        names = [own.actual, own.expected, own.diff, own.frame] if own else []
        return [*filter(None, names), *(still.picture for still in self.stills)]

    def as_recorded(self, strict: bool) -> "CellResult":
        """This result once its candidate is the baseline. That clears no other finding."""
        return replace(self.without(RECORDABLE, strict), recorded=True, candidate=None)

    def without(self, codes: Collection[str], strict: bool) -> "CellResult":
        """This result less its findings that have `codes`. It may then pass."""
        findings = [finding for finding in self.findings if finding.code not in codes]
        status = "failed" if any_fails(findings, strict) else "passed"
        return replace(self, status=status, findings=findings)
