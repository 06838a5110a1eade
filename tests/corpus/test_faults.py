"""Each kind of fault is caught, and the game that it was made from passes."""

from typing import NamedTuple

import pytest

from harness.declare.steps import resize, rotate
from tests.corpus.bench import DESKTOP, NOTCHED, PHONE, SQUAT, TALL, WIDE, codes, said
from tests.corpus.games import faults, lively, twins
from tests.corpus.games.menu import Menu


class Fault(NamedTuple):
    game: type
    code: str
    says: str
    twin: type = Menu
    device: object = PHONE
    design: tuple = TALL
    settings: dict = {}  # noqa: RUF012
    kinds: tuple = ("scene", "program")


TURNED = {"steps": [rotate()]}
SHRUNK = {"steps": [resize(300, 500)]}
SMALL_DESKTOP = {"device": DESKTOP, "design": WIDE}
HUD = {"twin": twins.AnchoredHud, "device": NOTCHED}
UNTAPPED = {"settings": {"targets": ()}}
LOOP = {"kinds": ("program",)}

FAULTS = [
    Fault(faults.RawPositions, "tap-missed", "as if pixels were design units"),
    Fault(faults.BarNotSubtracted, "tap-missed", "100 units too high: the height of the top bar"),
    Fault(faults.InputAssumesStretch, "tap-missed", "as if the picture were stretched"),
    Fault(faults.OneAxisUnscaled, "tap-missed", "as if x were not scaled", **SMALL_DESKTOP),
    Fault(faults.AxesSwapped, "tap-missed", "with x and y swapped"),
    Fault(faults.PositionsDoubled, "tap-missed", "multiplied by the pixel density"),
    Fault(faults.InputNudged, "tap-missed", "6 units too far left", **SMALL_DESKTOP),
    Fault(faults.OldHitArea, "tap-missed", "in a smaller box", **SMALL_DESKTOP),
    Fault(faults.WideHitArea, "tap-stray", "in a larger box", **SMALL_DESKTOP),
    Fault(faults.ClampsTheBars, "tap-stray", "instead of clamping", faults.EdgeButton),
    Fault(faults.PollsUnderScaled, "tap-stray", "in the top bar", faults.EventsUnderScaled,
          **LOOP),
    Fault(faults.FingerAndMouse, "tap-doubled", "fire twice", twins.FingerOrMouse),
    Fault(faults.PositionFromLastFrame, "tap-missed", "a touch has no hover before it"),
    Fault(faults.PositionBeforePump, "tap-missed", "a touch has no hover before it", **LOOP),
    Fault(faults.OnlyLastEvent, "tap-missed", "keep only the last event", **LOOP),
    Fault(faults.LosesLastColumn, "tap-missed", "at the last column", faults.HasLastColumn),
    Fault(faults.LooksRightActsWrong, "tap-missed", "too high", lively.SinksWhenPressed, **LOOP),
    Fault(faults.InputKeepsOldSize, "tap-missed", "before the resize", settings=SHRUNK),
    Fault(faults.Stretched, "misplaced", "stretched over the whole screen", **UNTAPPED),
    Fault(faults.CentredWithoutScale, "misplaced", "centred without the scale", **SMALL_DESKTOP),
    Fault(faults.ScaleNotFloored, "misplaced", "Floor the scale", twins.WholeScale),
    Fault(faults.BarsNeverCleared, "bars-dirty", "both bars are never painted", **UNTAPPED),
    Fault(faults.BarsClearedOnce, "bars-dirty", "earlier frames", faults.SparkInCleanBars, **LOOP),
    Fault(faults.InsetsOnOldSize, "resize-stale", "a fresh start", settings=TURNED, **HUD),
    Fault(faults.SafeAreaInPixels, "target-unsafe", "top inset", design=(510, 680), **HUD),
    Fault(faults.InTheCorner, "target-unsafe", "rounded top right corner", settings=TURNED, **HUD),
    Fault(faults.HudKeepsWidePlace, "target-offscreen", "past the right edge", twins.AnchoredHud,
          DESKTOP, SQUAT),
    Fault(faults.TinyItems, "target-small", "10.5 pt, under the minimum 24 pt"),
    Fault(faults.Overlapping, "target-overlap", '"options" and "play" overlap'),
    Fault(faults.FixedWindow, "ignores-screen", "240x320 whatever", twins.Scaled, **LOOP),
]  # fmt: skip


@pytest.mark.parametrize(
    ("fault", "kind"),
    [
        pytest.param(fault, kind, id=f"{fault.game.__name__}-{kind}")
        for fault in FAULTS
        for kind in fault.kinds
    ],
)
def test_a_fault_is_caught_and_its_twin_passes(check, fault, kind):
    where = fault.device, fault.design

    assert fault.says in said(check(kind, fault.game, *where, **fault.settings), fault.code)
    assert codes(check(kind, fault.twin, *where, **fault.settings)) == ""


@pytest.mark.parametrize(
    ("game", "code", "found", "cure"),
    [
        (
            faults.BarNotSubtracted,
            "tap-missed",
            (60, 50, 120, 36),
            "Subtract the viewport's offset",
        ),
        (faults.PositionsDoubled, "tap-missed", (30, 25, 60, 18), "do not scale them"),
        (faults.RawPositions, "tap-missed", (40, 0, 80, 24), "the same scale and offset"),
    ],
)
def test_a_miss_gives_the_measured_hit_box_and_the_fix(check, kind, game, code, found, cure):
    [finding] = check(kind, game).findings

    assert finding.code == code
    assert finding.targets == ("play", "options")
    assert (finding.required, finding.found) == ("(60, 150, 120, 36)", str(found))
    assert f"is at {finding.required}, and answers at {finding.found}" in finding.message
    assert cure in finding.message.splitlines()[-1]


@pytest.mark.parametrize(("device", "design"), [(PHONE, WIDE), (DESKTOP, (900, 500))], ids=str)
@pytest.mark.parametrize(
    "game", [Menu, faults.RawPositions, faults.BarNotSubtracted, faults.InputAssumesStretch]
)
def test_a_wrong_mapping_is_caught_on_any_design(check, game, device, design):
    found = codes(check("scene", game, device, design))

    assert ("tap-" in found) == (game is not Menu)


@pytest.mark.parametrize(
    "game",
    [
        twins.RoundsDown,
        twins.Redrawn,
        twins.Smooth,
        twins.Animated,
        twins.OwnCursor,
        twins.OnlyPrints,
        twins.OnlyQuits,
        twins.LitWhileHeld,
        twins.FingersOnly,
    ],
)
def test_a_correct_game_passes_with_every_check_made(check, kind, game):
    result = check(kind, game)

    assert result.findings == []
    assert result.not_checked == []
    assert {probe.expected for probe in result.probes} == {"play", "options", None}
