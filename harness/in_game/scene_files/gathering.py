"""Finding the scenes that a scene file's variables hold, in dicts, lists and tuples too."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from types import GeneratorType, MappingProxyType, ModuleType
from typing import Any, NamedTuple

from harness.declare.scene import Program, Scene
from harness.support.errors import UsageError
from harness.support.names import snake_case

_LAZY = (GeneratorType, map, filter, zip, enumerate, chain)
_PEEK = 8
"""How many of a generator's items are looked at for a scene. It may have no end."""


class ImportedFile:
    """A scene file that has been imported."""

    def __init__(self, root: Path, name: str, module: ModuleType) -> None:
        self.name, self.path, self.module = name, root / name, module

    @cached_property
    def tree(self) -> ast.Module:
        return ast.parse(self.path.read_bytes())

    @cached_property
    def loop_variables(self) -> set[str]:
        """The names that the file's own loops assign, which hold only the last turn's value."""
        loops = [node for node in statements(self.tree) if isinstance(node, ast.For | ast.While)]
        return {name for loop in loops for node in statements(loop) for name in assigned(node)}


class HeldValue(NamedTuple):
    """Something that a variable holds: `keys` lead from the variable to it."""

    variable: str
    keys: tuple[object, ...]
    value: Any

    @property
    def source(self) -> str:
        """As Python would spell it: `shop['en']`."""
        return self.variable + "".join(f"[{key!r}]" for key in self.keys)

    @property
    def id(self) -> str:
        name = self.variable if isinstance(self.value, Program) else snake_case(self.variable)
        keys = (key.name if isinstance(key, Enum) else str(key) for key in self.keys)
        return "-".join([name, *keys])


def statements(node: ast.AST) -> Iterator[ast.stmt]:
    """`node` and the statements in it, outermost first, but none inside a function or class."""
    if isinstance(node, ast.stmt):
        yield node
    if not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.expr):
        for child in ast.iter_child_nodes(node):
            yield from statements(child)


def assigned(statement: ast.stmt) -> list[str]:
    """The variables that `statement` itself gives a value."""
    if isinstance(statement, ast.ClassDef):
        return [statement.name]
    targets = getattr(statement, "targets", None) or [getattr(statement, "target", statement)]
    nodes = (node for one in targets if one is not statement for node in ast.walk(one))
    return [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]


def is_scene(value: object) -> bool:
    is_class = isinstance(value, type) and issubclass(value, Scene) and value is not Scene
    return is_class or isinstance(value, Program)


def held_by(
    variable: str, value: object, keys: tuple[object, ...] = (), within: tuple[int, ...] = ()
) -> Iterator[HeldValue]:
    """The scenes in `value`, and what may hide one: sets, generators and a Scene's instances."""
    if isinstance(value, dict | MappingProxyType | list | tuple):
        if id(value) not in within:
            items = enumerate(value) if isinstance(value, list | tuple) else value.items()
            for key, item in items:
                if not isinstance(item, int | float | str):  # A level's tiles can be millions.
                    yield from held_by(variable, item, (*keys, key), (*within, id(value)))
    elif is_scene(value) or isinstance(value, (Scene, set, frozenset, *_LAZY)):
        yield HeldValue(variable, keys, value)


def scenes_in(files: Sequence[ImportedFile]) -> list[tuple[str, HeldValue]]:
    """Each scene to check, once, with its file's name. Its own name beats a place in a list."""
    everything = [
        (file, held)
        for file in files
        for name, value in list(vars(file.module).items())
        if not name.startswith("_")
        for held in held_by(name, value)
    ]

    def rank(entry: tuple[ImportedFile, HeldValue]) -> int:
        file, held = entry
        return 1 if held.keys else 2 * (held.variable in file.loop_variables)

    scenes: dict[int, tuple[str, HeldValue]] = {}
    for file, held in sorted(everything, key=rank):
        if is_scene(held.value) and not _is_only_a_base(held, file.module):
            scenes.setdefault(id(held.value), (file.name, held))
    for file, held in everything:
        if isinstance(held.value, Scene):
            raise UsageError(
                f"{file.path}: {held.source} is an instance of {type(held.value).__name__}, and "
                "only a class is checked; make it a subclass, or start its name with _"
            )
        if not is_scene(held.value) and any(id(one) not in scenes for one in _hidden(held.value)):
            raise UsageError(
                f"{file.path}: {held.source} is a {type(held.value).__name__} of scenes, which "
                "gives them no ids; use a list or a dict"
            )
    return list(scenes.values())


def _hidden(collection: Any) -> list[object]:
    """The scenes in a set, or at the start of a generator."""
    items: list[object] = []
    with suppress(Exception):  # A generator of something else may not be ready to run.
        items += islice(collection, _PEEK if isinstance(collection, _LAZY) else None)
    return [held.value for held in held_by("", items) if is_scene(held.value)]


def _is_only_a_base(held: HeldValue, module: ModuleType) -> bool:
    scene = held.value
    if isinstance(scene, Program) or not scene.__subclasses__():
        return False
    if scene.draw is Scene.draw or not (scene.design or scene.policy != Scene.policy):
        return True
    made_here = scene.__module__ in (module.__name__, Scene.__module__)
    made_to_order = bool(held.keys) or "<locals>" in scene.__qualname__
    only_continued = all("_overrides" in vars(child) for child in scene.__subclasses__())
    return not (made_here or made_to_order or only_continued)
