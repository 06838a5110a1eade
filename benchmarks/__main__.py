"""`nox -s bench`: run the benchmarks, and print a Markdown table."""

import argparse
import tempfile
from pathlib import Path

from benchmarks import canvas, commands, gate, memory, probing

PARTS = {
    "gate": gate.small,
    "large": gate.large,
    "memory": memory.measure,
    "probing": probing.measure,
    "commands": commands.measure,
    "canvas": canvas.measure,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--only", action="append", choices=PARTS)
parser.add_argument("--rounds", type=int, default=5)
arguments = parser.parse_args()

print("| Case | Ours | Beside | Ratio | Target |\n|---|---|---|---|---|")
for name in arguments.only or PARTS:
    with tempfile.TemporaryDirectory() as folder:
        for row in PARTS[name](Path(folder), arguments.rounds):
            print("|", " | ".join(row), "|", flush=True)
