"""From a way to start a game to a scene that says what the game does."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from harness.check.reference import References
from harness.check.taps import probe
from harness.devices import Device, Pointer
from harness.findings import Finding
from harness.running import Stopped
from harness.scan import launching, sizing
from harness.scan.bench import Bench, screen_of
from harness.scan.draft import Anchored, Draft, Length
from harness.scan.hunting import Catch, hunt
from harness.targets import Target
from harness.viewport import Size

_SCREENS = ((1280, 720), (2400, 1200), (1600, 1000))
"""A layout that follows the screen is measured on the first two, and tried on the third."""


class Survey(NamedTuple):
    draft: Draft
    why: str
    """What the design size and policy rest on."""
    device: Device
    """The screen on which the targets were confirmed."""
    unconfirmed: list[str]
    """Things that answer a tap, but not all over any shape that could be declared."""
    findings: list[Finding]
    anywhere: bool


def survey(bench: Bench, drafts: Sequence[Draft], say: Callable[[str], None]) -> Survey:
    """`drafts` are the ways in which the game might start."""
    say("starting the game")
    draft, game = launching.start(bench, drafts)
    surveys: list[Survey] = []
    for frames in [draft.frames] if draft.frames else launching.moments(game):
        draft = draft._replace(frames=None if frames == launching.USUAL_FRAMES else frames)
        try:
            surveys.append(latest := _look(bench, draft, say))
        except Stopped:
            if not surveys:
                raise
            break  # The game does not last that long.
        if latest.draft.targets or latest.unconfirmed or latest.findings:
            return latest
    return surveys[0]


def _look(bench: Bench, draft: Draft, say: Callable[[str], None]) -> Survey:
    say("working out its size and policy")
    design, policy, why, orientations, _ = sizing.infer(bench, draft)
    draft = draft._replace(design=design, policy=policy, orientations=orientations)
    screens = (
        [design] * 3
        if design
        else [s[:: -1 if orientations == "portrait" else 1] for s in _SCREENS]
    )
    say("looking for targets")
    # A mouse first: a game that misses touches has a fault, which the checks should then find.
    pointer: Pointer
    for pointer in ("mouse", "touch"):
        catch = hunt(bench, draft, screen_of(screens[0], pointer))
        if catch.targets or catch.findings or catch.anywhere:
            break
    device = screen_of(screens[2], pointer)
    if design or not catch.targets:
        draft = _confirmed(bench, draft._replace(targets=tuple(catch.targets)), device)
    else:
        larger = hunt(bench, draft, screen_of(screens[1], pointer))
        draft = _confirmed(bench, draft._replace(targets=_anchored(catch, larger, screens)), device)
    kept = (
        draft.targets.boxes
        if isinstance(draft.targets, Anchored)
        else [t.name for t in draft.targets]
    )
    unconfirmed = [target.name for target in catch.targets if target.name not in kept]
    return Survey(draft, why, device, unconfirmed, catch.findings, catch.anywhere)


def _confirmed(bench: Bench, draft: Draft, device: Device) -> Draft:
    """Keep the targets that pass the ordinary probes. A square that fails may be a circle."""
    while draft.targets and (failing := _failing(bench, draft, device)):
        if isinstance(draft.targets, Anchored):
            boxes = {n: box for n, box in draft.targets.boxes.items() if n not in failing}
            draft = draft._replace(targets=Anchored(boxes))
        else:
            draft = draft._replace(targets=tuple(_second_tries(draft.targets, failing)))
    return draft


def _failing(bench: Bench, draft: Draft, device: Device) -> set[str]:
    game = bench.play(draft, device)
    try:
        taps = probe(game, References(bench.runner, game.scene))
    except Stopped:
        return set()  # The checks will meet this again, and report it.
    return {n for f in taps.findings if f.code != "tap-doubled" for n in f.targets}


def _second_tries(targets: Sequence[Target], failing: set[str]) -> Iterator[Target]:
    for target in targets:
        rect = target.rect
        if target.name not in failing:
            yield target
        elif not target.circle and abs(rect.width - rect.height) <= 2:
            yield Target(target.name, center=rect.center, radius=min(rect.size) / 2)


def _anchored(small: Catch, large: Catch, screens: Sequence[Size]) -> Anchored:
    others = {target.name: target.rect for target in large.targets}
    sides = list(zip(screens[0] * 2, screens[1] * 2, strict=True))
    return Anchored(
        {
            target.name: tuple(map(_length, target.rect, others[target.name], sides))
            for target in small.targets
            if target.name in others
        }
    )


def _length(small: float, large: float, sides: tuple[int, int]) -> Length:
    """The simplest share of the screen's side that explains two measurements to a pixel."""
    growth = sides[1] - sides[0]
    slope = Fraction(round(large - small), growth)
    shares = (slope.limit_denominator(most) for most in range(1, growth + 1))
    share = next(share for share in shares if abs(share - slope) * growth <= 1)
    return Length(share, round(small - share * sides[0]))
