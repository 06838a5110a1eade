"""Keeping the harness's folders out of a game's own package.

Left to find packages by itself, setuptools takes `scenes` and `baselines` for two more. It then
refuses to build, or ships them in place of the game.
"""

import ast
import re
from configparser import ConfigParser, Error
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

import tomlkit

from harness.results import output
from harness.support.errors import UsageError
from harness.support.folders import BASELINES, DEVICES, SCENES
from harness.support.toml import read_toml

_NOT_PACKAGES = re.compile(
    r"_.*|ci|bin|debian|docs?|documentation|manpages|news|newsfragments|changelog|(unit_)?tests?"
    r"|examples?|scripts|tools|utils?|python|build|dist|v?env|requirements|tasks|fabfile"
    r"|site_scons|benchmarks?|exercises?|htmlcov|ez_setup"
)
_NOT_MODULES = re.compile(
    r"_.*|setup|conftest|tests?|examples?|build|toxfile|noxfile|pavement|dodo|tasks|fabfile"
    r"|[Ss][Cc]onstruct|conanfile|manage|benchmarks?|exercises?"
)
"""Both are the names that setuptools passes over in a flat layout."""
_CFG_FIND = "options.packages.find"


def keep_out_of_wheel(root: Path) -> list[str]:
    """Have setuptools build what it did before there was a harness project in `root`.

    Changes a build file only where that is needed, and gives the lines to tell the user.
    """
    root = root.resolve()
    if not (top := _build_folder(root)):
        return []
    build = _Build(top)
    if not build.uses_setuptools():
        return []
    ours = _our_packages(root, top)
    if build.lists_nothing():
        changed = build.list_contents(ours)
    else:
        changed = build.exclude([pattern for name in ours for pattern in (name, f"{name}.*")])
    return [f"Changed {changed}, to keep the harness's folders out of your package"] * bool(changed)


def _build_folder(root: Path) -> Path | None:
    for folder in (root, *root.parents):
        if (folder / "pyproject.toml").is_file() or (folder / "setup.py").is_file():
            return folder
        if (folder / ".git").exists():
            break
    return None


def _our_packages(root: Path, top: Path) -> list[str]:
    """The harness's folders, as the dotted names that setuptools would give them."""
    names = [SCENES, BASELINES, output.DEFAULT]
    sources = [path.read_bytes() for path in (root / SCENES).rglob("*.py")]
    if sources and not any(b"harness" in source for source in sources):
        names.remove(SCENES)  # It is the game's own.
    ours = [root / name for name in names]
    for folder in (root, *root.parents):
        others = (path for path in folder.iterdir() if path not in ours)
        if folder == top or any(path.name[0] != "." and path.name != DEVICES for path in others):
            break
        ours = [folder]
    return [".".join(path.relative_to(top).parts) for path in ours]


class _Build:
    """The three files from which setuptools may learn what to package."""

    def __init__(self, top: Path) -> None:
        self._top = top
        self._toml, self._cfg, self._py = (
            top / name for name in ("pyproject.toml", "setup.cfg", "setup.py")
        )
        self._project = read_toml(self._toml) if self._toml.exists() else {}
        self._tool = self._project.get("tool", {}).get("setuptools", {})
        self._script = _read(self._py)
        self._options = ConfigParser(interpolation=None)
        try:
            self._options.read_string(_read(self._cfg))
        except Error as error:
            raise UsageError(f"{self._cfg}: {error}") from None

    def uses_setuptools(self) -> bool:
        backend = self._project.get("build-system", {}).get("build-backend", "setuptools")
        described = "project" in self._project or self._script or "metadata" in self._options
        return bool(described and backend.startswith("setuptools"))

    def lists_nothing(self) -> bool:
        """Whether setuptools is left to search the top folder."""
        keys = ["packages", "py_modules", "package_dir"]
        keys += ["ext_modules"] * ("project" not in self._project)
        return not (self._top / "src").is_dir() and not any(
            key.replace("_", "-") in self._tool
            or self._options.has_option("options", key)
            or re.search(rf"^[^#\n]*\b{key}['\"]?\]?\s*[=:]", self._script, re.MULTILINE)
            for key in keys
        )

    def list_contents(self, ours: list[str]) -> Path | None:
        """Write down what setuptools would find without `ours`."""
        folders = {path.name for path in self._top.iterdir() if path.is_dir()} - set(ours)
        packages = _importable(folders, _NOT_PACKAGES)
        modules = _importable({path.stem for path in self._top.glob("*.py")}, _NOT_MODULES)
        if len(packages) > 1:
            return None  # It refuses to choose already, and the choice is not ours.
        find = {"include": [pattern for name in packages for pattern in (name, f"{name}.*")]}
        if inside := [pattern for name in ours if "." in name for pattern in (name, f"{name}.*")]:
            find["exclude"] = inside
        if "project" in self._project:
            if packages:
                return self._set_toml(["packages", "find"], find)
            return self._set_toml([], {"py-modules": modules})
        if not packages:
            return self._set_cfg("options", "py_modules", modules)
        for key, patterns in find.items():
            self._set_cfg(_CFG_FIND, key, patterns)
        return self._set_cfg("options", "packages", ["find_namespace:"])

    def exclude(self, patterns: list[str]) -> Path | None:
        """Add `patterns` to a search of the top folder that takes any folder for a package."""
        packages = self._tool.get("packages")
        if isinstance(packages, dict) and (find := packages.get("find")) is not None:
            if find.get("namespaces", True) and (wider := _wider(find, patterns)):
                return self._set_toml(["packages", "find"], {"exclude": wider})
        elif self._options.get("options", "packages", fallback="").strip() == "find_namespace:":
            section = dict(self._options.items(_CFG_FIND) if _CFG_FIND in self._options else ())
            find = {key: section[key].replace(",", " ").split() for key in section}
            if wider := _wider(find, patterns):
                return self._set_cfg(_CFG_FIND, "exclude", wider)
        elif "find_namespace_packages" in self._script:
            return self._exclude_in_script(patterns)
        return None

    def _exclude_in_script(self, patterns: list[str]) -> Path | None:
        try:
            nodes = ast.walk(ast.parse(self._script))
            for call in (node for node in nodes if isinstance(node, ast.Call) and _is_search(node)):
                given = dict(zip(("where", "exclude", "include"), call.args, strict=False))
                given |= {str(keyword.arg): keyword.value for keyword in call.keywords}
                find = {key: ast.literal_eval(value) for key, value in given.items()}
                if wider := _wider(find | {"where": [find.get("where", ".")]}, patterns):
                    find["exclude"] = wider
                    arguments = ", ".join(f"{key}={value!r}" for key, value in find.items())
                    old = ast.get_source_segment(self._script, call) or ""
                    new = f"{ast.unparse(call.func)}({arguments})"
                    return _write(self._py, self._script.replace(old, new))
        except (SyntaxError, ValueError):
            if patterns[0] not in self._script:
                raise UsageError(
                    f"{self._py}: add exclude={patterns} to find_namespace_packages(), or the "
                    "harness's folders will be in your package"
                ) from None
        return None

    def _set_toml(self, keys: list[str], values: dict[str, list[str]]) -> Path:
        document = tomlkit.parse(_read(self._toml))
        table: Any = document
        path = ["tool", "setuptools", *keys]
        while path and path[0] in table:
            table = table[path.pop(0)]
        nested: dict[str, Any] = values
        for key in reversed(path):
            nested = {key: nested}
        table.update(nested)
        return _write(self._toml, tomlkit.dumps(document))

    def _set_cfg(self, section: str, key: str, values: list[str]) -> Path:
        """ConfigParser would write the file back without its comments."""
        text, header = _read(self._cfg), f"[{section}]\n"
        if section not in self._options and header not in text:
            text = f"{text.rstrip()}\n\n{header}".lstrip()
        before, *rest = re.split(rf"(?m)^\[{re.escape(section)}\].*\n?", text, maxsplit=1)
        body, *after = re.split(r"(?m)^(?=\[)", "".join(rest), maxsplit=1)
        body = re.sub(rf"(?m)^{key}\s*[=:].*\n?([ \t]+\S.*\n?)*", "", body)
        line = f"{key} = {', '.join(values)}\n"
        return _write(self._cfg, "".join([before, header, line, body, *after]))


def _importable(names: set[str], passed_over: re.Pattern[str]) -> list[str]:
    return sorted(name for name in names if name.isidentifier() and not passed_over.fullmatch(name))


def _is_search(node: ast.Call) -> bool:
    return ast.unparse(node.func).endswith("find_namespace_packages")


def _wider(find: dict[str, Any], patterns: list[str]) -> list[str]:
    """The search's `exclude` with `patterns` added, or nothing if it has no need of them."""
    old, names = list(find.get("exclude", ())), patterns[::2]

    def takes(name: str) -> bool:
        included = any(fnmatchcase(name, pattern) for pattern in find.get("include", ["*"]))
        return included and not any(fnmatchcase(name, pattern) for pattern in old)

    at_top = any(Path(where) == Path() for where in find.get("where", ["."]))
    return list(dict.fromkeys(old + patterns)) if at_top and any(map(takes, names)) else []


def _read(path: Path) -> str:
    return path.read_text("utf-8-sig", "surrogateescape") if path.exists() else ""


def _write(path: Path, text: str) -> Path:
    """Keeps the file's line endings."""
    newline = "\r\n" if path.exists() and b"\r\n" in path.read_bytes() else "\n"
    path.write_text(text, "utf-8", "surrogateescape", newline)
    return path
