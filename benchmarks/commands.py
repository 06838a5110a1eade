"""What the command and the plugin cost before any work, and the commands that render nothing."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from benchmarks.choices import Choices
from benchmarks.gate import PYTEST, ours
from benchmarks.timing import Row, beside, command, medians
from benchmarks.workload import write_project

SIZES = (4, 40)
"""Scenes, each on the 16 default devices."""
SHARDS = ("1", "2", "3", "4")

USERS_TESTS = """
import pytest

@pytest.mark.parametrize("scene", [f"world{{number}}" for number in range({scenes})])
def test_it(harness_game, scene):
    assert harness_game(scene).tap(240, 400).picture.size[0] > 0
"""

PROGRAM = """
from harness import Program
aliens = Program(module="pygame.examples.aliens", design=(640, 480))
"""


def measure(choices: Choices) -> Iterator[Row]:
    yield from _starting(choices.folder / "unrelated", choices.rounds)
    small, large = (
        _housekeeping(choices.folder / str(scenes), scenes, choices.rounds) for scenes in SIZES
    )
    few, many = (f"{16 * scenes} cells" for scenes in SIZES)
    for name in small:
        yield beside(f"{name}, {many}", large[name], few, small[name], "10.5x")
    yield from _default_workers(choices.folder / "aliens", choices.rounds)


def _starting(root: Path, rounds: int) -> Iterator[Row]:
    root.mkdir()
    (root / "test_it.py").write_text("def test_it():\n    pass\n")
    cases = {
        "help": ours(root, "--help"),
        "version": command(root, "pytest", "--version"),
        "with": command(root, *PYTEST, "-p", "harness.plugin"),
        "without": command(root, *PYTEST),
    }
    took = medians(cases, 10 * rounds)  # A difference of 2% needs many rounds to show.
    yield beside(
        "`harness --help`", took["help"], "`pytest --version`", took["version"], "under 1x"
    )
    yield beside("An unrelated project", took["with"], "no plugin", took["without"], "1.02x")


def _housekeeping(folder: Path, scenes: int, rounds: int) -> dict[str, float]:
    root = write_project(folder, scenes)
    baselines, kept = root / "baselines", root / "kept"
    for shard in SHARDS:
        ours(root, "check", f"--shard={shard}/{len(SHARDS)}", f"--output={shard}", status=1)()
    took = medians({"`merge`": ours(root, "merge", *SHARDS, status=1)}, rounds)
    accept = {"`accept`": ours(root, "accept")}
    took |= medians(accept, rounds, lambda: shutil.rmtree(baselines, ignore_errors=True))

    (root / "test_game.py").write_text(USERS_TESTS.format(scenes=scenes))
    tests = command(root, *PYTEST, "-p", "harness.plugin", "test_game.py")
    took |= medians({"The fixtures": tests}, 1)  # Long enough to be steady.

    shutil.copytree(baselines, kept)
    (root / "devices.toml").write_text('use = ["iphone-15"]\n')
    prune = {"`prune`": ours(root, "prune")}
    return took | medians(
        prune, rounds, lambda: shutil.copytree(kept, baselines, dirs_exist_ok=True)
    )


def _default_workers(root: Path, rounds: int) -> Iterator[Row]:
    """A run that is near the size at which a second worker starts to pay."""
    (root / "scenes").mkdir(parents=True)
    (root / "devices.toml").write_text('use = ["all"]\n')
    (root / "scenes/aliens.py").write_text(PROGRAM)
    ours(root, "update")()
    took = medians({"default": ours(root, "check"), "one": ours(root, "check", "-n0")}, rounds)
    yield beside("A program, default workers", took["default"], "one", took["one"], "never slower")
