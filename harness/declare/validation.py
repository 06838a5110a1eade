"""Checking what a Scene or a Program declares, and reducing it to plain data."""

import os
from pathlib import Path
from typing import Any

import msgspec

from harness.declare.misspelling import refuse_misspellings
from harness.declare.scene import Program, Scene
from harness.declare.scene_spec import SceneSpec
from harness.declare.settings import Settings
from harness.declare.steps import Resize, Rotate, step_list
from harness.support import limits
from harness.support.errors import UsageError, unknown
from harness.support.toml import convert
from harness.viewport import POLICIES, Viewport, design_sizes


def declare(
    root: Path, id: str, file: str, name: str, member: Program | type[Scene], defaults: Settings
) -> SceneSpec:
    where = f"{root / file}: {name}" if file else name
    refuse_misspellings(member, where)
    if isinstance(member, Program):
        own = dict(member.settings)
        _require_game(root, member, where)
    else:
        names = [name for name in Settings.__struct_fields__ if _is_setting(member, name)]
        own = {name: getattr(member, name) for name in names} | vars(member).get("_overrides", {})
        own = {key: value for key, value in own.items() if key not in vars(Scene)}
    settings = _settings(defaults, own, where)
    for font in settings.fonts:
        if not (root / font).exists():
            home = f"{root / 'pyproject.toml'}" if font in defaults.fonts else where
            raise UsageError(f"{home}: fonts: {root / font} does not exist")
    if isinstance(member.policy, str) and member.policy not in POLICIES:
        raise UsageError(f"{where}: {unknown('policy', member.policy, POLICIES)}")
    try:
        stage = Viewport.of(member.design, (1, 1), member.policy).design
        for size in (stage, *(design_sizes(member.design) if member.design else ())):
            limits.require_screen(size, "the design")
        steps = step_list(member.steps)
    except (TypeError, ValueError) as error:
        raise UsageError(f"{where}: {error}") from None
    is_program = isinstance(member, Program)
    return SceneSpec(
        id,
        file,
        name if file or not isinstance(member, Program) else member,
        is_program,
        member.design,
        member.policy,
        settings,
        takes_taps=is_program or getattr(member, "handle", None) is not Scene.handle,
        resizes=bool(settings.start_size) or any(isinstance(s, Resize | Rotate) for s in steps),
        has_targets=bool(member.targets),
        env=tuple(member.env.items()) if isinstance(member, Program) else (),
    )


def _is_setting(scene: type[Scene], name: str) -> bool:
    """A scene's own method or property may share a setting's name."""
    return hasattr(scene, name) and not hasattr(getattr(scene, name), "__get__")


def _settings(defaults: Settings, own: dict[str, Any], where: str) -> Settings:
    try:
        table = msgspec.to_builtins(own, enc_hook=_plain)
    except TypeError as error:
        raise UsageError(f"{where}: a setting has a value that cannot be used: {error}") from None
    settings = convert(msgspec.to_builtins(defaults) | table, Settings, where)
    added = settings.allow if "allow" in own else ()
    return msgspec.structs.replace(settings, allow=(*defaults.allow, *added))


def _plain(value: Any) -> object:
    """A path as text, and a pygame.Rect as a list."""
    return os.fspath(value) if isinstance(value, os.PathLike) else list(value)


def _require_game(root: Path, program: Program, where: str) -> None:
    for path in filter(None, (program.path, program.cwd)):
        if not (root / path).exists():
            raise UsageError(f"{where}: {root / path} does not exist")
    if program.cwd and not (root / program.cwd).is_dir():
        raise UsageError(f"{where}: cwd: {root / program.cwd} is not a folder")
