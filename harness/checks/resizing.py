"""After a resize, picture and taps must equal those of a fresh start at the new size."""

from collections.abc import Callable

from harness.checks.frame import Frame
from harness.checks.picture import Verdict, between
from harness.checks.taps.check import Taps
from harness.results.findings import Finding
from harness.runner import Game, Runner
from harness.targets import Placed

_CURE = "Work out the viewport, insets and layout again from the new size, on the same frame."


def check_resize(
    frame: Frame, taps: Taps, runner: Runner, probe: Callable[[Game], Taps]
) -> Verdict:
    game = frame.game
    twin = Game(runner, game.scene, game.view.device, steady=True)
    says = "the picture differs from a fresh start at this size"
    verdict = between(Frame(twin), frame, "resize-stale", says, _CURE)
    if verdict.finding:
        return verdict
    moved = _places(game.view.targets) ^ _places(twin.view.targets)
    names, says = {name for name, _ in moved}, "lie elsewhere than"
    if not names and taps.findings:
        names, says = _failing(taps) - _failing(probe(twin)), "answer otherwise than"
    if not names:
        return Verdict()
    quoted = ", ".join(f'"{name}"' for name in sorted(names))
    message = f"targets {says} after a fresh start at this size: {quoted}.\n{_CURE}"
    return Verdict(Finding("resize-stale", "error", message, tuple(sorted(names)), "stale targets"))


def _places(targets: list[Placed]) -> set[tuple[str, tuple[int, ...]]]:
    return {(placed.name, tuple(map(round, placed.bounds))) for placed in targets}


def _failing(taps: Taps) -> set[str]:
    return {name for finding in taps.findings for name in finding.targets}
