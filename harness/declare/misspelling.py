"""Refusing a name on a scene that was meant for the harness, but that it would never read."""

import ast
import inspect
import os
import re
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from harness.declare.scene import Program, Scene
from harness.declare.settings import Settings
from harness.declare.steps import Step
from harness.support.errors import UsageError, unknown
from harness.support.folders import SCENES
from harness.support.names import near_miss
from harness.targets import Target

_SETTINGS = Settings.__struct_fields__
_METHODS = ("setup", "update", "draw", "targets", "handle")
_MEMBERS = (*_SETTINGS, *_METHODS, "design", "policy", "steps")
_ARGUMENTS = tuple(inspect.signature(Program).parameters)[:-1]
_LIBRARIES = (
    sysconfig.get_path("stdlib") + os.sep,
    os.path.dirname(os.path.dirname(__file__)) + os.sep,
)
_OTHER_NAMES = {
    "handle_event": "handle",
    "handle_events": "handle",
    "get_targets": "targets",
    "design_size": "design",
    "allowed": "allow",
    "allowances": "allow",
}


def refuse_misspellings(scene: Program | type[Scene], where: str) -> None:
    """Raise UsageError, naming the right word, for a keyword or attribute that is not quite one."""
    if isinstance(scene, Program):
        _check_program(scene, where)
        return
    for owner in scene.__mro__:
        for key in vars(owner).get("_overrides", ()):
            if key not in _MEMBERS and key not in vars(Scene):
                raise UsageError(f"{where}: {unknown('key', key, _MEMBERS)}")
        if not (issubclass(owner, Scene) or owner.__module__.startswith(f"{SCENES}.")):
            continue  # A class of the game's knows nothing of the harness.
        for name, value in vars(owner).items():
            meant = _OTHER_NAMES.get(name) or near_miss(name, _MEMBERS)
            if name.startswith("_") or not meant or meant in vars(owner):
                continue
            if _would_suit(meant, value) and not _is_used(name, scene):
                raise UsageError(
                    f"{where}: nothing reads {name!r}; did you mean {meant!r}? If it is the "
                    "scene's own, start its name with _"
                )


def _check_program(program: Program, where: str) -> None:
    for key in program.settings:
        if key in _ARGUMENTS:
            raise UsageError(f"{where}: .then() cannot take {key}=; give it to Program()")
        if key not in _SETTINGS:
            raise UsageError(f"{where}: {unknown('key', key, (*_SETTINGS, *_ARGUMENTS))}")
    for name in vars(program):
        if meant := name if name in _SETTINGS else near_miss(name, (*_SETTINGS, *_ARGUMENTS)):
            raise UsageError(f"{where}: the attribute {name!r} is not read; give {meant}= instead")


def _would_suit(member: str, value: Any) -> bool:
    """Whether `value` is the sort of thing that `member` takes. `target = 100` is a score."""
    first = value[0] if isinstance(value, list | tuple) and value else value
    if hasattr(value, "__get__"):
        return member in _METHODS
    if member not in _SETTINGS:
        kinds: dict[str, Any] = {"targets": Target, "steps": Step, "design": int | tuple | list}
        return member == "policy" or isinstance(first, kinds.get(member, ()))
    for form in (value, [value]):
        with suppress(TypeError, msgspec.ValidationError):
            msgspec.convert({member: msgspec.to_builtins(form, enc_hook=list)}, Settings)
            return value is not None
    return member == "orientations" and isinstance(first, str)


def _is_used(name: str, scene: type[Scene]) -> bool:
    """Whether the scene's code uses its attribute `name`, or hands itself to code that may."""
    family = {*scene.__mro__, *scene.__subclasses__()} - {Scene, object}
    classes = {kind.__name__ for kind in family}
    trees = list(_sources({kind.__module__ for kind in family}))
    nodes = [node for tree in trees for node in ast.walk(tree)]
    bodies = [node for node in nodes if isinstance(node, ast.ClassDef) and node.name in classes]
    inside = [node for body in bodies for node in ast.walk(body)]
    itself = re.compile(r"self|cls|self\.__class__|type\(self\)|super\(.*\)")
    if (
        any(itself.fullmatch(owner) for owner in _owners(name, inside))
        or classes.intersection(_owners(name, nodes))
        or any(_reads_variable(node, name) for body in bodies for node in _class_level(body))
    ):
        return True
    calls = (node for node in inside if isinstance(node, ast.Call))
    given = (one for call in calls for one in (*call.args, *(k.value for k in call.keywords)))
    if not any(_reads_variable(one, "self") for one in given):
        return False
    project = {
        module
        for module, loaded in list(sys.modules.items())
        if (file := getattr(loaded, "__dict__", {}).get("__file__"))
        and not (file.startswith(_LIBRARIES) or "site-packages" in file)
    }
    everywhere = [node for tree in _sources(project) for node in ast.walk(tree)]
    return bool(set(_owners(name, everywhere)) - {"self", "pygame"})


def _sources(modules: set[str]) -> Iterator[ast.Module]:
    for module in modules:
        with suppress(KeyError, OSError, TypeError):  # Not every module has a source.
            yield ast.parse(inspect.getsource(sys.modules[module]))


def _owners(name: str, nodes: list[ast.AST]) -> Iterator[str]:
    """The `x` of each `x.name` and `getattr(x, "name")`."""
    for node in nodes:
        match node:
            case ast.Attribute(owner, attribute) if attribute == name:
                yield ast.unparse(owner)
            case ast.Call(ast.Name("getattr"), [owner, ast.Constant(word), *_]) if word == name:
                yield ast.unparse(owner)


def _class_level(body: ast.ClassDef) -> Iterator[ast.AST]:
    """The part of a class in which its attributes are plain variables."""
    for statement in body.body:
        yield from ast.walk(statement.args if isinstance(statement, ast.FunctionDef) else statement)


def _reads_variable(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Load)
