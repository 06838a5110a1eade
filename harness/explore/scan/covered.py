"""Which of a game's screens and buttons a project's scenes cover already."""

from collections.abc import Sequence
from typing import NamedTuple

from harness.declare.scene_spec import SceneSpec
from harness.devices import Device
from harness.explore.runner_pool import RunnerPool
from harness.explore.scan.crawl import Visited
from harness.explore.scan.screen.watching import Sight, Watch
from harness.runner import Game, Runner, Stopped
from harness.screen_items import Look
from harness.targets import PlacedTarget, Target


class Cover(NamedTuple):
    """The project's scene of a screen, and the buttons that none of its scenes has there."""

    scene: str
    lacks: list[Target]


class _Shown(NamedTuple):
    scene: str
    looks: list[Look]
    targets: list[PlacedTarget]


def coverage(
    pool: RunnerPool, scenes: Sequence[SceneSpec], device: Device, screens: Sequence[Visited]
) -> dict[Visited, Cover]:
    """Each of `screens` that one of `scenes` shows, when it is run on the crawl's `device`."""

    def show(runner: Runner, scene: SceneSpec) -> _Shown:
        try:
            game = Game(runner, scene, device, steady=True)
            notes = game.call_aside(Watch().run)[0].notes
        except Stopped:  # It covers nothing until it runs again, and `check` says why.
            return _Shown(scene.id, [], [])
        looks = [note.look for note in notes if isinstance(note, Sight)]
        return _Shown(scene.id, looks, game.view.targets)

    shown, covers = list(pool.map(show, scenes)), {}
    for screen in screens:
        own = [one for one in shown if any(map(screen.seen.is_screen, one.looks))]
        placed = [target for one in own for target in one.targets]
        lacks = [b.target for b in screen.seen.buttons if not any(t.contains(b.at) for t in placed)]
        if own:
            covers[screen] = Cover(max(own, key=lambda one: len(one.targets)).scene, lacks)
    return covers
