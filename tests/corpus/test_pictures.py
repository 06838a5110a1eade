"""The smallest real changes fail against a golden, and another machine's rounding does not."""

import pytest

from tests.corpus.bench import DESKTOP, PHONE, TALL, WIDE, codes, said
from tests.corpus.games import faults, twins
from tests.corpus.games.menu import Menu

PICTURES_ONLY = {"targets": ()}


@pytest.fixture(
    scope="module",
    params=[("scene", PHONE, TALL), ("program", DESKTOP, WIDE)],
    ids=["scene", "program"],
)
def against_menu(request, bench, tmp_path_factory):
    kind, device, design = request.param
    baselines = tmp_path_factory.mktemp("baselines")

    def run(game, record=False):
        scene = bench.declare(kind, game, design, **PICTURES_ONLY)
        return bench.run(scene, device, baselines, record)

    assert codes(run(Menu, record=True)) == "baseline-missing"
    return run


@pytest.mark.parametrize(
    "game",
    [
        faults.OneUnitShift,
        faults.OneGlyph,
        faults.Tint,
        faults.LostHairline,
        faults.Seam,
        faults.Sliver,
        twins.Smooth,
    ],
)
def test_a_small_change_is_caught(against_menu, game):
    assert codes(against_menu(game)) == "picture-changed"


@pytest.mark.parametrize("game", [Menu, faults.Noisy])
def test_the_same_picture_passes(against_menu, game):
    assert codes(against_menu(game)) == ""


def test_a_picture_that_differs_between_runs_is_unstable_and_not_recorded(bench, kind, tmp_path):
    scene = bench.declare(kind, faults.ReadsTheWorld, **PICTURES_ONLY)
    result = bench.run(scene, PHONE, tmp_path, record=True)

    [finding] = result.findings
    assert (finding.code, finding.regions) == ("unstable", ((30, 20, 20, 10),))
    assert "`masks`" in said(result)
    assert not list(tmp_path.rglob("*.png"))


def test_a_mask_over_the_unstable_region_lets_it_be_recorded_and_probed(bench, kind, tmp_path):
    scene = bench.declare(kind, faults.ReadsTheWorld, masks=[(30, 20, 20, 10)])

    assert codes(bench.run(scene, PHONE, tmp_path, record=True)) == "baseline-missing"
    assert list(tmp_path.rglob("*.png"))
