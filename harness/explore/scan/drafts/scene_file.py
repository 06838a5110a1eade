"""Writing drafts as a scene file, laid out as a person would write it."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from harness.declare.scene import ALL_TARGETS
from harness.declare.spelling import literal, spell
from harness.explore.scan.drafts.anchored import Anchored
from harness.explore.scan.drafts.draft import GameDraft, SceneDraft
from harness.report.words import printable
from harness.targets import Target

_WIDTH = 88
"""The line length that Python's formatters keep to by default."""
_INDENT = "    "


def scene_file(game: GameDraft, scenes: Sequence[SceneDraft], about: str) -> str:
    """The text of a file that declares `scenes`. `about` is its docstring, and is not escaped.

    Parents come before their children. One that is not among `scenes` is written with a leading
    underscore, which makes it a way to the others and no scene of its own.
    """
    wanted = {scene.id: scene for scene in scenes}
    written = {one.id: wanted.get(one.id, one) for scene in scenes for one in scene.lineage()}
    variables = {id: id if id in wanted else f"_{id}" for id in written}
    blocks = [list(_declaration(game, scene, variables)) for scene in written.values()]
    lines = [f'"""{about}"""', "", *_imports(written)]
    for before, block in zip([[], *blocks], blocks, strict=False):
        lines += [""] * (len(before) != 1 or len(block) != 1) + block
    text = "\n".join(lines) + "\n"
    exec(compile(text, "<the new scene file>", "exec"), {})  # No file is offered that cannot load.
    return text


def _imports(scenes: dict[str, SceneDraft]) -> list[str]:
    calls = [spell(step) for scene in scenes.values() for step in scene.steps]
    calls += [target_source(target) for scene in scenes.values() for target in scene.listed_targets]
    names = {"Program", *(found[1] for call in calls if (found := re.match(r"(\w+)\(", call)))}
    has_patterns = any(re.match(r"(\w+\()?re\.compile\(", call) for call in calls)
    return [*["import re", ""] * has_patterns, f"from harness import {', '.join(sorted(names))}"]


def _declaration(game: GameDraft, scene: SceneDraft, variables: dict[str, str]) -> Iterator[str]:
    steps, targets = list(map(spell, scene.steps)), list(map(target_source, scene.listed_targets))
    if anchored := any(isinstance(target, Anchored) for target in scene.targets):
        yield from _targets_function(scene.id, targets)
    for remark in scene.remarks:
        yield from (f"# {line}" for line in textwrap.wrap(printable(remark), _WIDTH - 2))
    arguments: list[tuple[str, list[str] | None]]
    if scene.parent:
        call, arguments = f"{variables[scene.parent.id]}.then", [(step, None) for step in steps]
        own = scene.fit.keywords() if scene.fit else {}
        arguments += [(f"{name}={literal(value)}", None) for name, value in own.items()]
    else:
        call, arguments = "Program", [*_game_arguments(game), *[("steps=", steps)] * bool(steps)]
    if scene.all_targets:
        arguments.append((f"targets={literal(ALL_TARGETS)}", None))
    elif targets:
        arguments.append(
            (f"targets={scene.id}_targets", None) if anchored else ("targets=", targets)
        )
    opening = f"{variables[scene.id]} = {call}("
    flat = ", ".join(_flat(*argument) for argument in arguments)
    if len(opening + flat) < _WIDTH:
        yield f"{opening}{flat})"
        return
    yield opening
    for text, items in arguments:
        if items is None or len(_INDENT + _flat(text, items)) < _WIDTH:
            yield f"{_INDENT}{_flat(text, items)},"
        else:
            yield from (f"{_INDENT}{text}[", *(f"{_INDENT * 2}{item}," for item in items))
            yield f"{_INDENT}],"
    yield ")"


def _targets_function(id: str, targets: Sequence[str]) -> Iterator[str]:
    yield from ("", f"def {id}_targets(screen):")
    yield f"{_INDENT}# Fitted to three screens. Put the game's own sums here if the outlines drift."
    yield f"{_INDENT}(width, height), box = screen.size, screen.viewport.rect_to_design"
    yield f"{_INDENT}return ["
    yield from (f"{_INDENT * 2}{target}," for target in targets)
    yield from (f"{_INDENT}]", "", "")


def _flat(text: str, items: list[str] | None) -> str:
    return text if items is None else f"{text}[{', '.join(items)}]"


def _game_arguments(game: GameDraft) -> Iterator[tuple[str, list[str] | None]]:
    if game.launch.path:
        yield literal(game.launch.path), None
    for name, value in game.keywords().items():
        if name == "args":
            yield "args=", list(map(literal, value))
        else:
            yield f"{name}={literal(value)}", None


def target_source(target: Target | Anchored) -> str:
    """`target` as a list of targets has it."""
    if isinstance(target, Anchored):
        return target.source()
    arguments, rect = [literal(target.label)], target.rect
    if target.circle:
        arguments += [f"center={literal(rect.center)}", f"radius={literal(rect.width / 2)}"]
    elif not target.by_label:
        arguments.append(literal(tuple(rect)))
    arguments += [f"nth={target.nth}"] * (target.nth is not None)
    arguments += ["guessed=True"] * target.guessed
    return f"Target({', '.join(arguments)})" if arguments[1:] else arguments[0]
