"""`nox -s bench`: run the benchmarks, and print a Markdown table."""

import argparse
import tempfile
from pathlib import Path

from benchmarks import canvas, commands, gate, memory, probing, taps
from benchmarks.choices import Choices
from benchmarks.versions import find_version

PARTS = {
    "taps": taps.measure,
    "tap-memory": taps.memory,
    "gate": gate.small,
    "large": gate.large,
    "memory": memory.measure,
    "probing": probing.measure,
    "commands": commands.measure,
    "canvas": canvas.measure,
}

parser = argparse.ArgumentParser(description=__doc__)
add = parser.add_argument
add("--only", action="append", choices=PARTS)
add("--rounds", type=int, default=3)
add("--against", metavar="VERSION", help="an earlier harness: a Git revision, or its Python")
add("--game", action="append", choices=taps.GAMES, help="for taps; by default, all")
add("--device", action="append", metavar="ID", help="for taps; by default, the 16 default ones")
add("--run", action="append", choices=taps.RUNS, help="for taps; by default, all")
arguments = parser.parse_args()

with tempfile.TemporaryDirectory() as top:
    earlier = find_version(arguments.against, Path(top, "earlier")) if arguments.against else None
    games, devices = arguments.game or list(taps.GAMES), arguments.device or ["default"]
    runs = arguments.run or list(taps.RUNS)
    print("| Case | Ours | Beside | Ratio | Target |\n|---|---|---|---|---|")
    for name in arguments.only or PARTS:
        folder = Path(tempfile.mkdtemp(dir=top))
        for row in PARTS[name](Choices(folder, arguments.rounds, earlier, games, devices, runs)):
            print("|", " | ".join(row), "|", flush=True)
