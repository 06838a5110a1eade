"""A Scene's probes beside a bare fork, and a Program's beside a relaunch."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from benchmarks.choices import Choices
from benchmarks.timing import Row, beside, faster, medians
from harness.checks.design_size import References
from harness.checks.taps.check import probe
from harness.declare.scene_spec import Cell
from harness.project.project import Project
from harness.protocol.messages import Leave
from harness.protocol.trials import Trial
from harness.runner import Game, Runner

SCENES = ("main_menu", "gui_dialog") if hasattr(os, "fork") else ()
PROGRAMS = ("game_title", "game_play")
"""One still and one animated."""


def measure(choices: Choices) -> Iterator[Row]:
    """Example scenes on the default devices. Controls and runs at design size are counted in."""
    root, examples = choices.folder / "probing", Path(__file__).parents[1]
    shutil.copytree(examples / "scenes", root / "scenes")
    shutil.copy(examples / "devices.toml", root)
    with closing(Project(root)) as project, closing(Runner(root)) as replayer:
        for id in (*SCENES, *PROGRAMS):
            cells = [cell for cell in project.matrix if cell.scene.id == id]
            learnt = [References(project.runner, cells[0].scene) for _ in range(choices.rounds)]
            timed = [_time(cell, project.runner, replayer, learnt) for cell in cells]
            seconds, probes, peers = map(sum, zip(*timed, strict=True))
            case, ours, theirs = f"A probe of {id}", seconds / probes, peers / len(cells)
            if id in SCENES:
                yield beside(case, ours, "a bare fork", theirs, "under 1x")
            else:
                yield faster(case, ours, "a relaunch", theirs, "10x faster")


def _time(
    cell: Cell, runner: Runner, replayer: Runner, learnt: list[References]
) -> tuple[float, int, float]:
    """Seconds for all of a cell's probes, how many they are, and seconds for the peer once."""
    game, references, runs = Game(runner, *cell), iter(learnt), []
    replayed = cell.scene._replace(settings=replace(cell.scene.settings, fork=False))

    def fork() -> None:
        runner.ask_aside(Leave(), 20, fork=True)

    def relaunch() -> None:
        Game(replayer, replayed, cell.device).attempt(Trial(((1, 1),)))

    cases = {
        "ours": lambda: runs.append(probe(game, next(references))),
        "peer": fork if game.names_taps else relaunch,
    }
    took = medians(cases, len(learnt))
    if runs[0].findings:
        raise SystemExit(f"{cell.scene.id} fails on {cell.device.id}: {runs[0].findings}")
    return took["ours"], len(runs[0].probes), took["peer"]
