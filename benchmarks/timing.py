"""Interleaved timing of whole processes."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    case: str
    ours: str
    theirs: str
    ratio: str
    target: str


def command(root: Path, *arguments: str, status: int = 0) -> Callable[[], None]:
    """`python -m arguments`, which must end with `status`."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}

    def run() -> None:
        line = [sys.executable, "-m", *arguments]
        done = subprocess.run(line, cwd=root, env=environment, capture_output=True, text=True)
        if done.returncode != status:
            raise SystemExit(f"{line} ended with {done.returncode}:\n{done.stdout}{done.stderr}")

    return run


def medians(
    cases: Mapping[str, Callable[[], object]], rounds: int, before: Callable[[], object] = int
) -> dict[str, float]:
    """Seconds for each case. They take turns, so that a busy spell slows them all alike."""
    seconds: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(rounds):
        for name, case in cases.items():
            before()
            started = time.perf_counter()
            case()
            seconds[name].append(time.perf_counter() - started)
    return {name: statistics.median(times) for name, times in seconds.items()}


def faster(case: str, ours: float, peer: str, theirs: float, target: str) -> Row:
    return Row(
        case, shown(ours), f"{peer}, {shown(theirs)}", f"{theirs / ours:.2f}x faster", target
    )


def beside(case: str, ours: float, peer: str, theirs: float, target: str) -> Row:
    ratio = f"{ours / theirs:.2f}x the time"
    return Row(case, shown(ours), f"{peer}, {shown(theirs)}", ratio, target)


def shown(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.2 else f"{seconds * 1000:.1f} ms"
