"""Accepting cells together with the renames that they met: of labels, scenes and designs."""

import ast
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from harness.baselines import files
from harness.baselines.accept import accept
from harness.checks.known.file import read_known, write_known
from harness.checks.renames import new_names
from harness.project.allowing import drop_fixed
from harness.project.label_literals import SceneSource
from harness.results.cell import CellResult
from harness.results.known import Known
from harness.results.renames import Renames
from harness.support.errors import UsageError
from harness.support.folders import baselines_folder, scenes_folder
from harness.support.names import require_id


def accept_cells(
    root: Path, read: Callable[[str], bytes], cells: Sequence[CellResult]
) -> tuple[list[CellResult], list[str]]:
    """Record the candidates of `cells` in the project at `root`, and follow their renames.

    `read` gives a file of the results. Returns the cells that were written, and a line for each
    edit that was made, or that is left to the user.
    """
    met = list(dict.fromkeys((c.scene, c.renames) for c in cells if c.candidate and c.renames))
    sources = {one.file: _open(root, one.file) for _, one in met if one.labels or one.design}
    moves = {scene: renames.former_id for scene, renames in met if renames.former_id}
    copied = _copy_baselines(baselines_folder(root), moves)
    try:
        written = accept(read, baselines_folder(root), cells)
    except UsageError:
        _remove_baselines(baselines_folder(root), list(copied))
        raise
    _remove_baselines(baselines_folder(root), list(copied.values()))
    shown = baselines_folder(root).relative_to(root).as_posix()
    lines = [f"Moved {shown}/{old} to {shown}/{new}" for new, old in copied.items()]
    drop_fixed(root, cells)
    if met and (known := read_known(root)):
        write_known(root, (moved for entry in known for moved in _as_renamed(entry, met)))
    return written, lines + _rewrite(root, sources, [renames for _, renames in met])


def _open(root: Path, file: str) -> SceneSource:
    """The scene file that a result names. Results may be from elsewhere, so that is checked."""
    path = Path(file)
    if (
        not (root / path).is_relative_to(scenes_folder(root))
        or ".." in path.parts
        or path.suffix != ".py"
    ):
        raise UsageError(f"nothing was accepted: these results name {file!r} as a scene file")
    try:
        return SceneSource((root / path).read_bytes())
    except (OSError, SyntaxError, ValueError) as error:
        raise UsageError(f"nothing was accepted: {root / path} cannot be read: {error}") from None


def _copy_baselines(baselines: Path, moves: dict[str, str]) -> dict[str, str]:
    """Copy each former id's baselines to its new id. Gives the `moves` that were still due."""
    for id in (*moves, *moves.values()):
        require_id(id, "cannot accept these results")
    due = {
        new: old
        for new, old in moves.items()
        if (baselines / old).is_dir() and not (baselines / new).exists()
    }
    for new, old in due.items():
        with files.changing(baselines):
            shutil.copytree(baselines / old, baselines / new)
    return due


def _remove_baselines(baselines: Path, ids: Sequence[str]) -> None:
    for id in dict.fromkeys(ids):
        with files.changing(baselines):
            files.write_manifest(baselines / id, {})
            files.sweep(baselines / id)


def _as_renamed(entry: Known, met: Sequence[tuple[str, Renames]]) -> list[Known]:
    """A known finding, under the new names of its scene and its targets."""
    own = {scene: one for scene, one in met if entry.scene in (one.former_id, scene)}
    renamed = []
    for scene, renames in own.items():
        names = new_names(renames)
        figures = {
            f"{measure}{joint}{names.get(target, target)}": figure
            for name, figure in entry.figures.items()
            for measure, joint, target in [name.partition(": ")]
        }
        targets = tuple(names.get(name, name) for name in entry.targets)
        renamed.append(replace(entry, scene=scene, targets=targets, figures=figures))
    return renamed or [entry]


def _rewrite(root: Path, sources: dict[str, SceneSource], met: Sequence[Renames]) -> list[str]:
    """Bring the labels and designs in the scene files up to date, and say what was done."""
    edits: dict[str, dict[ast.expr, str]] = defaultdict(dict)
    followed: set[str] = set()
    unfound: dict[str, Renames] = {}
    for renames in (one for one in met if one.file in sources):
        for change, literals, words, is_made in _changes(sources[renames.file], renames):
            edits[renames.file] |= dict.fromkeys(literals, words)
            if literals or is_made:
                followed.add(change)
            else:
                unfound.setdefault(change, renames)
    lines = [line for file in edits for line in _save(root, file, sources[file], edits[file])]
    return lines + [
        f"To do: change {change} for {renames.source} in {renames.file}, "
        "which has no literal that is surely that one"
        for change, renames in unfound.items()
        if change not in followed  # Another scene may share the step, or pass on its design.
    ]


def _changes(
    source: SceneSource, renames: Renames
) -> Iterator[tuple[str, Sequence[ast.expr], str, bool]]:
    """Each change in words, the literals to rewrite, their new text, and whether any has that."""
    for label in renames.labels:
        old, new = (source.literals(renames.source, label, one) for one in (label.old, label.new))
        yield f'"{label.old}" to "{label.new}"', old, label.new, bool(new)
    if renames.design:
        was, now = renames.design
        stale, fresh = (source.designs(renames.source, size) for size in (was, now))
        yield f"design={was} to {now}", stale, repr(now), bool(fresh)


def _save(root: Path, file: str, source: SceneSource, words: dict[ast.expr, str]) -> list[str]:
    """Write the scene `file` with its literals' new `words`, and give a line for each."""
    if not words:
        return []
    path = (root / file).resolve()
    try:
        mode = path.stat().st_mode
        files.write_whole(path, source.with_words(words))
        path.chmod(mode)
    except OSError as error:
        raise UsageError(f"cannot rewrite {root / file}: {error}") from None
    return [
        f"Edited {file}:{one.lineno}: "
        f"{source.spelling(one)} is now {source.spelling(one, words[one])}"
        for one in sorted(words, key=lambda one: (one.lineno, one.col_offset))
    ]
