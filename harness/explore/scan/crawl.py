"""Visiting each screen of a game once, breadth first, by its shortest route."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, TypeAlias

from harness.checks.cell import CellChecker
from harness.checks.options import Options
from harness.declare.scene_spec import Cell
from harness.declare.steps import Step, Wait
from harness.devices import Pointer
from harness.explore.runner_pool import RunnerPool
from harness.explore.scan.drafts.bench import Bench, home_screen, plain_device
from harness.explore.scan.drafts.draft import GameDraft, SceneDraft
from harness.explore.scan.drafts.naming import own_words, scene_name, usual_name
from harness.explore.scan.screen.anchoring import anchor
from harness.explore.scan.screen.doubtful_buttons import confirmed
from harness.explore.scan.screen.examine import Examined, examine
from harness.explore.scan.screen.exits import Exit
from harness.explore.scan.screen.levels import like_levels
from harness.explore.scan.screen.source_hints import SourceHints
from harness.explore.scan.screen.trying import DEAF_FRAMES, Trier
from harness.results.cell import CellResult
from harness.runner import Runner, Stopped
from harness.screen_items import Look, same_screen
from harness.targets import Target
from harness.viewport import Size

Steps: TypeAlias = tuple[Step, ...]

_SCREEN_SHARE, _LEAST_SECONDS = 1 / 3, 30
"""The most of a crawl's time that one screen may take, so that a slow one leaves some over."""
_MOST_SPLASHES = 6
"""In a row. A slide show that goes on longer is a screen."""
_READABLE_FRAMES = 60
"""A screen that lasts this long, and then returns to a known one, is a screen and no splash."""


@dataclass(eq=False)
class Visited:
    """A screen that the crawl has examined."""

    scene: SceneDraft
    seen: Examined
    parent: "Visited | None" = None
    by: Exit | None = None
    """The parent's exit that is the shortest way here."""
    links: list[tuple[Exit, "Visited"]] = field(default_factory=list)
    """Where its exits lead."""
    alike: list[str] = field(default_factory=list)
    """The parent's other buttons that open a level like this one."""

    @property
    def way(self) -> list[str]:
        """The names of the taps and keys that lead here."""
        return [*self.parent.way, self.by.name] if self.parent and self.by else []


class Door(NamedTuple):
    """An exit that may open a new screen."""

    source: Visited
    exit: Exit


class _Arrival(NamedTuple):
    steps: tuple[Step, ...]
    seen: Examined | Visited
    """A screen that was known already, if that is what came after a splash."""


class Crawl:
    """Explores `game`. Call `begin`, and then run through `explore`."""

    def __init__(self, bench: Bench, game: GameDraft, hints: SourceHints, deadline: float) -> None:
        """Nothing more is tried after `deadline`, on the `monotonic` clock."""
        self._share = max(_SCREEN_SHARE * (deadline - time.monotonic()), _LEAST_SECONDS)
        self._bench, self.game, self._hints = bench, game, hints
        self.pointer: Pointer = "mouse"
        self.screens: list[Visited] = []
        self.unexplored: list[Door] = []
        """What was left when a limit was reached."""
        self.lost: list[tuple[Door, Stopped]] = []
        """Exits that did not do the same when they were taken again."""
        self._deadline = deadline

    def begin(self, id: str, steps: tuple[Step, ...]) -> Visited:
        """Examine the first screen, which comes after `steps` and any splash. Raises Stopped."""
        arrival = self._arrive(self._bench.runner, None, [steps], None)
        assert isinstance(arrival.seen, Examined)
        if self._hints.fingers and not arrival.seen.takes_taps:
            self.pointer = "touch"
            touched = self._arrive(self._bench.runner, None, [arrival.steps], None)
            if isinstance(touched.seen, Examined) and touched.seen.takes_taps:
                arrival = touched
            else:
                self.pointer = "mouse"
        assert isinstance(arrival.seen, Examined)
        targets = arrival.seen.targets
        self.screens.append(Visited(SceneDraft(id, None, arrival.steps, targets), arrival.seen))
        return self.screens[0]

    def explore(self, pool: RunnerPool, most: int, taken: Sequence[str] = ()) -> Iterator[Visited]:
        """Each further screen as it is found, up to `most` in all.

        No scene is given one of the names that are `taken`.
        """
        waiting = _doors(self.screens[0])
        while waiting := [door for door in waiting if not self._link_known(door)]:
            if len(self.screens) >= most or time.monotonic() >= self._deadline:
                self.unexplored += waiting
                break
            # Twins wait for the next round: a splash that they share may lead to two screens.
            batch = _without_twins(waiting)[: most - len(self.screens)]
            waiting = [door for door in waiting if not any(door is one for one in batch)]
            for door, arrival in zip(batch, pool.map(self._follow, batch), strict=True):
                if new := self._note(door, arrival, taken):
                    waiting += _doors(new)
                    yield new
        self.unexplored = _without_twins([u for u in self.unexplored if not self._link_known(u)])

    def _link_known(self, door: Door) -> bool:
        """Link `door` to the screen that it opens, if that has been visited."""
        source, way = door
        known = self._known(way.look)
        if not known and (model := like_levels(source.seen.exits).get(id(way))):
            known = next((to for one, to in source.links if one is model), None)
        if known:
            source.links.append((way, known))
            if known.parent is source and id(way) in like_levels(source.seen.exits):
                known.alike.append(way.name)
        return known is not None

    def _known(self, look: Look | None) -> Visited | None:
        def is_it(screen: Visited) -> bool:
            return look is not None and screen.seen.is_screen(look)

        return next(filter(is_it, self.screens[:]), None)

    def _note(
        self, door: Door, arrival: _Arrival | Stopped | None, taken: Sequence[str]
    ) -> Visited | None:
        """Add what came of following `door`. Gives the screen, if it is new."""
        if arrival is None:
            self.unexplored.append(door)
            return None
        if isinstance(arrival, Stopped):
            self.lost.append((door, arrival))
            return None
        (source, way), seen = door, arrival.seen
        if known := seen if isinstance(seen, Visited) else self._known(seen.looks[0]):
            source.links.append((way, known))
            return None
        assert isinstance(seen, Examined)
        names = [*taken, *(screen.scene.id for screen in self.screens)]
        id = scene_name(_names_for(door, seen, self.screens), names)
        new = Visited(SceneDraft(id, source.scene, arrival.steps, seen.targets), seen, source, way)
        source.links.append((way, new))
        self.screens.append(new)
        return new

    def _follow(self, runner: Runner, door: Door) -> _Arrival | Stopped | None:
        """Examine what `door` opens. None if time ran out."""
        source, way = door
        if time.monotonic() > self._deadline:
            return None
        try:
            return self._arrive(runner, source, [way.steps, way.exactly], way.look)
        except Stopped as stop:
            return stop

    def _arrive(
        self, runner: Runner, source: Visited | None, ways: Sequence[Steps], look: Look | None
    ) -> _Arrival:
        """Get to `look` by one of `ways`, wait out any splashes, and examine what follows."""
        splashes: list[_Arrival] = []
        parent = source.scene if source else None
        waited = parent is None and bool(self.game.frames)
        while True:
            steps, trier = self._enter(runner, parent, ways, look)
            trier.fresh = not waited
            seen = examine(trier, self._hints, source.seen if source else None)
            if trier.too_soon:
                ways, look = [_longer(steps, DEAF_FRAMES)], None
                waited = True
                continue
            seen = confirmed(seen, partial(self._probe, runner, SceneDraft("crawl", parent, steps)))
            if not self.game.design:
                seen = anchor(seen, partial(self._trier, runner, parent, steps))
            onward, chosen = seen.passes, parent is None and self.game.frames
            if not (onward and seen.splash) or chosen or len(splashes) >= _MOST_SPLASHES:
                return _unless_it_crashes(splashes, _Arrival(steps, seen))
            known = self._known(onward.look)
            titled = known and seen.looks[0].heading not in ("", known.seen.looks[0].heading)
            if titled and seen.lasts >= _READABLE_FRAMES:
                return _Arrival(steps, seen)
            splashes.append(_Arrival(steps, seen))
            if known:
                return _unless_it_crashes(splashes, _Arrival(steps, known))
            ways = [_one_wait(steps, onward.steps), steps + onward.steps, steps + onward.exactly]
            look = onward.look

    def _enter(
        self, runner: Runner, parent: SceneDraft | None, ways: Sequence[Steps], look: Look | None
    ) -> tuple[Steps, Trier]:
        """The first of `ways` that leads to `look`, or else the last; and the game there.

        A label that never stands still cannot be tapped by name, and one may come too soon.
        """
        *better, last = dict.fromkeys(ways)
        for steps in better:
            with suppress(Stopped):
                trier = self._trier(runner, parent, steps)
                if look is None or any(same_screen(own, look) for own in trier.looks):
                    return steps, trier
        return last, self._trier(runner, parent, last)

    def _probe(self, runner: Runner, scene: SceneDraft, targets: tuple[Target, ...]) -> CellResult:
        spec = self._bench.declare(self.game, scene._replace(targets=targets))
        checker = CellChecker(runner, None, Options(pictures=False, only=("taps",)))
        return checker.check(Cell(spec, home_screen(self.game, self.pointer)))

    def _trier(
        self, runner: Runner, parent: SceneDraft | None, steps: Steps, size: Size | None = None
    ) -> Trier:
        device = plain_device(size or home_screen(self.game).size, self.pointer)
        game = self._bench.play(self.game, SceneDraft("crawl", parent, steps), device, runner)
        return Trier(game, min(self._deadline, time.monotonic() + self._share))


def _names_for(door: Door, seen: Examined, known: Sequence[Visited]) -> Iterator[str]:
    """Words for a new screen, best first: its title, the button that leads there, its art."""
    look, (source, way) = seen.looks[0], door
    if all(look.heading != screen.seen.looks[0].heading for screen in known):
        yield seen.title
    yield (label := own_words(way.label, [one.target.name for one in source.seen.buttons]))
    yield usual_name([button.target.name for button in seen.buttons], by_tap=bool(way.label))
    familiar = source.seen.looks[0].image_names
    posters = (image.name for image in look.fixtures if image.loud and image.name not in familiar)
    yield from (name.rpartition(" ")[0].replace("#", "") for name in posters)
    if label:
        yield f"{source.scene.id} {label}"
    elif not way.name.startswith("button"):
        yield f"after {way.name.rpartition(', ')[2].partition(' key')[0].removeprefix('a ')}"


def _unless_it_crashes(splashes: Sequence[_Arrival], after: _Arrival) -> _Arrival:
    """`after`, or else a splash before it that has a crash of its own, and so needs a scene."""

    def causes(arrival: _Arrival) -> set[str]:
        seen = arrival.seen if isinstance(arrival.seen, Examined) else arrival.seen.seen
        return {way.stop.cause for way in seen.exits if way.stop}

    return next((splash for splash in splashes if causes(splash) - causes(after)), after)


def _longer(steps: Steps, frames: int) -> Steps:
    """`steps`, and then `frames` more."""
    if steps and isinstance(last := steps[-1], Wait):
        return (*steps[:-1], replace(last, frames=last.frames + frames))
    return (*steps, Wait(frames))


def _one_wait(steps: Steps, more: Steps) -> Steps:
    """`steps` and then the wait in `more`, without a wait for the splash in between."""
    if not (more and isinstance(onward := more[0], Wait)):
        return steps + more
    if not onward.until:
        return _longer(steps, onward.frames)
    return (steps[:-1] if steps and isinstance(steps[-1], Wait) else steps) + more


def _doors(screen: Visited) -> list[Door]:
    ways = [*screen.seen.exits, *filter(None, [screen.seen.passes])]
    return [Door(screen, way) for way in ways if way.does == "opens"]


def _without_twins(doors: Sequence[Door]) -> list[Door]:
    """The first of each group of `doors` that seem to open one screen, or like levels."""
    firsts: list[Door] = []
    for door in doors:
        look, model = door.exit.look, like_levels(door.source.seen.exits).get(id(door.exit))
        if not any(
            one.exit is model
            or (look and one.exit.look and same_screen(one.exit.look, look, strictly=True))
            for one in firsts
        ):
            firsts.append(door)
    return firsts
