"""A game and its scenes as they are being worked out, before they are written to a file."""

from functools import partial
from typing import Any, NamedTuple

from harness.declare.scene import ALL_TARGETS, Program
from harness.declare.steps import Step
from harness.explore.scan.drafts.anchored import Anchored, placed
from harness.targets import Target
from harness.viewport import Size


class Launch(NamedTuple):
    """The arguments of `Program` that start a game."""

    path: str | None = None
    module: str | None = None
    cwd: str | None = None
    args: tuple[str, ...] = ()


class Fit(NamedTuple):
    """How a game fits a screen."""

    design: Size | None = None
    policy: str = "screen"
    max_stretch: float | None = None
    home: Size | None = None
    """If it has no design size: a screen that crops none of it, to explore it on."""

    @property
    def keeps_layout(self) -> bool:
        """Whether each thing has the same place, in design units, on every screen."""
        return bool(self.design) and not self.policy.startswith("expand")

    def keywords(self) -> dict[str, Any]:
        """The keywords that say so to `Program` or to `then`."""
        return {name: value for name, value in self._asdict().items() if value and name != "home"}


class GameDraft(NamedTuple):
    """What all of a game's scenes share: how it starts, and how its first window fits a screen."""

    launch: Launch
    fit: Fit = Fit()
    frames: int | None = None
    orientations: str | None = None

    def keywords(self) -> dict[str, Any]:
        """The keywords of its `Program`, less those that need not be given."""
        _, module, cwd, args = self.launch
        keywords = {"module": module, "args": args, "cwd": cwd, **self.fit.keywords()}
        keywords |= {"frames": self.frames, "orientations": self.orientations}
        return {name: value for name, value in keywords.items() if value}


class SceneDraft(NamedTuple):
    """One screen, and the way to it from its parent's, or from the launch if it has none."""

    id: str
    parent: "SceneDraft | None" = None
    steps: tuple[Step, ...] = ()
    targets: tuple[Target | Anchored, ...] = ()
    remarks: tuple[str, ...] = ()
    """Sentences, for comments above it in the scene file."""
    fit: Fit | None = None
    """How it fits a screen, if it opens another window than the one before it."""
    all_targets: bool = False
    """Whether it says targets="all", since a search finds just these on every device."""

    def lineage(self) -> list["SceneDraft"]:
        """Each scene on the way here, from the first screen to this one."""
        scenes = [self]
        while parent := scenes[-1].parent:
            scenes.append(parent)
        return scenes[::-1]

    @property
    def route(self) -> tuple[Step, ...]:
        """Every step from the launch."""
        return tuple(step for scene in self.lineage() for step in scene.steps)

    @property
    def listed_targets(self) -> tuple[Target | Anchored, ...]:
        """The targets that its scene file spells out."""
        return () if self.all_targets else tuple(map(_as_guessed, self.targets))

    def fit_in(self, game: GameDraft) -> Fit:
        """How this scene of `game` fits a screen."""
        return self.fit or (self.parent.fit_in(game) if self.parent else game.fit)

    def program(self, game: GameDraft, **changes: Any) -> Program:
        """What its scene file would declare. `changes` are more keywords for the `Program`."""
        own_list = self.listed_targets
        fixed = [target for target in own_list if isinstance(target, Target)]
        listed = fixed if len(fixed) == len(own_list) else partial(placed, own_list)
        targets = ALL_TARGETS if self.all_targets else listed
        if self.parent:
            own = self.fit.keywords() if self.fit else {}
            return self.parent.program(game, **changes).then(*self.steps, targets=targets, **own)
        keywords = game._replace(fit=self.fit_in(game)).keywords() | changes
        return Program(game.launch.path, steps=self.steps, targets=targets, **keywords)


def _as_guessed(target: Target | Anchored) -> Target | Anchored:
    """`target`, marked as the scan's own idea of a button. An `Anchored` always is."""
    if isinstance(target, Anchored):
        return target
    label, rect = target.label, target.rect
    if target.circle:
        return Target(label, center=rect.center, radius=rect.width / 2, guessed=True)
    return Target(label, None if target.by_label else rect, nth=target.nth, guessed=True)
