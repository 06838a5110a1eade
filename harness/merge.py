"""Joining the shards of one run into one result."""

from collections import Counter
from pathlib import Path

from msgspec.structs import replace
from xxhash import xxh3_128_hexdigest

from harness.errors import UsageError
from harness.output import PICTURES, claim
from harness.results import VERSION, CellResult, Results, Shard, read_results


def merge(folders: list[Path], output: Path) -> Results:
    """Write the shards in `folders` to `output` as one result.

    Shards that do not belong together are refused before `output` is touched. Missing work goes
    in the result's `problems`, so that the run is red and the rest can still be reviewed.
    """
    for folder in folders:
        place = folder.resolve()
        if place == output.resolve() or place.is_relative_to(output.resolve() / PICTURES):
            raise UsageError(f"merging into {output} would overwrite {folder}; change --output")
    runs = [(folder, read_results(folder)) for folder in folders]
    problems = _missing_work(runs, _shards_of_one_run(runs))
    sources = {
        (folder, name): _picture_file(folder, name)
        for folder, run in runs
        for name in {name for cell in run.cells for name in _picture_names(cell).values()}
    }
    with claim(output):
        copies = {key: _copy_picture(source, output) for key, source in sources.items()}
        cells = [_moved(cell, folder, copies) for folder, run in runs for cell in run.cells]
        merged = Results(
            version=VERSION,
            strict=runs[0][1].strict,
            whole=all(run.whole for _, run in runs),
            seconds=max(run.seconds for _, run in runs),
            problems=problems,
            cells=sorted(cells, key=lambda cell: (cell.scene, cell.device, cell.orientation)),
        )
        merged.write(output)
    return merged


def _shards_of_one_run(runs: list[tuple[Path, Results]]) -> list[Shard]:
    if not runs:
        raise UsageError("there is nothing to merge; name each shard's results folder")
    shards: list[Shard] = []
    homes: dict[int, Path] = {}
    for folder, run in runs:
        if (shard := run.shard) is None:
            cause = f": {run.problems[0]}" if run.problems else "; run `harness check --shard I/N`"
            raise UsageError(f"{folder} is not a shard{cause}")
        shards.append(shard)
        pair = f"{runs[0][0]} and {folder}"
        if shard.count != shards[0].count:
            raise UsageError(f"{pair} split the matrix {shards[0].count} and {shard.count} ways")
        if shard.matrix != shards[0].matrix:
            raise UsageError(
                f"{pair} are shards of different matrices; "
                "run every shard on the same commit, with the same filters"
            )
        if run.strict != runs[0][1].strict:
            raise UsageError(f"only one of {pair} was run with --strict")
        if shard.index in homes:
            raise UsageError(
                f"{homes[shard.index]} and {folder} are both shard {shard.index}/{shard.count}"
            )
        homes[shard.index] = folder
    for id, times in Counter(cell.id for _, run in runs for cell in run.cells).items():
        if times > 1:
            raise UsageError(f"the shards hold {times} results for {id}")
    return shards


def _missing_work(runs: list[tuple[Path, Results]], shards: list[Shard]) -> list[str]:
    count = shards[0].count
    absent = set(range(1, count + 1)) - {shard.index for shard in shards}
    problems = [f"shard {index}/{count} is missing" for index in sorted(absent)]
    for (_, run), shard in zip(runs, shards, strict=True):
        name = f"shard {shard.index}/{count}"
        problems += [f"{name}: {problem}" for problem in run.problems]
        if len(run.cells) != shard.cells:
            problems.append(f"{name} has results for {len(run.cells)} of its {shard.cells} cells")
    if not problems and not any(run.cells for _, run in runs):
        problems.append("nothing was checked: every shard is empty")
    return problems


def _picture_names(cell: CellResult) -> dict[str, str]:
    names = {
        role: getattr(cell.pictures, role, None) for role in ("actual", "expected", "diff", "frame")
    }
    return {role: name for role, name in names.items() if name is not None}


def _picture_file(folder: Path, name: str) -> Path:
    if "\0" in name or not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise UsageError(f"the results in {folder} name a picture outside that folder: {name!r}")
    if not (folder / name).is_file():
        raise UsageError(f"{folder} has lost its picture {name!r}; copy the whole folder")
    return folder / name


def _copy_picture(source: Path, output: Path) -> str:
    """Named by content, so that shards share equal pictures and never overwrite unequal ones."""
    try:
        content = source.read_bytes()
        name = f"{PICTURES}/{xxh3_128_hexdigest(content)}{source.suffix}"
        (output / PICTURES).mkdir(exist_ok=True)
        (output / name).write_bytes(content)
    except OSError as error:
        raise UsageError(f"cannot copy {source} to {output}: {error}") from None
    return name


def _moved(cell: CellResult, folder: Path, copies: dict[tuple[Path, str], str]) -> CellResult:
    if cell.pictures is None:
        return cell
    names = {role: copies[folder, name] for role, name in _picture_names(cell).items()}
    return replace(cell, pictures=replace(cell.pictures, **names))
