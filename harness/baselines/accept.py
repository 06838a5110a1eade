"""Records the candidates of a run as the new baselines."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from xxhash import xxh3_64_hexdigest

from harness.baselines import SceneBaselines, files, label_files, lettering_files, outcome_file
from harness.baselines.manifest import COLOUR, Entry, grid_of, require_sane
from harness.baselines.trimming import kept
from harness.protocol.lettering import Lettering
from harness.results.cell import CellResult
from harness.results.output import PICTURES
from harness.results.recording import Candidate
from harness.support.errors import UsageError
from harness.support.names import require_id

if TYPE_CHECKING:
    from harness.baselines.encoding import Shot
    from harness.imaging.grid import Pixels

_NAMED_STALE = 10
"""Cells that a refusal names, so that it stays readable."""
_THREADS = 4
"""Scenes encoded at once. Nearly all the time goes to zlib, which lets other threads run."""


def accept(
    read: Callable[[str], bytes], baselines: Path, cells: Iterable[CellResult]
) -> list[CellResult]:
    """Record the candidates of `cells`, and return the cells that were written.

    `read` gives a file of the results by its relative path. Cells with no candidate are passed
    over, as are those whose baseline is that candidate already.
    """
    offered = [cell for cell in cells if cell.candidate]
    if not offered:
        return []
    _require_distinct_ids(offered)
    checksum = cache(lambda name: xxh3_64_hexdigest(read(name)))  # Many cells share each file.
    candidates = {cell.id: cell.candidate for cell in offered if cell.candidate}
    shots = {c.id: _shot(c, read, checksum) for c in offered if not candidates[c.id].keeps_picture}
    names = {candidate.lettering for candidate in candidates.values() if candidate.lettering}
    letterings = {name: _lettering(name, read) for name in names}
    with files.changing(baselines), ExitStack() as cleanup:
        due = _due(baselines, offered)
        for scene in {cell.scene for cell in offered}:
            cleanup.callback(files.sweep, baselines / scene)
        for cell in due:
            if name := candidates[cell.id].lettering:
                lettering_files.save(baselines / cell.scene, name, letterings[name])
        _write(baselines, due, candidates, shots)
    return due


def _write(
    baselines: Path,
    cells: Iterable[CellResult],
    candidates: Mapping[str, Candidate],
    shots: Mapping[str, Shot],
) -> None:
    """Write the PNGs, labels and manifests of `cells`. `candidates` and `shots` are by cell id."""
    from concurrent.futures import ThreadPoolExecutor

    from harness.baselines.encoding import encode

    by_scene: dict[Path, list[CellResult]] = defaultdict(list)
    for cell in cells:
        by_scene[baselines / cell.scene].append(cell)

    def entries_with(folder: Path) -> dict[str, Entry]:
        store, own = SceneBaselines(folder), by_scene[folder]
        entries = encode(store, {c.key: shots[c.id] for c in own if c.id in shots})
        for cell in own:
            label_files.save(folder, candidates[cell.id].text)
            entries[cell.key] = store.amended(entries[cell.key], candidates[cell.id])
        return entries

    # Every PNG before any manifest: a bad candidate or a full disk then changes no scene.
    with ThreadPoolExecutor(_THREADS) as pool:
        encoded = list(pool.map(entries_with, by_scene))
    for folder, entries in zip(by_scene, encoded, strict=True):
        outcomes = outcome_file.read_outcomes(folder)
        for candidate in (candidates[cell.id] for cell in by_scene[folder]):
            if candidate.coverage and candidate.outcomes is not None:
                outcomes[candidate.coverage.controls] = candidate.outcomes
        files.write_manifest(folder, entries, outcomes)


def _lettering(name: str, read: Callable[[str], bytes]) -> Lettering:
    """The lettering in a file of the results. Refuses one that is lost or has been changed."""
    with suppress(OSError):
        if lettering := lettering_files.decode(name, read(f"{PICTURES}/{name}")):
            return lettering
    raise UsageError(
        f"nothing was accepted: {PICTURES}/{name} is missing, or has changed since the run.\n"
        "Run `harness check` again for new candidates."
    )


def _require_distinct_ids(cells: Iterable[CellResult]) -> None:
    ids: set[str] = set()
    scenes: dict[str, str] = {}
    for cell in cells:
        for id in (cell.scene, cell.device, cell.orientation):
            require_id(id, "cannot accept these results")
        if (
            cell.id.lower() in ids
            or scenes.setdefault(cell.scene.lower(), cell.scene) != cell.scene
        ):
            raise UsageError(f"cannot accept {cell.id}: its id is taken, whatever its letter case")
        ids.add(cell.id.lower())


def _shot(cell: CellResult, read: Callable[[str], bytes], checksum: Callable[[str], str]) -> Shot:
    """The cell's candidate, checked as far as it can be without decoding it."""
    from harness.baselines.encoding import Shot
    from harness.baselines.png import BadPng, decode

    def refusal(cause: object) -> UsageError:
        return UsageError(
            f"cannot accept {cell.id}: {cause}.\nRun `harness check` again for a new candidate."
        )

    candidate, pictures = cell.candidate, cell.pictures
    if candidate is None or pictures is None:
        raise refusal("the results hold no picture of it")
    try:
        require_sane(candidate.recording)
    except ValueError as error:
        raise refusal(error) from None
    if pictures.bars is not None and not re.fullmatch(COLOUR, pictures.bars):
        raise refusal(f"{pictures.bars!r} is not a colour")
    box = kept(grid_of(candidate.recording), pictures.bars is not None)
    if candidate.at != box[:2]:
        raise refusal("its picture does not lie where its stage does")

    @contextmanager
    def reading() -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise refusal(error) from None
        except BadPng as error:
            raise refusal(f"{pictures.actual} {error.cause}") from None

    def require_unchanged(found: str) -> None:
        if found != candidate.checksum:
            raise refusal(f"{pictures.actual} has changed since the run that made it")

    def load() -> Pixels:
        with reading():
            data = read(pictures.actual)
            require_unchanged(xxh3_64_hexdigest(data))
            return decode(data, box[2:]).pixels

    with reading():  # The bytes are not kept: a large matrix would not fit in memory.
        require_unchanged(checksum(pictures.actual))
    return Shot(candidate.recording, candidate.frame, pictures.bars, candidate.checksum, load)


def _due(baselines: Path, cells: Collection[CellResult]) -> list[CellResult]:
    """The cells still to be written. Refuses if any was checked against an older baseline."""
    stores = {scene: SceneBaselines(baselines / scene) for scene in {c.scene for c in cells}}
    due, stale = [], []
    for cell in cells:
        store, key, candidate = stores[cell.scene], cell.key, cell.candidate
        assert candidate
        if store.holds(key, candidate):
            continue
        due.append(cell)
        no_golden = candidate.keeps_picture and key not in store.entries
        if no_golden or store.fingerprint(key) != candidate.replaces:
            stale.append(cell.id)
    if stale:
        more = f" and {len(stale) - _NAMED_STALE} more" if len(stale) > _NAMED_STALE else ""
        raise UsageError(
            "nothing was accepted, because these cells' baselines have changed since they were "
            f"checked: {', '.join(stale[:_NAMED_STALE])}{more}.\n"
            "Run `harness check` again, and review the new candidates."
        )
    return due
