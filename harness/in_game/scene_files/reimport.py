"""Giving a Scene's next cell a fresh start without a new process.

A fork costs as much as a simple cell does. So where all that a cell can have left behind lies in
the project's own modules, and those are quick to execute, they are dropped and imported again.
"""

import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import ModuleType

from harness.declare.scene import Scene

_STATELESS = sys.stdlib_module_names | {"harness", "numpy", "pygame"}
"""Packages that keep nothing of a game's, once the machine has been booted again."""
_PATCHED_BY_GAMES = ("builtins", "pygame")
"""Packages whose functions a game may wrap, in a cache say. Elsewhere we look for new names."""


class Reimporter:
    """Make one before anything is imported from `project`."""

    def __init__(self, project: Path) -> None:
        self._inside = f"{project}{os.sep}"
        self._known = set(sys.modules)
        self._path, self._cwd, self._environment = sys.path[:], os.getcwd(), dict(os.environ)
        self._specs: dict[str, ModuleSpec] = {}
        self._base_class = dict(vars(Scene))
        self._namespaces = [
            (vars(module), dict(vars(module)), name.partition(".")[0] in _PATCHED_BY_GAMES)
            for name, module in sys.modules.items()
            if type(module) is ModuleType and not name.startswith("harness.")
        ]
        sys.meta_path.insert(0, self)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """The import system's hook: a dropped module needs no second search or compilation."""
        return self._specs.get(name)

    def drop_modules(self) -> bool:
        """Forget the project's modules. False, with nothing done, if state may lie elsewhere."""
        new = {name: sys.modules[name] for name in sys.modules.keys() - self._known}
        own = {name for name, module in new.items() if self._is_own(module)}
        others = new.keys() - own
        if any(name.partition(".")[0] not in _STATELESS for name in others) or self._tampered():
            return False
        self._known |= others
        for name in own:
            self._keep_code(sys.modules.pop(name).__spec__)
        sys.path[:] = self._path
        os.chdir(self._cwd)
        if dict(os.environ) != self._environment:
            os.environ.clear()
            os.environ.update(self._environment)
        return True

    def _is_own(self, module: ModuleType) -> bool:
        """Whether `module` is one of the project's Python files or folders."""
        names = vars(module)
        if file := names.get("__file__"):
            return bool(file.startswith(self._inside) and file.endswith(".py"))
        return any(folder.startswith(self._inside) for folder in names.get("__path__", ()))

    def _keep_code(self, spec: ModuleSpec | None) -> None:
        if spec and spec.name not in self._specs and isinstance(spec.loader, SourceFileLoader):
            vars(spec.loader)["get_code"] = cache(spec.loader.get_code)
            self._specs[spec.name] = spec

    def _tampered(self) -> bool:
        """Whether the game has put anything but a submodule into a module that is not its own."""
        suspects = [
            (now, before)
            for now, before, by_value in self._namespaces
            if len(now) != len(before) or (by_value and now != before)
        ]
        return any(
            before.get(name, before) is not value and not isinstance(value, ModuleType)
            for now, before in (*suspects, (vars(Scene), self._base_class))
            for name, value in now.items()
        )
