"""The results of a run, as `results.json` holds them."""

from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest

from harness.results.cell import CellResult
from harness.results.findings import GAME_WIDE
from harness.results.screen_map import ScreenMap
from harness.support.errors import UsageError

VERSION = 1
FILE = "results.json"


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
    edits: list[str] = []
    """What an update did to follow renames, or left for the user to do."""
    map: ScreenMap | None = None
    """The game's screens, if the run was a scan or the project's scenes have routes."""
    failed_tests: list[str] = []
    """Each of the user's own tests that drove a game and failed, other than for a snapshot."""
    cells: list[CellResult]

    def __post_init__(self) -> None:
        self.cells = list(_without_repeats(self.cells, self.strict))

    @property
    def is_scan(self) -> bool:
        """Whether `harness scan` made these results."""
        return self.map is not None and self.map.scanned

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
    def unmatched_allowances(self) -> list[str]:
        """Allowances that none of this run's cells needed."""
        uses = [use for cell in self.cells for use in cell.allowances.items()]
        return sorted({name for name, _ in uses} - {name for name, used in uses if used})

    @property
    def unused_allowances(self) -> list[str]:
        """Allowances that match nothing. Only a run of the whole matrix can tell."""
        return [] if not self.whole or self.shard or self.problems else self.unmatched_allowances

    @property
    def exit_status(self) -> int:
        """0 if the run passed, 1 if it failed, 2 if it is incomplete."""
        if self.problems:
            return 2
        failed = self.fails_for_orphans or any(cell.status == "failed" for cell in self.cells)
        fixed = not self.update and any(cell.fixed for cell in self.cells)
        return int(
            failed
            or bool(self.failed_tests)
            or (self.strict and bool(fixed or self.unused_allowances))
        )

    def write(self, folder: Path) -> None:
        (folder / FILE).write_bytes(msgspec.json.encode(self) + b"\n")


def _without_repeats(cells: list[CellResult], strict: bool) -> Iterator[CellResult]:
    """`cells`, with each fault of the whole game left only in the first that has it."""
    reported: set[str] = set()
    for cell in cells:
        codes = {finding.code for finding in cell.findings}.intersection(GAME_WIDE)
        yield cell.without(reported, strict) if codes & reported else cell
        reported |= codes


class _ResultsVersion(Struct):
    version: int


def parse_results(data: bytes, where: object) -> Results:
    """Decode a `results.json`. Raises UsageError, naming `where`, if it cannot be used."""
    try:
        version = msgspec.json.decode(data, type=_ResultsVersion).version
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
