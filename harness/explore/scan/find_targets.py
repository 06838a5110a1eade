"""Finding a game's targets by tapping it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from harness.checks.frame import Frame
from harness.checks.picture import compare_frames
from harness.checks.taps.effects import Blind, Effect, same
from harness.checks.taps.plan import pixel, plan_probes
from harness.checks.taps.tap_runs import SETTLES, Signatures, Watcher
from harness.declare.steps import wait
from harness.devices import Device
from harness.explore.scan import spots, spy
from harness.explore.scan.bench import Bench
from harness.explore.scan.draft import Draft
from harness.explore.scan.hints import LARGEST_SHARE, LEAST_SIDE, Hints, area
from harness.explore.scan.measuring import Answers, fills, hit_box, is_round
from harness.protocol.inputs import Pixel
from harness.protocol.trials import Lens
from harness.results.findings import Finding
from harness.runner import Stopped
from harness.targets import Target
from harness.viewport import Rect

MOST_TARGETS = 24
_MOST_FAILURES = 5
_BATCH = 12


class FoundTargets(NamedTuple):
    """What tapping a game on one screen revealed."""

    targets: list[Target]
    """In pixels, from top to bottom."""
    moving: list[str]
    """The names of those that answer elsewhere a frame later."""
    findings: list[Finding]
    """Taps that crashed or hung the game, or why none could be judged."""
    anywhere: bool
    """Whether a tap in no particular place does something."""
    broken: tuple[Target, ...] = ()
    """In pixels: where a tap crashed or hung the game."""


def find_targets(bench: Bench, draft: Draft, device: Device, thorough: bool) -> FoundTargets:
    """Tap the likely places for targets. If none answers, `thorough` taps all over the screen."""
    if unstable := _instability(bench, draft, device):
        return FoundTargets([], [], [unstable], anywhere=False)
    hints = Hints(bench, draft, device)
    finder = _TargetFinder(bench, draft, device, hints)
    for at in hints.places(spy.TESTED, spy.LABELLED):
        finder.try_at(at)
    finder.sweep(hints.places(spy.HELD) + spots.shapes(finder.picture))
    if thorough and not finder.found:
        finder.sweep(spots.lattice(device.size)[: spots.COLUMN if finder.background else None])
    boxes = sorted(finder.found, key=lambda box: (box.y, box.x))
    names = list(map(hints.name, boxes))
    numbers = {name: count(1) for name in names if names.count(name) > 1}
    names = [f"{name}_{next(numbers[name])}" if name in numbers else name for name in names]
    failures = {failure.kind: failure for failure in reversed(finder.failures)}
    targets = [
        Target(name, center=box.center, radius=min(box.size) / 2)
        if finder.found[box]
        else Target(name, box)
        for name, box in zip(names, boxes, strict=True)
    ]
    moved = finder.moved()
    moving = [name for name, box in zip(names, boxes, strict=True) if box in moved]
    broken = tuple(
        Target(f"{hints.name(box)}_fails_{number}", box)
        for number, box in enumerate(finder.broken, 1)
    )
    return FoundTargets(targets, moving, list(failures.values()), bool(finder.background), broken)


def _instability(bench: Bench, draft: Draft, device: Device) -> Finding | None:
    """Where two untouched runs differ, every tap would seem to do something."""
    first = Frame(bench.play(draft, device))
    _ = first.picture  # Fetched while the game is still there.
    second = Frame(bench.play(draft, device))
    cure = "Seed or fix whatever it reads from outside, and scan again."
    return compare_frames(first, second, "unstable", "two runs differ", cure).finding


class _TargetFinder:
    def __init__(self, bench: Bench, draft: Draft, device: Device, hints: Hints) -> None:
        game = self._game = bench.play(draft, device)
        self.picture = Frame(game).pixels
        self.found: dict[Rect, bool] = {}
        """Each target's bounds, and whether it is a circle."""
        self.failures: list[Finding] = []
        self.broken: list[Rect] = []
        self._size, self._hints = device.size, hints
        self._covered = [placed.bounds for placed in game.view.targets]  # A canvas records these.
        self._tried: set[Pixel] = set()
        self.background: list[Effect] = []
        """What taps do in no particular place."""
        self._blind, plan = Blind(), plan_probes([], game.view.screen.viewport, has_bars=False)
        with suppress(Stopped):  # It will recur on a tap of our own.
            usual = Signatures.learn(game.attempt, plan, False, ())
            self.background, self._blind = list(usual.background), usual.blind
        self._watch()

    def _watch(self) -> None:
        lens = Lens(self._game.view.screen.viewport, margins=False)
        self._quick, self._patient = (
            Watcher(self._game.attempt, lens, settle, self._blind) for settle in SETTLES[:2]
        )

    def sweep(self, points: Sequence[Pixel]) -> None:
        """Try many points, few of which will answer."""
        for start in range(0, len(points), _BATCH):
            batch = list(filter(self._is_open, points[start : start + _BATCH]))
            with suppress(Stopped):
                if not batch or (not self.background and self._patient.quiet(batch)):
                    continue
            for at in batch:
                self.try_at(at)

    def try_at(self, at: Pixel) -> None:
        if not self._is_open(at):
            return
        self._tried.add(at)
        effect = self._effect(self._patient, at)
        if not effect or any(effect.sketch.resembles(e.sketch, False) for e in self.background):
            return
        alike = self._like(at)
        box = hit_box(alike, at, self._hints.around(at), self._size)
        if area(box) > LARGEST_SHARE * self._size[0] * self._size[1]:
            self.background.append(effect)
            return
        self._covered.append(box)
        if min(box.size) >= LEAST_SIDE and not any(map(box.overlaps, self.found)):
            self.found[box] = is_round(alike, box)

    def moved(self) -> list[Rect]:
        """Let a frame pass, after which nothing more can be found."""
        before = self._game.view.digest
        self._game.do(wait(1))
        if not self.found or self._game.view.digest == before:
            return []
        self._watch()
        return [box for box in self.found if not fills(self._like(pixel(box.center)), box)]

    def _like(self, at: Pixel) -> Answers:
        """Whether a tap does what one at `at` does, judged as soon as that shows."""
        quick = not self.background and self._effect(self._quick, at)
        watcher = self._quick if quick else self._patient
        model, screen = quick or self._effect(watcher, at), Rect(0, 0, *self._size)

        def alike(point: Pixel) -> bool:
            effect = screen.contains(point) and self._effect(watcher, point)
            return bool(model and effect and same(effect, model))

        return alike

    def _is_open(self, at: Pixel) -> bool:
        going = len(self.found) < MOST_TARGETS and len(self.failures) < _MOST_FAILURES
        return going and at not in self._tried and not any(b.contains(at) for b in self._covered)

    def _effect(self, watcher: Watcher, at: Pixel) -> Effect | None:
        try:
            return watcher.effect(at)
        except Stopped as stop:
            message = f"on a tap at {at}: {stop.message}"
            self.failures.append(
                Finding(stop.code, "error", message, kind=stop.message, output=stop.output)
            )
            spot = Rect(at[0] - LEAST_SIDE // 2, at[1] - LEAST_SIDE // 2, LEAST_SIDE, LEAST_SIDE)
            box = next(iter(self._hints.around(at)), spot)
            self._covered.append(box)
            if not any(map(box.overlaps, self.broken)):
                self.broken.append(box)
            return None
