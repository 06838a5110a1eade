"""The gate beside other pipelines, on 12 scenes and on ten times as many."""

import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.choices import Choices
from benchmarks.timing import Row, beside, command, faster, medians
from benchmarks.workload import write_project

PYTEST = ("pytest", "-q", "-p", "no:cacheprovider", "--disable-plugin-autoload")


def peer(root: Path, test: str, status: int = 0) -> Callable[[], None]:
    return command(root, *PYTEST, f"peers.py::test_{test}", status=status)


def ours(root: Path, *arguments: str, status: int = 0) -> Callable[[], None]:
    return command(root, "harness", *arguments, status=status)


def small(choices: Choices) -> Iterator[Row]:
    root = write_project(choices.folder / "small", 12)
    baselines, check = root / "baselines", ours(root, "check", "-n0")
    peer(root, "record_hash")()
    recording = {"png": peer(root, "record_png"), "ours": ours(root, "update", "-n0")}
    took = medians(recording, choices.rounds, lambda: shutil.rmtree(baselines, ignore_errors=True))
    yield faster("Recording from nothing", took["ours"], "Pillow", took["png"], "2x faster")
    mine, theirs = _megabytes(baselines, "*/*"), _megabytes(root / "peer-goldens", "*.png")
    sizes = f"{mine:.1f} MB", f"a PNG a device, {theirs:.1f} MB", f"{theirs / mine:.1f}x smaller"
    yield Row("Baselines on disk", *sizes, "10x smaller")

    green = {name: peer(root, name) for name in ("render", "hash", "blazediff")}
    green["ours"] = check
    green["default"] = ours(root, "check")
    green["pytest"] = command(root, *PYTEST, "-p", "harness.plugin", "scenes")
    took = medians(green, choices.rounds)
    yield faster("Green gate", took["ours"], "blazediff", took["blazediff"], "8x; aim for 10x")
    yield faster("Green gate", took["ours"], "SHA-256", took["hash"], "1.7x; aim for 2x")
    yield beside("Green gate", took["ours"], "rendering alone", took["render"], "1.3x")
    yield faster("Green `pytest scenes`", took["pytest"], "blazediff", took["blazediff"], "")
    yield beside("Default workers", took["default"], "one worker", took["ours"], "never slower")

    (root / "scenes/_changed").touch()
    red = {"ours": ours(root, "check", "-n0", status=1), "peer": peer(root, "blazediff", status=1)}
    took = medians(red, choices.rounds)
    yield faster("Every cell changed", took["ours"], "blazediff", took["peer"], "2x faster")
    (root / "scenes/_changed").unlink()

    for manifest in baselines.glob("*/manifest.json"):
        text = re.sub(r'"digest": "\w+"', '"digest": "0"', manifest.read_text())
        manifest.write_text(re.sub(r'"machine": "[^"]+"', '"machine": "another"', text))
    took = medians({"ours": check, "peer": green["blazediff"]}, choices.rounds)
    yield faster("Green, no digest matches", took["ours"], "blazediff", took["peer"], "4x faster")


def large(choices: Choices) -> Iterator[Row]:
    roots = (
        write_project(choices.folder / "once", 12),
        write_project(choices.folder / "tenfold", 120),
    )
    for root in roots:
        ours(root, "update")()
    once, tenfold = roots
    cases = {
        "once": ours(once, "check", "-n0"),
        "one": ours(tenfold, "check", "-n0"),
        "two": ours(tenfold, "check", "-n2"),
        "default": ours(tenfold, "check"),
        "render": peer(tenfold, "render"),
    }
    took = medians(cases, choices.rounds)
    yield beside("Ten times the cells", took["one"], "the 12 scenes", took["once"], "10.5x")
    yield beside("Ten times the cells", took["one"], "rendering alone", took["render"], "1.3x")
    yield faster("Ten times, two workers", took["two"], "one worker", took["one"], "1.7x faster")
    yield beside("Ten times, default workers", took["default"], "one", took["one"], "never slower")


def _megabytes(folder: Path, pattern: str) -> float:
    return sum(path.stat().st_size for path in folder.glob(pattern)) / 1e6
