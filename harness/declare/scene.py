"""The two ways to declare what to check: a Scene that you write, and a Program as it is."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeAlias

from harness.declare.steps import Step, step_list
from harness.devices.screen import Screen
from harness.targets import Target
from harness.viewport import Design, Policy

if TYPE_CHECKING:
    import pygame

Targets: TypeAlias = Iterable[Target] | Callable[[Screen], Iterable[Target]]


class Origin(NamedTuple):
    """Where a scene was made: the module that was being imported, and the line it had reached."""

    scene: Program | type[Scene]
    made_from: tuple[object, ...]
    """The Program that it continues, or its base classes."""
    module: str
    line: int


_origin_lists: list[list[Origin]] = []


@contextmanager
def noting_origins() -> Iterator[list[Origin]]:
    """Lists every scene made meanwhile, so that one which no variable holds can be reported."""
    _origin_lists.append([])
    try:
        yield _origin_lists[-1]
    finally:
        _origin_lists.pop()


def _note_origin(scene: Program | type[Scene], *made_from: object) -> None:
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    for origins in _origin_lists:
        origins.append(
            Origin(scene, made_from, frame.f_globals.get("__name__", ""), frame.f_lineno)
        )


class Scene:
    """One screen of a game. Each cell gets a fresh instance; the id is the class's name.

    Any setting, such as `frames`, `masks` or `allow`, can be a class attribute.
    """

    design: ClassVar[Design | None] = None
    """The size that the screen is designed at, or several sizes to choose from by shape."""
    policy: ClassVar[Policy] = "fit"
    """How the game means to fit the design to a screen: see `harness.viewport`."""
    steps: ClassVar[Sequence[Step]] = ()
    """Steps to take before the frame that is checked, such as `[tap("play"), wait(10)]`."""
    screen: Screen
    """The screen's size, safe area and viewport. Set before `setup`, and again on a resize."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        _note_origin(cls, *cls.__bases__)

    def setup(self) -> None:
        """Load and lay out."""

    def update(self, dt: float) -> None:
        """Advance by `dt` seconds. Runs `frames` times, on a fixed clock."""

    def draw(self, surface: pygame.Surface) -> None:
        """Paint the whole of `surface`, which has the device's size."""
        raise NotImplementedError(f"{type(self).__name__} has no draw method")

    def targets(self) -> Iterable[Target]:
        """What can be tapped, in design units. Targets drawn with a canvas need no mention."""
        return ()

    def handle(self, event: pygame.event.Event) -> str | None:
        """Take a device-level event, and return the name of the target that it activated."""
        return None

    @classmethod
    def then(cls, *steps: Step, **settings: Any) -> type[Self]:
        """This scene after more steps. The id is the name of the variable that holds it."""
        if "steps" in settings:
            raise ValueError('.then() takes its steps first, as in .then(tap("play"), wait(10))')
        members = {
            "steps": step_list(cls.steps) + step_list(steps),
            "_overrides": settings,
            **settings,
        }
        return type(f"{cls.__name__}.then", (cls,), members)


class Leg(NamedTuple):
    """Steps, and the targets that they may name."""

    targets: Targets
    steps: tuple[Step, ...]


class Program:
    """An unmodified game, run as `python path` or `python -m module` would run it.

    `path` and `cwd` are relative to the project; `cwd` defaults to the script's folder. `setup`
    runs in the game's process just before the game. `targets` is a list, or a function of the
    screen. Any setting can be a keyword. The id is the name of the variable that holds it.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        module: str | None = None,
        design: Design | None = None,
        policy: Policy = "fit",
        targets: Targets = (),
        steps: Sequence[Step] = (),
        args: Sequence[str] = (),
        cwd: str | os.PathLike[str] | None = None,
        env: Mapping[str, str] | None = None,
        setup: Callable[[], object] | None = None,
        **settings: Any,
    ) -> None:
        if (path is None) == (module is None):
            raise ValueError("a Program takes either a script's path or module=")
        if isinstance(args, str):
            raise ValueError(f"args must be a list of arguments, such as {args.split()!r}")
        self.path = None if path is None else os.fspath(path)
        self.module = module
        self.design = design
        self.policy = policy
        self.targets = _reusable_targets(targets)
        self.legs: tuple[Leg, ...] = (Leg(self.targets, step_list(steps)),)
        self.args = tuple(map(str, args))
        self.cwd = None if cwd is None else os.fspath(cwd)
        self.env = {name: str(value) for name, value in (env or {}).items()}
        self.setup = setup
        self.settings = settings
        _note_origin(self)

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for leg in self.legs for step in leg.steps)

    def then(self, *steps: Step, targets: Targets = (), **settings: Any) -> Program:
        """The screen that more steps reach. They may name this screen's targets.

        The new screen keeps the settings, but has its not_inherited targets, masks, text and allowances.
        """
        not_inherited = ("masks", "text_sizes", "allow")
        after = object.__new__(Program)
        vars(after).update(vars(self))
        after.targets = _reusable_targets(targets)
        after.legs = (*self.legs, Leg(self.targets, step_list(steps)))
        after.settings = {
            k: v for k, v in self.settings.items() if k not in not_inherited
        } | settings
        _note_origin(after, self)
        return after


def _reusable_targets(targets: Targets) -> Targets:
    if isinstance(targets, Target):
        raise ValueError(f"targets must be a list, such as [Target({targets.name!r}, ...)]")
    return targets if callable(targets) else tuple(targets)
