"""Removes the baselines of cells that no longer exist, and the PNGs that nothing uses."""

from collections.abc import Collection, Mapping
from pathlib import Path

from harness.baselines import files
from harness.baselines.manifest import Entry, read_entries
from harness.baselines.orphans import scene_folders


def prune(
    baselines: Path, cell_keys: Mapping[str, Collection[str]], dry_run: bool = False
) -> list[str]:
    """Remove what no cell owns. Returns the ids of the cells and the paths of the files removed.

    `cell_keys` gives the cell keys of every scene. Paths are relative to `baselines`.
    """
    removed: list[str] = []
    with files.changing(baselines):
        # Every manifest is read first, so that an unreadable one stops the whole prune.
        scenes = [(f, read_entries(f), cells) for f, cells in scene_folders(baselines, cell_keys)]
        for folder, entries, cells in scenes:
            owned: dict[str, Entry] = {key: entries[key] for key in entries if key in cells}
            gone = sorted(entries.keys() - owned) + [p.name for p in files.unused(folder, owned)]
            removed += [f"{folder.name}/{name}" for name in gone]
            if gone and not dry_run:
                if owned != entries:
                    files.write_manifest(folder, owned)
                files.sweep(folder)
    return removed
