"""Replaying a failing cell for the report: the screen before each step, and where taps lead."""

import io
import json
import pickle
from collections.abc import Sequence
from contextlib import suppress

from harness.checks.result_pictures import ResultPictures
from harness.declare.scene_spec import Cell
from harness.declare.steps import Drag, Key, Resize, Rotate, Step, Tap, Type, Wait
from harness.protocol.stills import STILLS_FILE, TakenStill
from harness.results.evidence import Still
from harness.results.findings import Finding
from harness.runner import Game, Runner, Stopped
from harness.viewport import Point

_MOST_STILLS = 24
"""Of a longer route, only the end is kept."""
_MOST_TAPS = 3
"""Each picture of where a tap leads costs a launch of the game."""
_FRAMES_AFTER_TAP = 30
"""Half a second, in which the next screen can slide or fade in."""


def film(
    runner: Runner, cell: Cell, findings: Sequence[Finding], pictures: ResultPictures
) -> list[Still]:
    """Stills that explain a cell's `findings`, filed in `pictures`.

    A cell that hung gets none: its replay would cost the whole timeout again.
    """
    if any(finding.code == "timed-out" for finding in findings):
        return []
    stills = _of_steps(runner, cell, findings, pictures) if cell.scene.has_steps else []
    astray = dict.fromkeys(lead.target for finding in findings for lead in finding.leads)
    for name in list(astray)[:_MOST_TAPS]:
        with suppress(Stopped):  # A tap that quits or crashes leads to no screen.
            stills += _after_tap(runner, cell, name, pictures)
    return stills


def _of_steps(
    runner: Runner, cell: Cell, findings: Sequence[Finding], pictures: ResultPictures
) -> list[Still]:
    failed = {finding.step for finding in findings}
    (runner.folder / STILLS_FILE).write_bytes(b"")
    stopped = False
    try:
        Game(runner, *cell, filmed=True)
    except Stopped:
        stopped = True
    taken = {still.number: still for still in _taken(runner)}
    if not (numbers := [number for number in taken if number is not None]):
        return []
    if stopped:
        failed.add(max(numbers))
    return [
        Still(
            pictures.add_still(jpeg),
            size,
            number,
            spell(step) if step else "",
            points,
            failed=number is not None and number in failed,
        )
        for jpeg, size, number, step, points in list(taken.values())[-_MOST_STILLS:]
    ]


def _after_tap(runner: Runner, cell: Cell, name: str, pictures: ResultPictures) -> list[Still]:
    game = Game(runner, *cell, filmed=True)
    if not (placed := next((one for one in game.view.targets if one.name == name), None)):
        return []
    game.do(Tap(game.view.screen.viewport.to_design(placed.center)), Wait(_FRAMES_AFTER_TAP))
    last = _taken(runner)[-1]
    return [Still(pictures.add_still(last.jpeg), last.size, after_tap=name)]


def _taken(runner: Runner) -> list[TakenStill]:
    file, stills = io.BytesIO((runner.folder / STILLS_FILE).read_bytes()), []
    with suppress(EOFError, pickle.UnpicklingError):  # A crash may cut the last one short.
        while True:
            stills.append(pickle.load(file))
    return stills


def spell(step: Step) -> str:
    """A step much as a scene file has it, such as `tap("Play")`."""
    match step:
        case Tap(place, nth):
            return f"tap({_argument(place).strip('()')}{'' if nth is None else f', nth={nth}'})"
        case Drag(start, end):
            return f"drag({_argument(start)}, {_argument(end)})"
        case Key(key):
            return f"key({_argument(key)})"
        case Type(text):
            return f"text({_argument(text)})"
        case Wait(frames, until):
            return f"wait({frames if until is None else f'until={_argument(until)}'})"
        case Resize(size):
            return f"resize{_argument(size or ())}"
        case Rotate():
            return "rotate()"


def _argument(value: str | int | Point | tuple[()]) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(f'{number:g}' for number in value)})"
    return json.dumps(value, ensure_ascii=False)
