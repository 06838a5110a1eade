"""Finding a game's targets by tapping it, and measuring where each one answers."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import count
from typing import NamedTuple

from harness.check.frame import Frame
from harness.devices import Device
from harness.findings import Finding
from harness.probes import plan_probes
from harness.probes.effects import Effect, same
from harness.probes.plan import pixel
from harness.probes.search import measure
from harness.probes.watcher import SETTLES, Signatures, Watcher
from harness.running import Stopped
from harness.scan import spots, spy
from harness.scan.bench import Bench
from harness.scan.draft import Draft
from harness.steps import tap
from harness.targets import Affine, Placed, Target
from harness.trials import Lens, Pixel
from harness.viewport import Rect

MOST_TARGETS = 24
_MOST_FAILURES = 3
_BATCH = 12
_LEAST_SIDE = 4
_LARGEST_SHARE = 0.4
"""What answers over more of the screen than this is a playing field, not a button."""


class Catch(NamedTuple):
    targets: list[Target]
    """In pixels, from top to bottom."""
    findings: list[Finding]
    """Taps that crashed or hung the game."""
    anywhere: bool
    """Whether a tap in no particular place does something."""


def hunt(bench: Bench, draft: Draft, device: Device) -> Catch:
    hints = _hints(bench, draft, device)
    hunter = _Hunter(bench, draft, device)
    for hint in hints:
        hunter.try_at(pixel(hint.rect.center), hint)
    hunter.sweep(spots.shapes(hunter.picture))
    if not hunter.found:
        hunter.sweep(spots.lattice(device.size))
    return Catch(_named(hunter.found), hunter.failures, hunter.anywhere)


def _hints(bench: Bench, draft: Draft, device: Device) -> list[Target]:
    """The rectangles that the game tests a tap against, smallest first."""
    game = bench.spy_on(draft, device)
    with suppress(Stopped):
        game.feed(("move", (1, 1)))
        game.do(tap(1, 1))
    seen = [placed.target for placed in game.view.targets]
    width, height = device.size
    canvases = [hint.rect.size for hint in seen if hint.name == spy.CANVAS]
    scales = dict.fromkeys([(1.0, 1.0), *((width / w, height / h) for w, h in canvases)])
    boxes = sorted((h for h in seen if h.name.startswith(spy.BOX)), key=lambda h: _area(h.rect))
    return [
        Target(hint.name, Placed(hint, Affine(across, 0, 0, down)).bounds)
        for across, down in scales
        for hint in boxes
    ]


class _Hunter:
    def __init__(self, bench: Bench, draft: Draft, device: Device) -> None:
        game = bench.play(draft, device)
        self.picture = Frame(game).pixels
        self.found: list[Target] = []
        self.failures: list[Finding] = []
        self._size = device.size
        self._covered = [placed.bounds for placed in game.view.targets]  # A canvas records these.
        viewport = game.view.screen.viewport
        usual = Signatures.learn(game.attempt, plan_probes([], viewport, False), False, ())
        self._background = usual.background
        self.anywhere = bool(usual.background)
        self._watcher = Watcher(game.attempt, Lens(viewport, False), SETTLES[1], usual.blind)

    def sweep(self, points: Sequence[Pixel]) -> None:
        for start in range(0, len(points), _BATCH):
            batch = list(filter(self._is_open, points[start : start + _BATCH]))
            with suppress(Stopped):
                if not batch or (not self.anywhere and self._watcher.quiet(batch)):
                    continue
            for at in batch:
                self.try_at(at)

    def try_at(self, at: Pixel, hint: Target | None = None) -> None:
        if not self._is_open(at) or (model := self._effect(at)) is None:
            return
        if any(model.sketch.resembles(usual.sketch, False) for usual in self._background):
            return
        judge = _Likeness(self, model)
        name = hint.name.removeprefix(spy.BOX) if hint else ""
        if hint and judge.fills(hint.rect):
            box = Rect(*map(round, hint.rect))
        else:
            box = measure(judge, Placed(Target("it", (0, 0, 1, 1)), Affine()), at, self._size)
        self._covered.append(box)
        if _area(box) > _LARGEST_SHARE * self._size[0] * self._size[1]:
            self.anywhere = True
            self._background.append(model)
            self._covered.pop()
        elif min(box.size) >= _LEAST_SIDE and not any(box.overlaps(t.rect) for t in self.found):
            self.found.append(Target(name or "button", box))

    def _is_open(self, at: Pixel) -> bool:
        going = len(self.found) < MOST_TARGETS and len(self.failures) < _MOST_FAILURES
        new = not any(box.contains(at) for box in self._covered)
        return going and new and Rect(0, 0, *self._size).contains(at)

    def _effect(self, at: Pixel) -> Effect | None:
        try:
            return self._watcher.effect(at)
        except Stopped as stop:
            message = f"on a tap at {at}: {stop.message}"
            if all(stop.message != failure.kind for failure in self.failures):
                self.failures.append(
                    Finding(stop.code, "error", message, kind=stop.message, output=stop.output)
                )
            return None


class _Likeness:
    """A judge of whether a tap does what one earlier tap did."""

    costly = True

    def __init__(self, hunter: _Hunter, model: Effect) -> None:
        self._hunter, self._model = hunter, model

    def answer(self, at: Pixel, expected: str | None) -> tuple[str, ...]:
        return (expected,) if expected and self._alike(at) else ()

    def quiet(self, points: Sequence[Pixel]) -> bool:
        return not any(map(self._alike, points))

    def fills(self, box: Rect) -> bool:
        """Whether the answer holds up to each edge of `box`, and no further."""
        (x, y), (left, top) = pixel(box.center), pixel(box[:2])
        right, bottom = pixel((box.right - 1, box.bottom - 1))
        inside = [(left, y), (right, y), (x, top), (x, bottom)]
        outside = [(left - 2, y), (right + 2, y), (x, top - 2), (x, bottom + 2)]
        return all(map(self._alike, inside)) and self.quiet(outside)

    def _alike(self, at: Pixel) -> bool:
        effect = Rect(0, 0, *self._hunter._size).contains(at) and self._hunter._effect(at)
        return bool(effect and same(effect, self._model))


def _area(box: Rect) -> float:
    return box.width * box.height


def _named(targets: list[Target]) -> list[Target]:
    """In reading order, with a number wherever several have one name."""
    names = [target.name for target in targets]
    numbers = {name: count(1) for name in names if names.count(name) > 1}
    return [
        Target(f"{t.name}_{next(numbers[t.name])}" if t.name in numbers else t.name, t.rect)
        for t in sorted(targets, key=lambda target: (target.rect.y, target.rect.x))
    ]
