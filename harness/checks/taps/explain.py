"""Turning failed probes into findings that say what is wrong, and the likely fix."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from harness.checks.taps.hit_box import does_something_else, find_answer, measure
from harness.checks.taps.judge import OTHER, Judge
from harness.checks.taps.mapping_mistakes import (
    LARGER_CURE,
    ONE_VIEWPORT,
    Pattern,
    clip,
    fits,
    measured,
)
from harness.checks.taps.plan import Probe, pixel
from harness.results.findings import Finding
from harness.targets import PlacedTarget
from harness.viewport import Rect, Viewport

_MOST_NAMED = 4


class ProbeVerdict(NamedTuple):
    probe: Probe
    answered: tuple[str, ...]
    code: str
    """Empty if the probe passed."""


class Explainer:
    def __init__(
        self,
        judge: Judge,
        viewport: Viewport,
        usual: Sequence[Pattern],
        verdicts: Sequence[ProbeVerdict],
    ) -> None:
        self._judge, self._viewport, self._usual = judge, viewport, usual
        self._verdicts = verdicts
        self._targets = {v.probe.target.name: v.probe.target for v in verdicts if v.probe.target}
        self._screen = Rect(0, 0, *viewport.screen)
        self._slack = 2 + 2 * max(viewport.scale)

    def missed(self, failed: Sequence[ProbeVerdict]) -> Iterator[Finding]:
        """One finding for each pattern. Only the first few targets are searched for."""
        left = list(
            {v.probe.target.name: v.probe.target for v in failed if v.probe.target}.values()
        )
        lost: list[PlacedTarget] = []
        for _ in range(3 if self._judge.costly else 6):
            if not left:
                break
            placed = left.pop(0)
            if (real := self._hit_box(placed)) is None:
                lost.append(placed)
                continue
            pattern = self._pattern(placed, real)
            alike = [other for other in (*lost, *left) if self._follows(other, pattern)]
            lost, left = ([p for p in some if p not in alike] for some in (lost, left))
            names = [placed.name, *(other.name for other in alike)]
            yield _finding(
                "tap-missed",
                f"{self._they(names, 'answer')} {pattern.detail or pattern.kind}. "
                f"{self._beside(placed, real)}",
                pattern.cure,
                names,
                f"answers {pattern.kind}",
                *self._boxes(placed, real),
            )
        if names := [placed.name for placed in (*lost, *left)]:
            places = list(dict.fromkeys(v.probe.where for v in failed if _name(v) in names))
            where = "any tap" if len(places) > 4 else f"a tap at the {' or '.join(places)}"
            yield _finding(
                "tap-missed",
                f"{self._they(names, 'ignore')} {where}.",
                "Check the target's rectangle, that it does something on this screen, and that the "
                "game takes the position from the event: a touch has no hover before it.",
                names,
                "ignores taps",
            )

    def wrong(self, failed: Sequence[ProbeVerdict]) -> Iterator[Finding]:
        swaps: dict[str, str] = {}
        for verdict in failed:
            name = _name(verdict)
            swaps.setdefault(name, next(other for other in verdict.answered if other != name))
        said = [
            f'a tap on "{name}" '
            + ("does not do what it does at design size" if got == OTHER else f'activates "{got}"')
            for name, got in swaps.items()
        ]
        message, cure, boxes = f"{_listed(said, '; ')}.", ONE_VIEWPORT, ("", "")
        placed = self._targets[_name(failed[0])]
        if all(swaps.get(got) == name for name, got in swaps.items()):
            cure = "They are swapped: check which hit area and which action belong to each."
        elif not self._failed("tap-missed") and (real := self._hit_box(placed)):
            pattern = self._pattern(placed, real)
            message += f" It answers {pattern.detail or pattern.kind}. {self._beside(placed, real)}"
            cure, boxes = pattern.cure, self._boxes(placed, real)
        yield _finding("tap-wrong", message, cure, list(swaps), "wrong target", *boxes)

    def doubled(self, failed: Sequence[ProbeVerdict]) -> Iterator[Finding]:
        names = list(dict.fromkeys(map(_name, failed)))
        yield _finding(
            "tap-doubled",
            f"{self._they(names, 'fire')} twice for one tap.",
            "Act on the press or the release, and on a touch's finger event or its mouse twin, "
            "whose `touch` is true: not on both.",
            names,
            "fires twice",
        )

    def stray(self, failed: Sequence[ProbeVerdict]) -> Iterator[Finding]:
        places: dict[str, Probe] = {}
        for verdict in sorted(failed, key=lambda verdict: not verdict.probe.where.endswith(" bar")):
            places.setdefault(verdict.answered[0], verdict.probe)
        said = [f'"{name}" answers {self._place(name, probe)}' for name, probe in places.items()]
        message, kind, boxes = f"{_listed(said, '; ')}.", "answers outside its shape", ("", "")
        placed, stage = self._targets.get(next(iter(places))), Rect(*self._viewport.stage)
        if self._failed("tap-missed", "tap-wrong"):
            cure = "This probably has the same cause as the taps that miss."
        elif self._viewport.bars and not any(stage.contains(v.probe.at) for v in failed):
            kind = "answers in a bar"
            cure = "Drop a tap outside the stage instead of clamping it to the edge."
        else:
            cure = LARGER_CURE
            real = self._hit_box(placed) if placed else None
            if placed and real and not fits(placed.bounds, real, 1):
                message += f" It answers in a larger box. {self._beside(placed, real)}"
                boxes = self._boxes(placed, real)
                if fits(clip(real, stage), clip(self._screen, stage), self._slack):
                    cure = "If any tap is meant to do, declare the whole design as the target."
        yield _finding("tap-stray", message, cure, list(places), kind, *boxes)

    def _failed(self, *codes: str) -> bool:
        return any(verdict.code in codes for verdict in self._verdicts)

    def _hit_box(self, placed: PlacedTarget) -> Rect | None:
        size = self._viewport.screen
        hits = [v.probe.at for v in self._verdicts if placed.name in v.answered]
        guesses = [pattern.moved.apply(placed.center) for pattern in self._usual]
        boxes = [self._predicted(placed, pattern) for pattern in self._usual]
        if inside := find_answer(self._judge, placed, [*hits, *guesses], size):
            guess = min([placed.bounds, *boxes], key=lambda box: math.dist(box.center, inside))
            return measure(self._judge, placed, inside, size, guess)
        # A Program's target that is lost at design size too has no outcome to be known by.
        for box in boxes:
            if min(box.size) > 0 and does_something_else(
                self._judge, placed, box, self._slack, size
            ):
                return box
        return None

    def _boxes(self, placed: PlacedTarget, real: Rect) -> tuple[str, str]:
        return self._design(placed.bounds), self._design(real)

    def _beside(self, placed: PlacedTarget, real: Rect) -> str:
        declared, found = self._boxes(placed, real)
        return f'"{placed.name}" is at {declared}, and answers at {found}.'

    def _pattern(self, placed: PlacedTarget, real: Rect) -> Pattern:
        for pattern in self._usual:
            if fits(self._predicted(placed, pattern), real, self._slack):
                return pattern
        return measured(clip(placed.bounds, self._screen), real, self._slack)

    def _predicted(self, placed: PlacedTarget, pattern: Pattern) -> Rect:
        moved = placed._replace(to_device=placed.to_device.then(pattern.moved))
        return clip(moved.bounds, self._screen)

    def _follows(self, placed: PlacedTarget, pattern: Pattern) -> bool:
        box = self._predicted(placed, pattern)
        if min(box.size) <= 0:
            return pattern in self._usual  # It would answer off the screen.
        return bool({placed.name, OTHER} & {*self._judge.answer(pixel(box.center), placed.name)})

    def _they(self, names: Sequence[str], verb: str) -> str:
        if len(names) == 1:
            return f'"{names[0]}" {verb}s'
        quoted = _listed([f'"{name}"' for name in names], ", ")
        everyone = "both targets" if len(names) == 2 else f"all {len(names)} targets"
        return f"{everyone if len(names) == len(self._targets) else quoted} {verb}"

    def _design(self, box: Rect) -> str:
        return str(tuple(map(round, self._viewport.rect_to_design(box))))

    def _place(self, name: str, probe: Probe) -> str:
        where = probe.where.replace(f'"{name}"', "it")
        return f"{where}, at {tuple(map(round, self._viewport.to_design(probe.at)))}"


def _name(verdict: ProbeVerdict) -> str:
    return verdict.probe.target.name if verdict.probe.target else ""


def _listed(items: Sequence[str], joint: str) -> str:
    more = len(items) - _MOST_NAMED
    return joint.join(items[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def _finding(
    code: str,
    what: str,
    fix: str,
    names: Sequence[str],
    kind: str,
    required: str = "",
    found: str = "",
) -> Finding:
    return Finding(code, "error", what, tuple(names), kind, required=required, found=found, fix=fix)
