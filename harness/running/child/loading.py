"""Importing scene files, and reading what they declare."""

import importlib
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from harness.declared import Declared
from harness.declaring import declare
from harness.errors import UsageError
from harness.names import require_id, snake_case
from harness.scene import Program, Scene
from harness.settings import Settings

PACKAGE = "scenes"


def load(root: Path, file: str) -> ModuleType:
    """Import `file` as a module of the package `scenes`, with the project's root importable."""
    if PACKAGE not in sys.modules:
        sys.path[:] = [str(root), *sys.path, str(root / PACKAGE)]
        if not (root / PACKAGE / "__init__.py").exists():
            # Otherwise any installed package of that name would win.
            sys.modules[PACKAGE] = ModuleType(PACKAGE)
            sys.modules[PACKAGE].__path__ = [str(root / PACKAGE)]
    return importlib.import_module(file.removesuffix(".py").replace("/", "."))


def find(root: Path, scene: Declared) -> Program | type[Scene]:
    """The Program or Scene class that `scene` describes, from its file under `root`."""
    if isinstance(scene.source, Program):
        return scene.source
    member: Program | type[Scene] = getattr(load(root, scene.file), scene.source)
    return member


def forget(root: Path) -> None:
    """Step out of a Program's way: many games have a `scenes` of their own."""
    for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
        del sys.modules[name]
    sys.path[:] = [path for path in sys.path if path not in (str(root), str(root / PACKAGE))]


def describe(
    root: Path, files: list[str], settings: Settings, opening: Callable[[str], None]
) -> list[Declared]:
    modules = {}
    for file in files:
        opening(file)
        modules[load(root, file).__name__] = file
    # In the order in which imports finished, a file that declares comes before one that borrows.
    members: dict[int, tuple[str, str, Any]] = {}
    for module in [name for name in sys.modules if name in modules]:
        for name, member in _members(sys.modules[module]):
            members.setdefault(id(member), (modules[module], name, member))
    found: dict[str, Declared] = {}
    for file, name, member in sorted(members.values(), key=lambda entry: entry[0]):
        scene_id = name if isinstance(member, Program) else snake_case(name)
        require_id(scene_id, str(root / file))
        if first := found.get(scene_id.lower()):
            raise UsageError(
                f"{root / file}: the scene id {scene_id!r} is taken by {first.source} in "
                f"{first.file}, whatever its letter case; rename one of them"
            )
        found[scene_id.lower()] = declare(root, scene_id, file, name, member, settings)
    return list(found.values())


def _members(module: ModuleType) -> Iterator[tuple[str, Program | type[Scene]]]:
    for name, member in vars(module).items():
        if name.startswith("_"):
            continue
        if isinstance(member, Program) or _is_scene(member, module):
            yield name, member


def _is_scene(member: object, module: ModuleType) -> bool:
    """Whether `member` is a scene to check, and not only a base for others."""
    if not isinstance(member, type) or not issubclass(member, Scene) or member is Scene:
        return False
    if not member.__subclasses__():
        return True
    whole = member.draw is not Scene.draw and (member.design or member.policy != Scene.policy)
    return bool(whole) and member.__module__ in (module.__name__, Scene.__module__)
