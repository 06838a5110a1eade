"""Refusing a scene that a scene file made, but that nothing holds once the file has run."""

import ast
from collections.abc import Iterable, Sequence

from harness.declare.scene import Origin
from harness.in_game.scene_files.gathering import ImportedFile, assigned, held_by, statements
from harness.support.errors import UsageError


def refuse_lost_scenes(files: Sequence[ImportedFile], origins: Sequence[Origin]) -> None:
    """Raise UsageError for the first such scene, unless it only led to one that is held."""
    by_module = {file.module.__name__: file for file in files}
    held = _held(value for file in files for value in vars(file.module).values())
    continued = {id(earlier) for origin in origins for earlier in origin.made_from}
    for origin in origins:
        if id(origin.scene) in held or not (file := by_module.get(origin.module)):
            continue
        statement = _statement(file, origin.line)
        if _is_private(origin, statement) or _was_rebuilt(origin, file):
            continue
        where = f"{file.path}, line {origin.line}"
        if name := _overwritten(origin, origins, statement, vars(file.module)):
            raise UsageError(
                f"{where}: a scene made here would never be checked, because {name} does not "
                "hold it in the end; is a name or a key declared twice? Give each scene a "
                "variable of its own, or a place in a list or a dict"
            )
        if id(origin.scene) not in continued:
            raise UsageError(
                f"{where}: a scene made here would never be checked, because nothing holds it; "
                "give it a module-level variable, or a place of its own in a list or a dict. "
                "To leave it out, start its name with _"
            )


def _overwritten(
    origin: Origin, origins: Sequence[Origin], statement: ast.stmt, variables: dict[str, object]
) -> str:
    """The variable that `statement` gave the scene to, if it has come to hold something else."""
    names = [] if isinstance(statement, ast.For) else assigned(statement)
    names = [name for name in names if name in variables]
    still_held = _family(origin, origins) & _held(variables[name] for name in names)
    return names[0] if names and not still_held else ""


def _held(values: Iterable[object]) -> set[int]:
    return {id(held.value) for held in held_by("", list(values))}


def _statement(file: ImportedFile, line: int) -> ast.stmt:
    """The innermost module-level statement at `line`."""
    return [
        node
        for node in statements(file.tree)
        if min(part.lineno for part in [node, *getattr(node, "decorator_list", ())]) <= line
    ][-1]


def _is_private(origin: Origin, statement: ast.stmt) -> bool:
    names = assigned(statement)
    own_name: str = getattr(origin.scene, "__name__", "")
    if own_name.startswith("_") and isinstance(statement, ast.ClassDef):
        return True
    return bool(names) and all(name.startswith("_") for name in names)


def _was_rebuilt(origin: Origin, file: ImportedFile) -> bool:
    """`@dataclass(slots=True)` replaces a class with a copy, which shares its fields."""
    fields = vars(origin.scene).get("__dataclass_fields__")
    copy = vars(file.module).get(getattr(origin.scene, "__name__", ""))
    return fields is not None and getattr(copy, "__dataclass_fields__", None) is fields


def _family(origin: Origin, origins: Sequence[Origin]) -> set[int]:
    """The scene, and all that were made from it."""
    family = {id(origin.scene)}
    for later in origins:
        if family.intersection(map(id, later.made_from)):
            family.add(id(later.scene))
    return family
