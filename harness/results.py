"""The results of a run, as `results.json` holds them."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from harness.errors import UsageError
from harness.findings import GOLDEN, Finding, any_fails
from harness.settings import Allow
from harness.viewport import Box, Point, Size

VERSION = 1
FILE = "results.json"


class Layout(Struct, frozen=True):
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


class Recording(Struct, frozen=True, omit_defaults=True):
    """How a device frame became a picture, and what is known about that frame."""

    screen: Size
    design: Size
    stage: Box
    """The rectangle that the game really used, in device pixels."""
    exact: bool
    """Whether the frame was the picture, point-scaled, and nothing finer."""
    machine: str
    libraries: str
    placed: str = ""
    """A digest of the settings under which this picture passed the placement check."""


class Candidate(Struct, frozen=True):
    """What it takes to accept a cell's `actual` picture without rendering it again."""

    recording: Recording
    at: tuple[int, int]
    """Where `actual` lies in the whole mapped-back picture."""
    checksum: str
    """A digest of the `actual` file."""
    frame: str
    """A digest of the device frame."""
    replaces: str
    """A digest of the cell's baseline when it was checked; empty if it had none."""


class CellResult(Struct, frozen=True):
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
    layout: Layout | None = None
    """With `probes` and `pictures`, kept only for a cell with findings, or under --gallery."""
    probes: list[ProbeResult] = []
    pictures: Pictures | None = None
    candidate: Candidate | None = None
    allowances: dict[str, bool] = {}
    """For each allowance that covers this cell, by its description: whether it was needed."""

    @property
    def id(self) -> str:
        return f"{self.scene}/{self.device}/{self.orientation}"

    def as_recorded(self, strict: bool) -> "CellResult":
        """This result once its candidate is the golden. That clears no other finding."""
        findings = [finding for finding in self.findings if finding.code not in GOLDEN]
        status = "failed" if any_fails(findings, strict) else "passed"
        return replace(self, status=status, findings=findings, recorded=True, candidate=None)


class Shard(Struct, frozen=True):
    index: int
    """From 1."""
    count: int
    matrix: str
    """A digest of all the cells that the shards divide between them."""
    cells: int
    """How many cells this shard was given."""


class Results(Struct, kw_only=True):
    version: int
    tool: str = "pygame-harness"
    strict: bool = False
    whole: bool = True
    """False where a filter left out some of the declared cells."""
    shard: Shard | None = None
    seconds: float = 0
    problems: list[str] = []
    """What stopped the run from checking everything that it was asked to."""
    cells: list[CellResult]

    @property
    def unused_allowances(self) -> list[str]:
        """Allowances that match nothing. Only a run of the whole matrix can tell."""
        if not self.whole or self.shard or self.problems:
            return []
        uses = [use for cell in self.cells for use in cell.allowances.items()]
        return sorted({name for name, _ in uses} - {name for name, used in uses if used})

    @property
    def exit_status(self) -> int:
        if self.problems:
            return 2
        failed = any(cell.status == "failed" for cell in self.cells)
        return int(failed or (self.strict and bool(self.unused_allowances)))

    def write(self, folder: Path) -> None:
        (folder / FILE).write_bytes(msgspec.json.encode(self) + b"\n")


class _Versioned(Struct):
    version: int


def parse_results(data: bytes, where: object) -> Results:
    try:
        version = msgspec.json.decode(data, type=_Versioned).version
        if version > VERSION:
            raise UsageError(f"{where} is from a newer pygame-harness; upgrade to read it")
        return msgspec.json.decode(data, type=Results)
    except msgspec.DecodeError as error:
        raise UsageError(f"{where} is not a results file: {error}") from None


def read_results(folder: Path) -> Results:
    if not (folder / FILE).is_file():
        raise UsageError(f"{folder} holds no {FILE}; run `harness check` first")
    return parse_results((folder / FILE).read_bytes(), folder / FILE)


def describe_allowance(allow: Allow) -> str:
    scope = {"in": allow.scene, "for": allow.target, "on": allow.device}
    words = [allow.code, *(f"{word} {name}" for word, name in scope.items() if name)]
    return f"{' '.join(words)} ({allow.reason})"
