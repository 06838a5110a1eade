"""The results of a run, as `results.json` holds them."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest

from harness.results.findings import GOLDEN, Finding, any_fails
from harness.support.errors import UsageError
from harness.viewport import Box, Point, Size

VERSION = 1
FILE = "results.json"
COVERAGE_LOST = "coverage-lost"
RECORDABLE = (*GOLDEN, COVERAGE_LOST)
"""The findings that `accept` and `update` clear. Nothing else can be cleared that way."""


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
    """A digest of the version and settings of the placement check that this picture passed."""


class Coverage(Struct, frozen=True, omit_defaults=True):
    """What was checked in a cell, besides its picture. Its baseline holds later runs to this."""

    checks: tuple[str, ...] = ()
    """Those that ran, of the checks that can be skipped. Each is named by its finding's code."""
    targets: tuple[str, ...] = ()
    probed: tuple[str, ...] = ()
    """The targets that were tapped."""


class Candidate(Struct, frozen=True):
    """What it takes to record a cell's `actual` picture and coverage without running it again."""

    recording: Recording
    at: tuple[int, int]
    """Where `actual` lies in the whole mapped-back picture."""
    checksum: str
    """A digest of the `actual` file."""
    frame: str
    """A digest of the device frame."""
    replaces: str
    """A digest of the cell's baseline when it was checked; empty if it had none."""
    coverage: Coverage | None = None
    keeps_picture: bool = False
    """Whether the golden passed, and stays. Then `at` and `checksum` mean nothing."""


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
    candidate: Candidate | None = None
    allowances: dict[str, bool] = {}
    """For each allowance that covers this cell, by its description: whether it was needed."""

    @property
    def id(self) -> str:
        return f"{self.scene}/{self.device}/{self.orientation}"

    def as_recorded(self, strict: bool) -> "CellResult":
        """This result once its candidate is the baseline. That clears no other finding."""
        findings = [finding for finding in self.findings if finding.code not in RECORDABLE]
        status = "failed" if any_fails(findings, strict) else "passed"
        return replace(self, status=status, findings=findings, recorded=True, candidate=None)


class Shard(Struct, frozen=True):
    """Which part of the matrix a run was given."""

    index: int
    """From 1."""
    count: int
    matrix: str
    """A digest of all the cells that the shards divide between them."""
    cells: int
    """How many cells this shard was given."""


class Results(Struct, kw_only=True):
    """A whole run: every cell's result, and what concerns no single cell."""

    version: int
    tool: str = "pygame-harness"
    strict: bool = False
    whole: bool = True
    """False where a filter left out some of the declared cells."""
    shard: Shard | None = None
    seconds: float = 0
    problems: list[str] = []
    """What stopped the run from checking everything that it was asked to."""
    update: bool = False
    """Whether the run was to record baselines."""
    orphans: list[str] = []
    """The ids of cells that have a baseline, and that the project no longer declares."""
    cells: list[CellResult]

    @property
    def run_id(self) -> str:
        """A short digest of the run's candidates. Runs with the same ones have the same id."""
        offers = {
            cell.id: (replace(cell.candidate, replaces=""), cell.pictures and cell.pictures.bars)
            for cell in self.cells
            if cell.candidate
        }
        return xxh3_64_hexdigest(msgspec.json.encode(sorted(offers.items())))[:10]

    @property
    def fails_for_orphans(self) -> bool:
        """Whether orphans fail this run. Not an update: `update && prune` must get to prune."""
        return bool(self.orphans) and not self.update

    @property
    def unused_allowances(self) -> list[str]:
        """Allowances that match nothing. Only a run of the whole matrix can tell."""
        if not self.whole or self.shard or self.problems:
            return []
        uses = [use for cell in self.cells for use in cell.allowances.items()]
        return sorted({name for name, _ in uses} - {name for name, used in uses if used})

    @property
    def exit_status(self) -> int:
        """0 if the run passed, 1 if it failed, 2 if it is incomplete."""
        if self.problems:
            return 2
        failed = self.fails_for_orphans or any(cell.status == "failed" for cell in self.cells)
        return int(failed or (self.strict and bool(self.unused_allowances)))

    def write(self, folder: Path) -> None:
        (folder / FILE).write_bytes(msgspec.json.encode(self) + b"\n")


class _Versioned(Struct):
    version: int


def parse_results(data: bytes, where: object) -> Results:
    """Decode a `results.json`. Raises UsageError, naming `where`, if it cannot be used."""
    try:
        version = msgspec.json.decode(data, type=_Versioned).version
    except msgspec.DecodeError as error:
        raise UsageError(f"{where} is not a results file: {error}") from None
    if version > VERSION:
        raise UsageError(f"{where} is from a newer pygame-harness; upgrade to read it")
    try:
        return msgspec.json.decode(data, type=Results)
    except msgspec.DecodeError as error:
        raise UsageError(
            f"{where} is from an older pygame-harness, or damaged ({error}); "
            "run `harness check` again"
        ) from None


def read_results(folder: Path) -> Results:
    """The results in `folder`. Raises UsageError if it has none that can be used."""
    if not (folder / FILE).is_file():
        raise UsageError(f"{folder} holds no {FILE}; run `harness check` first")
    return parse_results((folder / FILE).read_bytes(), folder / FILE)
