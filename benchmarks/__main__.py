"""`nox -s bench`: run the benchmarks, and print a Markdown table for each part."""

import argparse
import tempfile
import time
from pathlib import Path

from benchmarks import canvas, commands, gate, memory, pictures, tables, taps
from benchmarks.choices import Choices
from benchmarks.versions import RELEASED, find_version

PARTS = {
    "taps": taps.measure,
    "pictures": pictures.measure,
    "pipelines": gate.pipelines,
    "growth": gate.growth,
    "commands": commands.measure,
    "memory": memory.measure,
    "tap-memory": taps.memory,
    "canvas": canvas.measure,
}
COMPARED = {"taps", "pictures"}
"""The parts that also run an earlier version."""

parser = argparse.ArgumentParser(description=__doc__)
add = parser.add_argument
add("--only", action="append", choices=PARTS, help="a part; by default, all")
add("--rounds", type=int, default=3, help="how often each short case is run")
add("--write", action="store_true", help="put the tables in docs/performance.md")
add(
    "--against",
    metavar="VERSION",
    default=RELEASED,
    help='a Git revision, a Python that has another harness, or ""; by default, the last release',
)
add("--game", action="append", choices=taps.GAMES, help="for taps; by default, all")
add("--device", action="append", metavar="ID", help="for taps; by default, the 16 default ones")
add("--run", action="append", choices=taps.RUNS, help="for taps; by default, green and red")
arguments = parser.parse_args()
parts = arguments.only or list(PARTS)

with tempfile.TemporaryDirectory() as top:
    compares = arguments.against and COMPARED.intersection(parts)
    earlier = find_version(arguments.against, Path(top, "earlier")) if compares else None
    games, devices = arguments.game or list(taps.GAMES), arguments.device or ["default"]
    runs = arguments.run or ["green", "red"]
    for name in parts:
        print(f"## {name}\n\n{tables.HEAD}")
        folder, started, lines = Path(tempfile.mkdtemp(dir=top)), time.perf_counter(), []
        for row in PARTS[name](Choices(folder, arguments.rounds, earlier, games, devices, runs)):
            lines.append(tables.markdown(row))
            print(lines[-1], flush=True)
        print(f"\nThat took {time.perf_counter() - started:.0f} s.\n")
        if arguments.write and lines:
            tables.write_table(name, lines)
