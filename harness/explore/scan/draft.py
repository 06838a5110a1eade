"""A scene that is being worked out, as a Program to run and as a file to keep."""

import json
from typing import NamedTuple

from harness.declare.scene import Program
from harness.targets import Target
from harness.viewport import Size


class Launch(NamedTuple):
    """The arguments of `Program` that start a game."""

    path: str | None = None
    module: str | None = None
    cwd: str | None = None
    args: tuple[str, ...] = ()


class Draft(NamedTuple):
    """What the scan knows so far of a game's scene."""

    id: str
    launch: Launch
    design: Size | None = None
    policy: str = "screen"
    frames: int | None = None
    orientations: str | None = None
    targets: tuple[Target, ...] = ()

    @property
    def names(self) -> list[str]:
        targets = self.targets
        return [t.name for t in targets]

    def program(self, **changes: object) -> Program:
        arguments = {"path": self.launch.path, **self._keywords(), "targets": self.targets}
        return Program(**arguments | changes)  # type: ignore[arg-type]

    def source(self) -> str:
        """The scene file."""
        keywords = [f"{name}={_literal(value)}" for name, value in self._keywords().items()]
        arguments = [_literal(self.launch.path)] * bool(self.launch.path) + keywords
        function, targets = _targets_source(self.targets) if self.names else ([], [])
        place = _literal(next(iter(self.names), (100, 100)))
        lines = [
            '"""Written by `harness scan`. Each target is where the game answers a tap."""',
            "",
            "from harness import Program" + ", Target" * bool(self.names),
            "",
            *function,
            f"{self.id} = Program(",
            *(f"    {argument}," for argument in arguments),
            *targets,
            ")",
            "",
            "# To check another screen too, import tap and wait, and say how to reach it:",
            f"# next_screen = {self.id}.then(tap({place}), wait(10))",
        ]
        return "\n".join(lines) + "\n"

    def _keywords(self) -> dict[str, object]:
        _, module, cwd, args = self.launch
        keywords = {
            "module": module,
            "args": list(args),
            "cwd": cwd,
            "design": self.design,
            "policy": self.policy,
            "frames": self.frames,
            "orientations": self.orientations,
        }
        return {name: value for name, value in keywords.items() if value}


def _targets_source(targets: tuple[Target, ...]) -> tuple[list[str], list[str]]:
    """The lines that go above the Program, and those that go in it."""
    return [], ["    targets=[", *(f"        {_target(t)}," for t in targets), "    ],"]


def _target(target: Target) -> str:
    rect = target.rect
    if target.circle:
        shape = f"center={_literal(rect.center)}, radius={_literal(rect.width / 2)}"
    else:
        shape = _literal(tuple(rect))
    return f"Target({_literal(target.name)}, {shape})"


def _literal(value: object) -> str:
    match value:
        case str() if value.isprintable():
            return json.dumps(value, ensure_ascii=False)
        case float():
            return f"{value:g}"
        case tuple():
            return f"({', '.join(map(_literal, value))})"
        case list():
            return f"[{', '.join(map(_literal, value))}]"
    return repr(value)
