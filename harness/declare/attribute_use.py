"""Reading source code to tell whether anything uses an attribute of a Scene."""

import ast
import inspect
import os
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress

from harness.declare.scene import Scene
from harness.support.systems import is_installed

_LIBRARIES = (
    sysconfig.get_path("stdlib") + os.sep,
    os.path.dirname(os.path.dirname(__file__)) + os.sep,
)
_ITSELF = r"self|cls|self\.__class__|type\(self\)|super\(.*\)"
"""The ways in which a method refers to its own object or class."""


def is_attribute_used(name: str, scene: type[Scene]) -> bool:
    """Whether the scene's code uses its attribute `name`, or hands itself to code that may."""
    family = {*scene.__mro__, *scene.__subclasses__()} - {Scene, object}
    classes = {kind.__name__ for kind in family}
    nodes = _walk(_sources({kind.__module__ for kind in family}))
    bodies = [node for node in nodes if isinstance(node, ast.ClassDef) and node.name in classes]
    if classes.intersection(_owners(name, nodes)) or any(_uses(body, name) for body in bodies):
        return True
    if not _passes_self(_walk(bodies)):
        return False
    return bool(set(_owners(name, _walk(_sources(_project_modules())))) - {"self", "pygame"})


def _uses(body: ast.ClassDef, name: str) -> bool:
    """Whether a class reads `name`: through `self` or the like, or as a variable in its body."""
    through_self = any(re.fullmatch(_ITSELF, owner) for owner in _owners(name, _walk([body])))
    return through_self or any(_reads_variable(node, name) for node in _class_level(body))


def _passes_self(nodes: list[ast.AST]) -> bool:
    """Whether any call among `nodes` has `self` as an argument."""
    calls = (node for node in nodes if isinstance(node, ast.Call))
    given = (one for call in calls for one in (*call.args, *(k.value for k in call.keywords)))
    return any(_reads_variable(one, "self") for one in given)


def _project_modules() -> set[str]:
    """The names of the imported modules that are the user's own, and not a library's."""
    return {
        module
        for module, loaded in list(sys.modules.items())
        if (file := getattr(loaded, "__dict__", {}).get("__file__"))
        and not (file.startswith(_LIBRARIES) or is_installed(file))
    }


def _walk(trees: Iterable[ast.AST]) -> list[ast.AST]:
    return [node for tree in trees for node in ast.walk(tree)]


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
