"""The gate on games that have targets: beside an earlier version, and beside itself without."""

import json
import shutil
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.choices import Choices
from benchmarks.memory import peak
from benchmarks.tap_game import DESIGN, buttons
from benchmarks.timing import Cost, Row, command, costs, shown
from benchmarks.versions import THIS, Version

GAMES = {
    "scaling": "Scales itself",
    "scaled": "`SCALED`",
    "animated": "An animated menu",
    "heavy": "Loads a heavy level",
    "alike": "Like outcomes",
    "threaded": "Has a thread",
}
UNFORKED = "threaded"
"""It is relaunched for each probe, as every game is on Windows. The means leave it out."""
RUNS = ("green", "red", "update")
WITHOUT = "no targets"
_RED_GAMES = 1
"""How many of the games have a red run. The earlier version takes minutes over each."""


def write_game(root: Path, game: str, devices: list[str], count: int = 3) -> Path:
    """A project of one Program. With a `count` of 0 it has three buttons, and declares none."""
    (root / "scenes").mkdir(parents=True)
    (root / "devices.toml").write_text(f"use = {json.dumps(devices)}\n")
    shutil.copy(Path(__file__).with_name("tap_game.py"), root / "game.py")
    targets = "".join(f"Target({name!r}, {tuple(rect)}), " for name, rect in buttons(count).items())
    crowded = 'allow=[Allow("target-small", "A crowded grid.")]' * (count > 3)
    (root / "scenes/menu.py").write_text(
        "from harness import Allow, Program, Target\n"
        f"menu = Program('game.py', design={DESIGN}, args={[game, str(count or 3)]}, "
        f"targets=[{targets}], {crowded})\n"
    )
    return root


def measure(choices: Choices) -> Iterator[Row]:
    """Rows for each game, and then the geometric means. Ratios are of CPU seconds."""
    gains: dict[str, list[float]] = defaultdict(list)
    for game in choices.games:
        runs = [run for run in choices.runs if run != "red" or game in choices.games[:_RED_GAMES]]
        took = _time_game(game, choices._replace(runs=runs))
        for run in runs:
            case, ours = f"{GAMES[game]}, {run}", took[run, THIS]
            if not choices.earlier:
                yield Row(case, shown(ours.cpu), "", "", "")
                continue
            theirs = took[run, choices.earlier]
            gain, aim = theirs.cpu / ours.cpu, "2.5x faster" * (run != "update")
            gains[run] += [gain] * (game != UNFORKED)
            yield Row(
                case, shown(ours.cpu), f"earlier, {shown(theirs.cpu)}", f"{gain:.2f}x faster", aim
            )
        if "green" in choices.runs:
            ours, plain = took["green", THIS], took[WITHOUT, THIS]
            ratio = ours.cpu / plain.cpu
            gains[WITHOUT] += [ratio] * (game != UNFORKED)
            beside = f"{WITHOUT}, {shown(plain.cpu)}"
            yield Row(
                f"{GAMES[game]}, green", shown(ours.cpu), beside, f"{ratio:.2f}x the time", ""
            )
    yield from (_mean(run, ratios) for run, ratios in gains.items() if len(ratios) > 1)


def memory(choices: Choices) -> Iterator[Row]:
    """The peak while recording a Program with 3 targets, and one with 200."""
    for count in (3, 200):
        root = write_game(choices.folder / str(count), "scaling", ["galaxy-nexus"], count)
        size = peak(root, "update", 0, THIS)
        yield Row(f"Memory, {count} targets", f"{size / 1e6:.0f} MB", "", "", "no growth")


def _versions(choices: Choices) -> list[Version]:
    return [THIS, choices.earlier] if choices.earlier else [THIS]


def _time_game(game: str, choices: Choices) -> dict[tuple[str, Version], Cost]:
    """Each version records its own baselines, once, and then the checks take turns."""
    folder, took, checks = choices.folder / game, {}, {}
    for number, version in enumerate(_versions(choices)):
        root = write_game(folder / str(number), game, choices.devices)
        # Format 1 records nothing of taps, and they would take minutes.
        quickly = version is not THIS and "update" not in choices.runs
        recorded = write_game(folder / "quick", game, choices.devices, count=0) if quickly else root
        update = command(recorded, "harness", "update", "-n0", version=version)
        took |= costs({("update", version): update}, 1)
        if quickly:
            (recorded / "baselines").rename(root / "baselines")
        for run in {"green", "red"}.intersection(choices.runs):
            checks[run, version] = _fresh_check(root, version, red=run == "red")
    if "green" in choices.runs:
        root = write_game(folder / "plain", game, choices.devices, count=0)
        command(root, "harness", "update", "-n0")()
        checks[WITHOUT, THIS] = _fresh_check(root, THIS, red=False)
    return took | costs(checks, choices.rounds)


def _fresh_check(root: Path, version: Version, red: bool) -> Callable[[], None]:
    """`harness check` on a clone that holds only what a user commits. Red means a tap's fault."""
    clone = root.with_name(f"{root.name}-clone")
    check = command(clone, "harness", "check", "-n0", status=int(red), version=version)

    def run() -> None:
        shutil.copytree(
            root, clone, ignore=shutil.ignore_patterns("harness-results", "__py*", ".*")
        )
        if red:
            (clone / "_fault").touch()
        check()
        cells = json.loads((clone / "harness-results/results.json").read_bytes())["cells"]
        caught = [any(f["code"].startswith("tap-") for f in c.get("findings", ())) for c in cells]
        if caught != [red] * len(cells):
            raise SystemExit(f"{root}: {sum(caught)} of {len(cells)} cells have a tap's finding")
        shutil.rmtree(clone)

    return run


def _mean(run: str, ratios: list[float]) -> Row:
    mean = statistics.geometric_mean(ratios)
    if run == WITHOUT:
        return Row("Geometric mean, green", "", WITHOUT, f"{mean:.2f}x the time", "3x")
    aim = "5x; aim for 10x" * (run != "update")
    return Row(f"Geometric mean, {run}", "", "earlier", f"{mean:.2f}x faster", aim)
