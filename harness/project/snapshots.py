"""Which baselines are in use, counting the snapshots of hand-written tests.

Only running a test shows what it snapshots, and any run may leave tests out. So a snapshot is kept
until its scene has gone, or it is named as stale.
"""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from harness.baselines.manifest import FILE, Unreadable, read_entries
from harness.baselines.orphans import keys_by_scene
from harness.project.project import Project
from harness.results.snapshot_ids import LOOSE_PROGRAM, snapshot_parts
from harness.support.errors import UsageError, unknown


def owned_keys(project: Project) -> dict[str, set[str]]:
    """The keys of the cells that own a baseline, by the id of their scene or snapshot."""
    scenes = {id.lower() for id in (*project.scenes, LOOSE_PROGRAM)}
    snapshots = {
        folder.name: _recorded_keys(folder)
        for folder in recorded_folders(project.baselines)
        if (parts := snapshot_parts(folder.name)) and parts[0].lower() in scenes
    }
    return snapshots | keys_by_scene(project.matrix)


def keys_without(baselines: Path, stale: Sequence[str]) -> dict[str, set[str]]:
    """The keys of every recorded cell, by id, but for the snapshots that are named in `stale`.

    Each is a snapshot's name, its id or a cell's id, and may hold `*`. One that matches nothing is
    a UsageError.
    """
    recorded = {folder.name: _recorded_keys(folder) for folder in recorded_folders(baselines)}
    names = {
        (id, key): (parts[1], id.lower(), f"{id}/{key}".lower())
        for id, keys in recorded.items()
        if (parts := snapshot_parts(id))
        for key in keys
    }
    for pattern in stale:
        cells = [c for c, own in names.items() if any(fnmatchcase(n, pattern.lower()) for n in own)]
        if not cells:
            raise UsageError(unknown("snapshot", pattern, {own[0] for own in names.values()}))
        for id, key in cells:
            recorded[id].discard(key)
    return recorded


def recorded_folders(baselines: Path) -> list[Path]:
    """The folder of each scene or snapshot that has been recorded."""
    return sorted(manifest.parent for manifest in baselines.glob(f"*/{FILE}"))


def _recorded_keys(folder: Path) -> set[str]:
    try:
        return set(read_entries(folder))
    except Unreadable:
        return {FILE}  # Whatever reads it will say what is wrong.
