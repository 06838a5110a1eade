"""A game's own source files as syntax trees, and what can be looked up in them."""

from __future__ import annotations

import ast
import os
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple, TypeAlias

from harness.protocol.trails import CallSite
from harness.support.systems import is_installed

Function: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_FILLS = ("append", "extend", "insert", "update")
"""With the `_ip` methods of Rect and Vector2, the methods that change the value of a variable."""


class Binding(NamedTuple):
    """A place that gives a variable its value, or changes a part of that."""

    value: ast.expr
    whole: bool


class SourceFile:
    """One parsed file. `name` is its path in the project, with forward slashes."""

    def __init__(self, name: str, text: str) -> None:
        self.name, self.lines = name, text.split("\n")
        with warnings.catch_warnings(action="ignore"):
            self.tree = ast.parse(text)
        self.parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes that hold `node`, the innermost first."""
        while node in self.parents:
            node = self.parents[node]
            yield node

    def function_of(self, node: ast.AST) -> Function | None:
        """The innermost function that holds `node`."""
        return next((one for one in self.around(node) if isinstance(one, Function)), None)

    def class_of(self, node: ast.AST) -> ast.ClassDef | None:
        """The innermost class that holds `node`."""
        return next((one for one in self.around(node) if isinstance(one, ast.ClassDef)), None)

    def function_at(self, line: int) -> Function | None:
        """The innermost function that spans `line`."""
        spanning = [one for one in self.functions if one.lineno <= line <= (one.end_lineno or 0)]
        return max(spanning, key=lambda one: one.lineno, default=None)

    @cached_property
    def functions(self) -> list[Function]:
        return [node for node in self.parents if isinstance(node, Function)]

    @cached_property
    def calls(self) -> dict[tuple[int | None, int | None], ast.Call]:
        """By the line and column at which each ends."""
        calls = (node for node in self.parents if isinstance(node, ast.Call))
        return {(call.end_lineno, call.end_col_offset): call for call in calls}

    @cached_property
    def bindings(self) -> dict[str, list[Binding]]:
        """By variable, such as `x` or `self.rect`, in the order of the file."""
        found: dict[str, list[Binding]] = defaultdict(list)
        for node in self.parents:
            for target, value, whole in assignments(node):
                if names := dotted(target):
                    whole = whole and not isinstance(target, ast.Subscript)
                    for length in range(1, len(names) + 1):
                        binding = Binding(value, whole and length == len(names))
                        found[".".join(names[:length])].append(binding)
        return {name: sorted(own, key=lambda b: b.value.lineno) for name, own in found.items()}


class Sources:
    """The source files of the project at `root`, by their absolute paths."""

    def __init__(self, root: Path) -> None:
        self._root = root.resolve()
        self._parsed: dict[str, SourceFile | None] = {}
        self._loaded: list[str] = []

    def use(self, loaded: Iterable[str]) -> None:
        """Say which files the game has imported. Only those are searched."""
        self._loaded = sorted(set(loaded))

    def __iter__(self) -> Iterator[SourceFile]:
        return filter(None, map(self.file, self._loaded))

    def file(self, path: str) -> SourceFile | None:
        """The file at `path`. None if it is a library's, or cannot be read."""
        if path not in self._parsed:
            self._parsed[path] = self._parse(Path(os.path.normpath(path)))
        return self._parsed[path]

    def call_at(self, site: CallSite) -> tuple[SourceFile, ast.Call] | None:
        """The call that was being made at `site`. None if it was an operator or an import."""
        file = self.file(site.file)
        call = file and file.calls.get((site.line, site.column))
        return (file, call) if file and call else None

    def _parse(self, path: Path) -> SourceFile | None:
        if not path.is_relative_to(self._root) or is_installed(path):
            return None
        name = path.relative_to(self._root)
        try:
            return SourceFile(name.as_posix(), decode_source(path.read_bytes()))
        except (OSError, SyntaxError, ValueError, RecursionError):
            return None


def assignments(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr, bool]]:
    """Each target that `node` gives a value, that value, and whether it replaces the old one."""
    match node:
        case ast.Assign(targets, value):
            for target in targets:
                yield from _unpacked(target, value)
        case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
            yield target, value, True
        case ast.For(target, value) | ast.comprehension(target, value):
            names = (part for part in ast.walk(target) if isinstance(part, ast.Name))
            yield from ((name, value, True) for name in names)
        case ast.AugAssign(target, _, value):
            yield target, value, False
        case ast.Call(ast.Attribute(target, method), args):
            if method in _FILLS or method.endswith("_ip"):
                yield from ((target, value, False) for value in args)


def _unpacked(target: ast.expr, value: ast.expr) -> Iterator[tuple[ast.expr, ast.expr, bool]]:
    if not isinstance(target, ast.Tuple | ast.List):
        yield target, value, True
        return
    paired = isinstance(value, ast.Tuple) and len(value.elts) == len(target.elts)
    for index, part in enumerate(target.elts):
        yield from _unpacked(part, value.elts[index] if paired else value)  # type: ignore[attr-defined]


def dotted(node: ast.AST) -> list[str]:
    """The names in `a.b[0].c`, less the subscripts. Empty if it does not start with a name."""
    match node:
        case ast.Name(name):
            return [name]
        case ast.Attribute(value, name):
            return [*names, name] if (names := dotted(value)) else []
        case ast.Subscript(value):
            return dotted(value)
    return []


def called_name(call: ast.Call) -> str:
    """The last name of what is called: `blit` for `screen.blit(...)`."""
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def arguments(call: ast.Call) -> list[ast.expr]:
    """All that is passed in `call`, by position and then by keyword."""
    return [*call.args, *(keyword.value for keyword in call.keywords)]


def parameters(file: SourceFile, function: Function) -> list[str]:
    """The names that a caller's positional arguments take. A method's `self` is not one."""
    names = [one.arg for one in (*function.args.posonlyargs, *function.args.args)]
    decorators = [dotted(one) for one in getattr(function, "decorator_list", ())]
    is_method = isinstance(file.parents[function], ast.ClassDef)
    return names[1:] if is_method and ["staticmethod"] not in decorators else names
