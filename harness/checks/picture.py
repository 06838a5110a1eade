"""Did the picture change? A frame against its golden, or against another frame."""

from __future__ import annotations

import platform
import sys
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from harness.baselines import SceneBaselines, Unreadable
from harness.baselines.manifest import grid_of
from harness.checks.frame import Frame
from harness.imaging.grid import Grid, Picture
from harness.results.findings import Finding
from harness.results.records import Recording

if TYPE_CHECKING:
    from harness.imaging.compare.difference import Difference

_CPU_FAMILIES = {"amd64": "x86_64", "arm64": "aarch64"}


class Change(NamedTuple):
    expected: Picture
    actual: Picture
    difference: Difference


class Verdict(NamedTuple):
    finding: Finding | None = None
    change: Change | None = None
    forgiven: int = 0
    placed: str = ""
    """What the manifest says of this very picture's placement."""
    identical: bool = False


@cache
def this_machine() -> str:
    cpu = platform.machine().lower()
    return f"{sys.platform}-{_CPU_FAMILIES.get(cpu, cpu)}"


def against_golden(frame: Frame, store: SceneBaselines, key: str, strict: bool) -> Verdict:
    recording = store.recording(key)
    if recording is None:
        return Verdict(Finding("baseline-missing", "error", "this cell has no golden yet"))
    if other := _other_space(grid_of(recording), frame.intended):
        return Verdict(Finding("picture-changed", "error", other, kind="another stage"))
    if store.proves(key, frame.digest):
        return Verdict(placed=recording.placed)
    try:
        expected = store.picture(key)
    except Unreadable as error:
        return unreadable(error)
    verdict = against(expected, frame, forgive=recording.machine != this_machine() and not strict)
    if verdict.finding:
        message = "\n".join([verdict.finding.message, *_suspects(recording, frame)])
        return verdict._replace(finding=replace(verdict.finding, what=message))
    # Another CPU may fill the spare byte differently, and still draw the very picture that passed.
    if verdict.identical and frame.painted and store.as_recorded(key):
        return verdict._replace(placed=recording.placed)
    return verdict


def unreadable(error: Unreadable) -> Verdict:
    return Verdict(Finding("baseline-unreadable", "error", str(error)))


def against(expected: Picture, frame: Frame, forgive: bool = False) -> Verdict:
    from harness.imaging.compare.description import describe
    from harness.imaging.compare.difference import compare

    view, settings = frame.game.view, frame.game.scene.settings
    actual = frame.on(expected.grid)
    difference = compare(
        expected,
        actual,
        frame.raw,
        tolerance=settings.tolerance,
        masks=settings.masks,
        forgive=view.cpu_dependent if forgive else (),
    )
    if not difference.count:
        return Verdict(forgiven=difference.forgiven, identical=difference.identical)
    to_design = view.screen.viewport.rect_to_design
    targets = [(placed.name, to_design(placed.bounds)) for placed in view.targets]
    change = Change(expected, actual, difference)
    return Verdict(describe(*change, targets), change, difference.forgiven)


def between(first: Frame, second: Frame, code: str, says: str, cure: str) -> Verdict:
    """Compare two frames that ought to be equal."""
    if first.digest == second.digest:
        return Verdict()
    verdict = against(first.picture, second)
    if verdict.finding is None:
        return verdict
    message = f"{says}: {verdict.finding.message}.\n{cure}"
    return verdict._replace(finding=replace(verdict.finding, code=code, what=message, kind=says))


def _other_space(recorded: Grid, intended: Grid) -> str:
    """Why the golden cannot be compared, if it is of another design, screen or policy."""
    for name, was, now in (
        ("design", recorded.design, intended.design),
        ("screen", recorded.screen, intended.screen),
    ):
        if was != now:
            return f"the {name} was {was[0]}x{was[1]}, and is now {now[0]}x{now[1]}"
    if any(abs(a - b) > 2 for a, b in zip(recorded.stage, intended.stage, strict=True)):
        return f"the stage was at {recorded.stage}, and the policy now puts it at {intended.stage}"
    return ""


def _suspects(recording: Recording, frame: Frame) -> list[str]:
    """Causes of a change that lie outside the game."""
    view, suspects = frame.game.view, []
    if recording.libraries != view.libraries:
        suspects.append(f"It was recorded with {recording.libraries}; this is {view.libraries}.")
    if view.used_sysfont:
        suspects.append(
            "SysFont gives the files in the `fonts` setting, or else pygame's own face, and never "
            "this machine's fonts. If only the lettering changed, check that setting."
        )
    return suspects
