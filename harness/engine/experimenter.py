"""Running experiments on one screen: none of them twice, and unpainted where that is safe."""

import linecache
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache, cached_property, partial
from typing import NamedTuple, TypeAlias

from harness.engine import gestures
from harness.engine.alike_taps import AlikeTaps
from harness.protocol.drawn import Drawn
from harness.protocol.experiments import (
    PATIENCE_FRAMES,
    Experiment,
    Gesture,
    SourceLine,
    Trace,
)
from harness.protocol.inputs import Parts, Pixel, TimedInput, places_of
from harness.runner import Stopped
from harness.viewport import Rect, Viewport

Attempt: TypeAlias = Callable[[Experiment], Trace]


class TappedScreen(NamedTuple):
    """What the engine must know of a screen. Its places are in the pixels of its taps."""

    viewport: Viewport
    drawn: Drawn
    touch: bool
    empty_places: Sequence[Pixel]
    """Places that are near no button, the furthest first."""
    masks: Sequence[Rect] = ()
    """In design units: places whose content may differ between two runs."""


class Experimenter:
    """Gives the traces of gestures on `screen`. Its methods raise `Stopped` if the game crashes."""

    def __init__(self, attempt: Attempt, screen: TappedScreen, shortcuts: bool) -> None:
        self._attempt_again, self._attempt, self._screen = attempt, cache(attempt), screen
        self._shortcuts = shortcuts
        self.paints = not shortcuts or bool(screen.drawn.unseen - {"glyph-images"})
        """Whether the window is painted. It becomes True if the game reads its own pixels."""
        self.lines_run: set[SourceLine] = set()
        """Every line that the first frames of some gesture have been seen to run."""
        self._taps: defaultdict[bool, AlikeTaps] = defaultdict(AlikeTaps)
        """By `paints`."""
        self._hovers: defaultdict[Experiment, AlikeTaps] = defaultdict(AlikeTaps)
        """By the experiment, with its places numbered."""
        self.to_trace: set[Gesture] = set()
        """Taps whose first frames will be wanted too, so that one experiment gives both."""

    def followed(self, gesture: Gesture, seed: int | None = None) -> Trace:
        """The trace of `gesture` until the game is at rest. `seed` changes its random numbers."""
        park, traces = self._park(gesture), seed is None and gesture in self.to_trace
        trace = self._run(
            Experiment((gesture,), park, PATIENCE_FRAMES, True, traces_code=traces, seed=seed)
        )
        if traces and (beginning := _beginning_of(trace)):
            self._taps[self.paints].note_real(places_of(gesture)[0], beginning)
        return trace

    def control(
        self, parts: Parts, gesture: Gesture, frames: int = PATIENCE_FRAMES, seed: int | None = None
    ) -> Trace:
        """The trace of only `parts` of `gesture`, and of the `frames` after it."""
        control = gestures.only(parts, gesture)
        return self._run(Experiment((control,), self._park(gesture), frames, seed=seed))

    def first_frames(self, *made: Gesture, is_likely_new: bool = False) -> Trace:
        """The trace of gestures in turn, each only until it has settled, with the code that ran.

        A tap that `is_likely_new`, unlike all before it, is followed in the same experiment.
        """
        paints, at = self.paints, self._place_of_tap(*made)
        if at is None:
            trace = self._run(Experiment(made, self._park(made[0]), traces_code=True))
        else:
            trace = self._taps[paints].trace(at, partial(self._make_tap, at), is_likely_new)
        if self.paints != paints:  # Its digests cannot be compared with those of earlier traces.
            return self.first_frames(*made)
        self.lines_run.update(*(sample.code for sample in trace.samples))
        return trace

    def _place_of_tap(self, *made: Gesture) -> Pixel | None:
        """Where the gestures are, if they are one plain tap, for which another may stand."""
        for at in places_of(made[0])[:1]:
            if self._shortcuts and made == (gestures.tap(at, self._screen.touch),):
                return at
        return None

    def _make_tap(self, at: Pixel, kind: str) -> Trace:
        tap = gestures.tap(at, self._screen.touch)
        if kind == "new" and at not in self._screen.empty_places:  # It would be followed next.
            self.to_trace.add(tap)
            with suppress(Stopped):  # A late crash is none of the first frames'.
                if beginning := _beginning_of(self.followed(tap)):
                    return beginning
        first = Experiment((tap,), self._park(tap), traces_code=True)
        return self._run(first._replace(tracks_place=kind == "tracked"))

    @property
    def knows_alike_taps(self) -> bool:
        """Whether `first_frames` may give the trace of most taps without making them."""
        return self._shortcuts and self._taps[self.paints].works

    def area_like(self, at: Pixel) -> Rect | None:
        """The likely hit area around `at`, if a tap there has shown what the game tests."""
        return self._taps[self.paints].area_like(at, self._screen.drawn.screen)

    def left_alone(self, frames: int = PATIENCE_FRAMES) -> Trace:
        """The trace of `frames` with no input at all. Its first sample is of the present frame."""
        return self._run(Experiment(((TimedInput(None),),), follow=frames))

    def listed(self, gesture: Gesture) -> Trace:
        """The trace of `gesture` only until it has settled, with the list of what is drawn."""
        return self._run(Experiment((gesture,), self._park(gesture), follow=1))

    def in_turn(self, *made: Gesture, follow: int = 0, seed: int | None = None) -> Trace:
        """The trace of gestures in turn, which leave the pointer where it is.

        If the last is to be followed for some frames, every sample has the list of what is drawn.
        """
        return self._run(Experiment(made, follow=follow, seed=seed))

    def source_run(self, gesture: Gesture) -> str:
        """The text of the lines that the first frames of `gesture` run."""
        samples = self.first_frames(gesture).samples
        return "\n".join(source_of({line for one in samples for line in one.code}))

    def tested(self, gesture: Gesture) -> frozenset[Rect]:
        """The rectangles that the game tests a point against, in the first frames of `gesture`."""
        trace = self._run(Experiment((gesture,), traces_code=True, notes_tests=True))
        return trace.samples[-1].tested if trace.samples else frozenset()

    def _park(self, gesture: Gesture) -> Pixel | None:
        """The stage's corner, where a pointer is least likely to be over anything."""
        x, y = self._screen.viewport.to_device((1, 1))
        return (max(int(x), 1), max(int(y), 1)) if places_of(gesture) else None

    def _run(self, experiment: Experiment) -> Trace:
        if masks := self._masks:
            experiment, self.paints = experiment._replace(masks=masks), True
        if not self._shortcuts:
            return self._attempt(experiment._replace(paints="all"))
        experiment = experiment._replace(skips_standstill=True)
        if not self.paints:
            experiment = experiment._replace(paints="nothing")
        is_hover = len(experiment.gestures) == 1 and gestures.is_hover(experiment.gestures[0])
        trace = self._hover(experiment) if is_hover else self._attempt(experiment)
        self.paints = trace.painted
        return trace

    def _hover(self, experiment: Experiment) -> Trace:
        """The trace of a hover. One stands for others, once two have had the same."""

        def make(kind: str) -> Trace:
            if kind != "tracked":
                return self._attempt(experiment)
            trace = self._attempt(experiment._replace(traces_code=True, tracks_place=True))
            untraced = tuple(one._replace(code=frozenset()) for one in trace.samples)
            return trace if experiment.traces_code else trace._replace(samples=untraced)

        places = places_of(experiment.gestures[0])
        numbered = gestures.moved(experiment.gestures[0], lambda at: (places.index(at), 0))
        hovers = self._hovers[experiment._replace(gestures=(numbered,))]
        return hovers.trace(sum(places, ()), make, is_likely_new=not hovers.are_all_alike)

    @cached_property
    def _masks(self) -> tuple[Rect, ...]:
        """The screen's masks in pixels, if two runs with no input differ."""
        idle = Experiment((gestures.only("nothing", gestures.tap((0, 0), touch=True)),))
        if not self._screen.masks or self._attempt(idle) == self._attempt_again(idle):
            return ()
        grown = (Rect(x - 1, y - 1, w + 2, h + 2) for x, y, w, h in self._screen.masks)
        return tuple(map(self._screen.viewport.rect_to_device, grown))


def source_of(lines: Collection[SourceLine]) -> list[str]:
    """The text of each of `lines` as it is now, without its indent, in alphabetical order."""
    for file in {file for file, _ in lines}:
        linecache.checkcache(file)
    return sorted(linecache.getline(*line).strip() for line in lines)


def _beginning_of(followed: Trace) -> Trace | None:
    """The first frames of a followed tap. None if it printed, as nothing says in which frame."""
    if not followed.samples[1:]:
        return followed  # The game quit during them.
    is_silent = not (followed.output or followed.names)
    return Trace(followed.samples[:2], painted=followed.painted) if is_silent else None
