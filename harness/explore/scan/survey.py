"""From a way to start a game to a scene that says what the game does."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from harness.devices import Device, Pointer, orientation_of
from harness.explore.scan import launching
from harness.explore.scan.anchoring import Anchored
from harness.explore.scan.bench import Bench, screen_of
from harness.explore.scan.draft import Draft
from harness.explore.scan.find_targets import find_targets
from harness.explore.scan.sizing import BLANK, Sizing, follows_screen, infer
from harness.results.cell import CellResult
from harness.runner import Stopped
from harness.targets import Target

_SCREENS = ((1280, 720), (2400, 1200), (1600, 1000))
"""A layout that follows the screen is measured on the first two, and tried on the third."""
_REFUTING = ("tap-missed", "tap-wrong", "tap-stray")


class Survey(NamedTuple):
    """The finished draft, and how it was arrived at."""

    draft: Draft
    why: str
    """What the design size and policy rest on."""
    result: CellResult
    """On the screen where the targets were confirmed."""
    unconfirmed: list[str]
    """Things that answer a tap, but not all over any shape that could be declared."""
    anywhere: bool

    @property
    def unstable(self) -> bool:
        return any(finding.code == "unstable" for finding in self.result.findings)


def survey(bench: Bench, drafts: Sequence[Draft], say: Callable[[str], None]) -> Survey:
    """Find how to start, size and tap a game. `drafts` are the ways in which it might start."""
    say("starting the game")
    draft, game = launching.start(bench, drafts)
    surveys: list[Survey] = []
    seen = set()
    for frames in [draft.frames] if draft.frames else launching.moments(game):
        draft = draft._replace(frames=None if frames == launching.USUAL_FRAMES else frames)
        try:
            if (digest := bench.play(draft, game.device).view.digest) in seen:
                continue
            seen.add(digest)
            say("working out its size and policy")
            surveys.append(_look(bench, draft, infer(bench, draft), say, thorough=not surveys))
        except Stopped:
            if not surveys:
                raise
            break  # The game does not last that long.
        if (
            (latest := surveys[-1]).result.probes
            or latest.draft.names
            or latest.unconfirmed
            or latest.unstable
        ):
            return latest
    return min(surveys, key=lambda one: one.why == BLANK)


def _look(
    bench: Bench, draft: Draft, sizing: Sizing, say: Callable[[str], None], thorough: bool
) -> Survey:
    design, turned = sizing.design, sizing.orientations == "portrait"
    draft = draft._replace(design=design, policy=sizing.policy, orientations=sizing.orientations)
    screens = [
        design or ((down, across) if turned else (across, down)) for across, down in _SCREENS
    ]
    say("looking for targets")
    # A mouse first: a game that misses touches has a fault, which the checks should then find.
    pointer: Pointer
    for pointer in ("mouse", "touch"):
        catch = find_targets(
            bench, draft, screen_of(screens[0], pointer), thorough and pointer == "mouse"
        )
        if any(catch):
            break
    still = [target for target in catch.targets if target.name not in catch.moving]
    carried = tuple(target for target in still if sizing.carries(target.rect))
    if design and 2 * len(carried) < len(still):
        return _look(bench, draft, follows_screen(orientation_of(design)), say, thorough)
    broken: tuple[Target, ...] | Anchored = catch.broken
    if (carried or broken) and not design:
        larger = find_targets(bench, draft, screen_of(screens[1], pointer), thorough)
        draft = draft._replace(targets=Anchored.of(carried, larger.targets, screens))
        broken = Anchored.of(catch.broken, (*catch.broken, *larger.broken), screens)
    else:
        draft = draft._replace(targets=carried)
    say("confirming its targets")
    draft, result = _confirmed(bench, draft, screen_of(screens[2], pointer))
    if catch.findings:
        result = replace(result, status="failed", findings=catch.findings + result.findings)
    unconfirmed = [target.name for target in catch.targets if target.name not in draft.names]
    # What crashes cannot be confirmed. It is kept all the same, so that the gate fails on it.
    match draft.targets, broken:
        case Anchored(sound), Anchored(boxes):
            draft = draft._replace(targets=Anchored(sound | boxes))
        case tuple(targets), tuple(places) if places:
            draft = draft._replace(targets=targets + places)
    return Survey(draft, sizing.why, result, unconfirmed, catch.anywhere)


def _confirmed(bench: Bench, draft: Draft, device: Device) -> tuple[Draft, CellResult]:
    """Keep the targets that pass the ordinary probes."""
    while True:
        result = bench.check(draft, device)
        refuted = {name for f in result.findings if f.code in _REFUTING for name in f.targets}
        if refuted.isdisjoint(draft.names):
            return draft, result
        if isinstance(draft.targets, Anchored):
            draft = draft._replace(targets=draft.targets.without(refuted))
        else:
            draft = draft._replace(targets=tuple(t for t in draft.targets if t.name not in refuted))
