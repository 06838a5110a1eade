"""Visiting each screen of a game once, breadth first, by its shortest route."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from harness.declare.steps import Step, Wait
from harness.devices import Pointer
from harness.explore.runner_pool import RunnerPool
from harness.explore.scan.bench import Bench, home_screen
from harness.explore.scan.draft import GameDraft, SceneDraft
from harness.explore.scan.examine import Examined, Exit, examine
from harness.explore.scan.levels import like_levels
from harness.explore.scan.naming import scene_name
from harness.explore.scan.source_hints import SourceHints
from harness.explore.scan.trying import OutOfTime, Trier
from harness.runner import Runner, Stopped
from harness.screen_items import Look, same_screen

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


class Lead(NamedTuple):
    """An exit that may open a new screen."""

    source: Visited
    exit: Exit


class _Arrival(NamedTuple):
    steps: tuple[Step, ...]
    seen: Examined | Visited
    """A screen that was known already, if that is what came after a splash."""
    splashes: tuple[Look, ...]


class Crawl:
    """Explores `game`. Call `begin`, and then run through `explore`."""

    def __init__(self, bench: Bench, game: GameDraft, hints: SourceHints) -> None:
        self._bench, self.game, self._hints = bench, game, hints
        self.pointer: Pointer = "mouse"
        self.screens: list[Visited] = []
        self.unexplored: list[Lead] = []
        """What was left when a limit was reached."""
        self.lost: list[tuple[Lead, Stopped]] = []
        """Exits that did not do the same when they were taken again."""
        self._splashes: list[Look] = []
        self._deadline = float("inf")

    def begin(self, id: str, steps: tuple[Step, ...]) -> Visited:
        """Examine the first screen, which comes after `steps` and any splash. Raises Stopped."""
        arrival = self._arrive(self._bench.runner, None, steps, None)
        assert isinstance(arrival.seen, Examined)
        if self._hints.fingers and not arrival.seen.takes_taps:
            self.pointer = "touch"
            touched = self._arrive(self._bench.runner, None, arrival.steps, None)
            if isinstance(touched.seen, Examined) and touched.seen.takes_taps:
                arrival = touched
            else:
                self.pointer = "mouse"
        assert isinstance(arrival.seen, Examined)
        targets = tuple(button.target for button in arrival.seen.buttons)
        self.screens.append(Visited(SceneDraft(id, None, arrival.steps, targets), arrival.seen))
        return self.screens[0]

    def explore(
        self, pool: RunnerPool, most: int, deadline: float, taken: Sequence[str] = ()
    ) -> Iterator[Visited]:
        """Each further screen as it is found, up to `most` in all or `deadline` on `monotonic`.

        No scene is given one of the names that are `taken`.
        """
        self._deadline = deadline
        waiting = _leads(self.screens[0])
        while waiting := [lead for lead in waiting if not self._link_known(lead)]:
            if len(self.screens) >= most or time.monotonic() >= deadline:
                self.unexplored += waiting
                break
            # Twins wait for the next round: a splash that they share may lead to two screens.
            batch = _without_twins(waiting)[: most - len(self.screens)]
            waiting = [lead for lead in waiting if not any(lead is one for one in batch)]
            for lead, arrival in zip(batch, pool.map(self._follow, batch), strict=True):
                if new := self._note(lead, arrival, taken):
                    waiting += _leads(new)
                    yield new
        self.unexplored = _without_twins([u for u in self.unexplored if not self._link_known(u)])

    def _link_known(self, lead: Lead) -> bool:
        """Link `lead` to the screen that it opens, if that has been visited."""
        source, way = lead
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
            return look is not None and any(same_screen(own, look) for own in screen.seen.looks)

        return next(filter(is_it, self.screens[:]), None)

    def _note(
        self, lead: Lead, arrival: _Arrival | Stopped | None, taken: Sequence[str]
    ) -> Visited | None:
        """Add what came of following `lead`. Gives the screen, if it is new."""
        if arrival is None:
            self.unexplored.append(lead)
            return None
        if isinstance(arrival, Stopped):
            self.lost.append((lead, arrival))
            return None
        (source, way), seen = lead, arrival.seen
        self._splashes += arrival.splashes
        if known := seen if isinstance(seen, Visited) else self._known(seen.looks[0]):
            source.links.append((way, known))
            return None
        assert isinstance(seen, Examined)
        names = [*taken, *(screen.scene.id for screen in self.screens)]
        id = scene_name(self._names_for(lead, seen), names)
        targets = tuple(button.target for button in seen.buttons)
        new = Visited(SceneDraft(id, source.scene, arrival.steps, targets), seen, source, way)
        source.links.append((way, new))
        self.screens.append(new)
        return new

    def _names_for(self, lead: Lead, seen: Examined) -> list[str]:
        """Its heading, unless another screen has that too; then what leads there."""
        look, label, parent = seen.looks[0], lead.exit.label, lead.source.scene.id
        own = all(look.heading != screen.seen.looks[0].heading for screen in self.screens)
        titles = [seen.heading] * (own and "#" not in look.heading and ":" not in seen.heading)
        numbered = [look.heading.replace("#", "")] * label.isdigit() + ["level"] * label.isdigit()
        way = lead.exit.name.removesuffix(" key").removeprefix("a ")
        return [*titles, label, *numbered[-1:], f"{parent} {label or way}", f"after {way}"]

    def _follow(self, runner: Runner, lead: Lead) -> _Arrival | Stopped | None:
        """Examine what `lead` opens. None if time ran out."""
        source, way = lead
        try:
            with suppress(Stopped):  # A label that never stands still cannot be tapped by name.
                return self._arrive(runner, source.scene, way.steps, way.look)
            return self._arrive(runner, source.scene, way.exactly, None)
        except Stopped as stop:
            return stop
        except OutOfTime:
            return None

    def _arrive(
        self,
        runner: Runner,
        parent: SceneDraft | None,
        steps: tuple[Step, ...],
        expected: Look | None,
    ) -> _Arrival:
        """Take `steps`, wait out any splashes, and examine the screen that follows."""
        splashes: tuple[Look, ...] = ()
        device = home_screen(self.game, self.pointer)
        while True:
            game = self._bench.play(self.game, SceneDraft("crawl", parent, steps), device, runner)
            trier = Trier(game, self._deadline)
            if expected and not any(same_screen(look, expected) for look in trier.looks):
                raise Stopped("unstable", "the same steps led to another screen")
            seen = examine(trier, self._hints.keys)
            onward, chosen = seen.passes, parent is None and self.game.frames
            if not (onward and seen.splash) or chosen or len(splashes) >= _MOST_SPLASHES:
                return _Arrival(steps, seen, splashes)
            known = self._known(onward.look)
            titled = known and seen.looks[0].heading not in ("", known.seen.looks[0].heading)
            if titled and seen.lasts >= _READABLE_FRAMES:
                return _Arrival(steps, seen, splashes)
            steps, splashes = _then(steps, onward.steps), (*splashes, seen.looks[0])
            if known:
                return _Arrival(steps, known, splashes)
            expected = None


def _then(steps: tuple[Step, ...], more: tuple[Step, ...]) -> tuple[Step, ...]:
    """`steps` and then the wait in `more`, without a wait for a splash that it makes needless."""
    last, onward = steps[-1] if steps else None, more[0] if more else None
    if isinstance(last, Wait) and isinstance(onward, Wait) and not last.until and not onward.until:
        return (*steps[:-1], Wait(last.frames + onward.frames))
    return steps + more


def _leads(screen: Visited) -> list[Lead]:
    ways = [*screen.seen.exits, *filter(None, [screen.seen.passes])]
    return [Lead(screen, way) for way in ways if way.does == "opens"]


def _without_twins(leads: Sequence[Lead]) -> list[Lead]:
    """The first of each group of `leads` that seem to open one screen, or like levels."""
    firsts: list[Lead] = []
    for lead in leads:
        look, model = lead.exit.look, like_levels(lead.source.seen.exits).get(id(lead.exit))
        if not any(
            one.exit is model or (look and one.exit.look and same_screen(one.exit.look, look))
            for one in firsts
        ):
            firsts.append(lead)
    return firsts
