"""The places in a game's source that draw text or images, and that were never seen to run."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from harness.checks.source_lines.sources import called_name
from harness.protocol.experiments import SourceLine
from harness.results.screen_map import UnreachedDrawing
from harness.support.systems import is_installed

_DRAWS = frozenset({"blit", "blits", "fblits", "render", "render_to"})
"""pygame's own methods for drawing an image or a text."""
_LONGEST_SOURCE = 120


class _Call(NamedTuple):
    """A call in the source, and whether the statement that holds it ran."""

    file: Path
    line: int
    node: ast.Call
    callee: str
    function: str
    """The name of the function that it is in."""
    ran: bool


def unreached_drawing(ran: Iterable[SourceLine], here: Path) -> list[UnreachedDrawing]:
    """The drawing that never ran, in those files under `here` of which any line `ran`.

    A call draws if it hands something to one of pygame's methods, or to a function of the game's
    that was seen to draw. Those that give a text of their own come first, as they say the most.
    """
    lines: dict[Path, set[int]] = defaultdict(set)
    for file, number in ran:
        if Path(file).is_relative_to(here.resolve()) and not is_installed(file):
            lines[Path(file)].add(number)
    calls = [call for file in sorted(lines) for call in _calls(file, lines[file])]
    drawers = set(_DRAWS)
    while (
        more := {call.function for call in calls if call.ran and call.callee in drawers} - drawers
    ):
        drawers |= more
    drawing = (call for call in calls if call.callee in drawers and call.node.args)
    missed = [
        UnreachedDrawing(file.relative_to(here.resolve()).as_posix(), line, source)
        for (file, line), call in {(c.file, c.line): c for c in drawing if not c.ran}.items()
        for source in [ast.unparse(call.node)[:_LONGEST_SOURCE]]
    ]
    return sorted(missed, key=lambda one: not {'"', "'"} & set(one.source))


def _calls(file: Path, ran: set[int]) -> Iterator[_Call]:
    def walk(node: ast.AST, function: str, statement: ast.stmt | None) -> Iterator[_Call]:
        if isinstance(node, ast.Call) and statement:
            callee = called_name(node)
            span = range(statement.lineno, (node.end_lineno or node.lineno) + 1)
            yield _Call(file, statement.lineno, node, callee, function, not ran.isdisjoint(span))
        name = node.name if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) else function
        for child in ast.iter_child_nodes(node):
            yield from walk(child, name, child if isinstance(child, ast.stmt) else statement)

    with suppress(OSError, SyntaxError, ValueError, RecursionError):
        yield from walk(ast.parse(file.read_bytes()), "", None)
