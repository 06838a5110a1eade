"""Which declared scene a tap leads to. Its own golden then stands for all that is drawn there."""

from collections import Counter
from collections.abc import Iterator, Sequence

from harness.declare.scene_spec import SceneSpec
from harness.engine.effect import Effect, screens_of, things_of
from harness.protocol.experiments import Sample
from harness.runner import Game, Observation, Runner, SceneRuns, Stopped
from harness.screen_items.same_screen import same_screen


class Destinations:
    """Knows the screens of a project's `scenes`. Each is launched when first asked about."""

    def __init__(self, runner: Runner, scenes: Sequence[SceneSpec], shortcuts: bool) -> None:
        self._scenes = sorted(scenes, key=lambda one: (len(one.route), one.id))
        self._runs = {one.id: SceneRuns(runner, one, shortcuts) for one in scenes}
        self.are_known = bool(scenes)
        """False where a scene is checked by itself, and any screen may be another scene's."""

    def by_route(self, scene: SceneSpec, target: str) -> Iterator[str]:
        """The scenes that are declared as `scene`, then a tap on `target`, then only waits."""
        taken = len(scene.route)
        for other in self._of_game(scene):
            if other.route[:taken] == scene.route and len(other.route) > taken:
                step, *later = other.route[taken:]
                if step.taps == target.casefold() and all(one.waits for one in later):
                    yield other.id

    def by_content(
        self, scene: SceneSpec, effect: Effect, like: Observation, first: str = ""
    ) -> Iterator[str]:
        """The scenes that show just what `effect` arrives at. The one called `first` leads.

        They are run at their design size, with the controls of `like`.
        """
        if effect.arrival is None:
            return
        arrived = screens_of(effect.samples)[-1]
        for other in sorted(self._of_game(scene), key=lambda one: one.id != first):
            game = self.launched(other, like)
            shown = game and Sample(0, 0, game.drawn(), game.view.screen.viewport.design)
            if shown and any(_shows_the_same(sample, shown) for sample in arrived):
                yield other.id

    def with_targets(self, scene: SceneSpec) -> list[SceneSpec]:
        """The game's other scenes that have targets."""
        return [one for one in self._of_game(scene) if one.has_targets]

    def launched(self, scene: SceneSpec, like: Observation) -> Game | None:
        """`scene` at its design size, with the controls of `like`. None if it fails to start."""
        try:
            if scene.policy == like.policy == "screen":  # Its own cell there is launched anyway.
                return self._runs[scene.id].measure_on(like.device, _listed)
            return self._runs[scene.id].measure(_listed, like)
        except Stopped:  # Its own cells report that.
            return None

    def _of_game(self, scene: SceneSpec) -> list[SceneSpec]:
        return [one for one in self._scenes if one.game == scene.game and one.id != scene.id]


def _listed(game: Game) -> Game:
    """`game`, which has kept the list of what it draws, and so need not run again to give it."""
    game.drawn()
    return game


def _shows_the_same(one: Sample, other: Sample) -> bool:
    """Whether two samples have the same words, or failing any words, the same images."""

    def contents(sample: Sample) -> Counter[object]:
        every = things_of(sample)
        words = Counter[object](thing.name for thing in every if thing.kind == "text")
        return words or Counter(thing.name for thing in every if thing.kind == "image")

    return bool(found := contents(one)) and found == contents(other) and same_screen(one, other)
