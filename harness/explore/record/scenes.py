"""From a person's takes to scenes, each of which is replayed headless before it is trusted."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, zip_longest
from typing import NamedTuple

from harness.declare.steps import Step, Tap, Wait, wait
from harness.explore.record.key_actions import with_typing
from harness.explore.record.pointer_actions import with_whole_turns
from harness.explore.record.retrace import Retracer, tap_by_label
from harness.explore.record.take import Action, MarkedScreen, Take
from harness.explore.scan.drafts.bench import Bench
from harness.explore.scan.drafts.draft import GameDraft, SceneDraft
from harness.explore.scan.drafts.naming import scene_name, title
from harness.explore.scan.screen.examine import buttons_of
from harness.explore.scan.screen.trying import IDLE_FRAMES, Trier, film
from harness.explore.scan.screen.watching import GAP, Watch
from harness.runner import Game, Stopped
from harness.screen_items import same_screen, texts
from harness.screen_items.colours import colours_differ
from harness.screen_items.screens import plain

_MOST_UNTIMED = 12
"""More keys and taps on points than this, between two marks, are play. Its timing matters."""


class Recorded(NamedTuple):
    """A scene for a mark, and what its replay came to."""

    scene: SceneDraft
    works: bool
    """Whether it reached the screen that was marked, or met the same crash."""
    differs: str = ""
    """How its replay is unlike what the person saw, if it is."""
    crash: Stopped | None = None

    @property
    def is_exact(self) -> bool:
        return self.works and not self.differs


class _Way(NamedTuple):
    """One way to turn actions into steps."""

    parent: SceneDraft | None
    since: int
    """The person's frame at which the parent's screen was marked."""
    actions: Sequence[Action]
    untimed: int | None
    """How many of the actions go at the game's own pace, before the rest keep the person's.
    With None, the mark itself is waited for too."""
    by_label: bool = True


class SceneMaker:
    """Makes scenes of `game`, with names that are not `taken`."""

    def __init__(self, bench: Bench, game: GameDraft, first_name: str, taken: list[str]) -> None:
        self._bench, self._game = bench, game
        self._first_name, self._taken = first_name, list(taken)
        self._working: list[SceneDraft] = []

    def scenes_of(self, take: Take) -> Iterator[Recorded]:
        """One for each mark. Each goes on from the last that worked, where it can."""
        parent, since = None, 0
        for mark in take.marks:
            made = self._named(self._best(take, mark, parent, since), mark)
            if made.works and not made.crash:
                parent, since = made.scene, mark.seen.frame
                self._working.append(parent)
            yield made

    def unreplayed(self, take: Take, mark: MarkedScreen) -> Recorded:
        """A scene for `mark`, roughly as it was played, for when there is no time to try it."""
        steps: list[Step] = []
        actions = [action for action in take.actions if action.frame < mark.seen.frame]
        frames = pairwise([0, *(action.frame for action in actions), mark.seen.frame])
        for (before, now), action in zip_longest(frames, actions):
            steps += [wait(now - before), *([action.step] if action else [])]
        scene = SceneDraft("replay", None, tuple(steps))
        return self._named(Recorded(scene, False, "its replay was interrupted"), mark)

    def _best(
        self, take: Take, mark: MarkedScreen, parent: SceneDraft | None, since: int
    ) -> Recorded:
        """The first way whose replay shows just what was marked; else the first that is near."""
        tried = []
        for way in self._ways(take, mark, parent, since):
            tried.append(self._replay(self._retrace(way, take, mark), take, mark))
            if tried[-1].is_exact:
                break
        best = min(tried, key=lambda one: (not one.is_exact, not one.works))
        return self._with_targets(best, take) if best.works and not best.crash else best

    def _ways(
        self, take: Take, mark: MarkedScreen, parent: SceneDraft | None, since: int
    ) -> list[_Way]:
        """From that which best outlasts changes to the game, to that which is the most exact."""
        every = [action for action in take.actions if action.frame < mark.seen.frame]
        own = [action for action in every if action.frame >= since]
        tidy = with_typing(with_whole_turns(own), mark.seen)
        viewport = take.device.screen(self._game.design, self._game.policy).viewport

        def in_play(actions: Sequence[Action]) -> list[int]:
            return [i for i, one in enumerate(actions) if not tap_by_label(one, viewport)]

        ways = [_Way(parent, since, tidy, None)] * (len(in_play(tidy)) <= _MOST_UNTIMED)
        for start, frame, actions in [(parent, since, own)] * bool(parent) + [(None, 0, every)]:
            ways.append(_Way(start, frame, actions, max([*in_play(actions), len(actions)][0], 1)))
        return [*ways, _Way(None, 0, every, 0, by_label=False)]

    def _retrace(self, way: _Way, take: Take, mark: MarkedScreen) -> SceneDraft:
        """The steps of `way`, as far as the game lets them go."""
        retracer = Retracer(self._play(SceneDraft("replay", way.parent), take), way.by_label)
        since, untimed = way.since, len(way.actions) if way.untimed is None else way.untimed
        if not untimed and way.untimed is not None:
            retracer.keep_time_from_launch()
        with suppress(Stopped):  # The replay meets it again.
            for index, action in enumerate(way.actions):
                if index < untimed:
                    retracer.at_own_pace(action, since)
                else:
                    retracer.on_time(action, is_last=action is way.actions[-1])
                since = action.frame
            if way.untimed is None and not mark.crash:
                retracer.wait_for(mark.seen, since)
            else:
                retracer.wait_until_frame(mark.seen.frame)
        return self._from_nearest(SceneDraft("replay", way.parent, tuple(retracer.steps)))

    def _from_nearest(self, scene: SceneDraft) -> SceneDraft:
        """`scene`, going on from the furthest scene on its route, of this launch or another."""
        route = scene.route
        passed = [one for one in self._working if route[: len(one.route)] == one.route]
        if not (parent := max(passed, key=lambda one: len(one.route), default=None)):
            return scene
        return scene._replace(parent=parent, steps=route[len(parent.route) :])

    def _replay(self, scene: SceneDraft, take: Take, mark: MarkedScreen) -> Recorded:
        try:
            game = self._play(scene, take)
        except Stopped as stop:
            if mark.crash and stop.cause == mark.crash.cause:
                return Recorded(scene, True, crash=stop)
            return Recorded(scene, False, f"its replay stops: {stop.cause}")
        if mark.crash:
            return Recorded(scene, False, f"its replay does not meet {mark.crash.cause}")
        return Recorded(scene, *_compare(game, mark))

    def _with_targets(self, made: Recorded, take: Take) -> Recorded:
        buttons = buttons_of(Trier(self._play(made.scene, take)))
        return made._replace(scene=made.scene._replace(targets=tuple(b.target for b in buttons)))

    def _named(self, made: Recorded, mark: MarkedScreen) -> Recorded:
        steps = [step for step in made.scene.route if not isinstance(step, Wait)]
        own = [step for step in made.scene.steps if isinstance(step, Tap)]
        labels = [step.place for step in own[-1:] if isinstance(step.place, str)]
        words = texts(mark.seen.drawn)
        awaited = [
            str(s.until) for s in made.scene.steps[-1:] if isinstance(s, Wait) and s.until in words
        ]
        choices = [*awaited, title(mark.seen.drawn), *labels] if steps else [self._first_name]
        self._taken.append(scene_name(["crash"] if mark.crash else choices, self._taken))
        return made._replace(scene=made.scene._replace(id=self._taken[-1]))

    def _play(self, scene: SceneDraft, take: Take) -> Game:
        return self._bench.play(self._game, scene, take.device)


def _compare(game: Game, mark: MarkedScreen) -> tuple[bool, str]:
    """Whether `game` is on the marked screen, and how it differs beyond what moves by itself."""
    shown = texts(game.drawn())
    sights = film(game, Watch(patience=IDLE_FRAMES)).sights
    says = _other_words(shown, texts(mark.seen.drawn), [texts(sight.drawn) for sight in sights])
    looks = [sight.look for sight in sights if sight.frame <= GAP]
    if not any(same_screen(mark.seen.look, look) for look in looks):
        return False, f"its replay {' and '.join(says) or 'shows another picture'}"
    mine, theirs = looks[-1].colours, mark.seen.look.colours
    if not says and mine and theirs and colours_differ(mine, theirs, closely=True):
        says = ["shows a somewhat different picture"]
    return True, f"its replay {' and '.join(says)}" if says else ""


def _other_words(shown: list[str], seen: list[str], later: Sequence[list[str]]) -> list[str]:
    """How the texts `shown` differ from those `seen`, less any that change unaided `later`."""
    running = {plain(name) for name in shown if any(name not in then for then in later)}
    running |= {plain(name) for then in later for name in then if name not in shown}

    def only_in(these: list[str], those: list[str]) -> str:
        return ", ".join(f'"{n}"' for n in these if n not in those and plain(n) not in running)

    differences = ("shows", only_in(shown, seen)), ("lacks", only_in(seen, shown))
    return [f"{verb} {names}" for verb, names in differences if names]
