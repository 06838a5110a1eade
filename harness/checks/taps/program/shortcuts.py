"""Finding which cheaper ways of tapping give, for this game, the answers of a tap in earnest."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import NamedTuple

from harness.checks.taps.plan import Plan
from harness.checks.taps.program.study import Study
from harness.checks.taps.program.tapper import Ending, Tapper
from harness.protocol.inputs import HELD_FRAMES, Pixel
from harness.protocol.trials import HitTest
from harness.viewport import Size

_PACES = (0, 1, HELD_FRAMES)
"""Frames for which a tap is held: for a game that reads events, polls, or polls now and then."""
_MOST_TRIED = 4
"""Places beside a target that are tried for one where a tap does nothing."""
_NEARLY_ALL = 0.8
"""A rectangle with this share of the design's width and height is the stage, and no button."""


class Shortcuts(NamedTuple):
    """With the defaults, each probe is a whole tap beside its controls."""

    endings: Mapping[str, Ending] = {}
    """For each target that its ending tells from a miss and from the others, that ending."""
    words: frozenset[str] = frozenset()
    """The text before any tap. On a screen with other words, the endings say nothing."""
    idle: Ending | None = None
    """How the game ends with no tap."""
    pace: int | None = None
    """How briefly each of a run of taps can be held, so that a hit among them still shows."""
    mutes_under: Size | None = None
    """For `Trial`, if the game's hit tests alone say where each target answers."""
    boxes: frozenset[str] = frozenset()
    """The targets that answer in a plain rectangle, for which two opposite corners stand."""
    hovers: bool = True
    needs_pixels: bool = True


class Muting(NamedTuple):
    """The size under which hit tests are muted, and those that each planned probe then passes."""

    under: Size
    tests: dict[Pixel, frozenset[HitTest]]


def find_endings(tapper: Tapper, study: Study) -> dict[str, Ending]:
    """The ending of each target that quits, or ends on words that no unlike target does."""
    idle, endings = tapper.idle_ending(), {}
    for name, model in study.models.items():
        came, went = (
            {s.name for s in model.lasting if s.kind == way} for way in ("+text", "-text")
        )
        ending = tapper.ending(study.places[name])
        if (
            (model.quit or came != went)
            and ending.words != idle.words
            and name not in study.doubled
        ):
            endings[name] = ending
    times = Counter(tapper.ending(study.places[name]) for name in study.models)
    twins = {name: len(group) for group in study.alike for name in group}
    return {name: end for name, end in endings.items() if times[end] == twins.get(name, 1)}


def find_pace(
    tapper: Tapper, plan: Plan, study: Study, endings: Mapping[str, Ending]
) -> int | None:
    """A game that polls misses quick taps, and one with a cooldown misses all but the first."""
    if not plan.misses or any(sign.kind not in ("line", "deed") for sign in study.usual):
        return None
    places = [*plan.empty[:1], *(probe.at for probe in plan.misses[:_MOST_TRIED])]
    nowhere = next((at for at in places if not tapper.effect(at)), None)
    if nowhere is None:
        return None
    runs: list[tuple[str, tuple[Pixel, ...]]]
    runs = [(name, (nowhere, study.places[name])) for name in study.models]
    runs += [(name, (nowhere, *run)) for name, run in runs[:1]]  # It may look every other frame.

    def is_noticed(name: str, run: tuple[Pixel, ...], held: int) -> bool:
        if name in endings and tapper.ending(*run, held=held) == endings[name]:
            return True
        return not tapper.quiet(run, held)

    if not runs:
        return HELD_FRAMES
    return next((held for held in _PACES if all(is_noticed(*run, held) for run in runs)), None)


def find_muting(
    tapper: Tapper,
    plan: Plan,
    study: Study,
    pace: int,
    answers: Callable[[Pixel, str], bool],
) -> Muting | None:
    """How to mute the game's hit tests, if those agree with `answers`, which taps in earnest.

    Each target must have tests of its own, which pass just where it answers.
    """
    width, height = plan.viewport.design
    under = round(_NEARLY_ALL * width), round(_NEARLY_ALL * height)
    tests = tapper.hit_tests(plan.points, pace, under)
    if tests is None:
        return None
    own = {name: tests[study.places[name]] for name in study.models}
    if not own or len(set(own.values()) - {frozenset()}) < len(own):
        return None
    for name, passed in own.items():
        outside = [probe.at for probe in plan.misses if tests[probe.at] == passed]
        if any(
            answers(at, name) != (tests[at] == passed) for at in plan.stations[name] + outside[:1]
        ):
            return None
    return Muting(under, tests)
