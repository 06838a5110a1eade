"""The scan finds the corpus's faults with no scene file, and passes their twins."""

import os
import shutil
from contextlib import closing
from functools import cache
from pathlib import Path
from unittest.mock import Mock

import pytest

from harness.explore.scan.drafts.bench import Bench
from harness.explore.scan.run import Scan
from harness.explore.scan.survey.devices import ChosenDevices
from harness.explore.scan.survey.run import Request
from tests.corpus.games import faults
from tests.corpus.test_faults import FAULTS

SAMPLE = faults.PositionsDoubled, faults.WideHitArea, faults.FingerAndMouse, faults.SafeAreaInPixels
"""Each scan takes seconds, so only `nox -s shortcuts` runs the rest."""
UNSEEN = (faults.HudKeepsWidePlace,)
"""A button with no label that is wholly off the screen. The cell lists it as not checked."""
OTHER_CODES = {faults.Overlapping: "tap-wrong"}
"""The scan sees only the part of a button that is not covered."""
SCANNED = [
    fault
    for fault in FAULTS
    if "steps" not in fault.settings  # A scan neither resizes nor turns the screen.
    if fault.game in SAMPLE or os.environ.get("WHOLE_CORPUS")
]


@pytest.fixture(scope="module")
def scan(tmp_path_factory):
    """Gives the worst severity of each code in a scan of a first screen, told what was meant."""
    root, results = tmp_path_factory.mktemp("game"), tmp_path_factory.mktemp("results")
    shutil.copytree(Path(__file__).with_name("games"), root / "games")

    @cache
    def scan(game, device, design):
        name = f"{game.__module__.rpartition('.')[2]}.{game.__name__}"
        request = Request("games", True, [*map(str, design), name], 3, design, game.policy)
        found = Scan(bench, request, root, ChosenDevices([device], ""), Mock())
        found.run(1, results)
        findings = (finding for cell in found.cells for finding in cell.findings)
        severities = sorted(findings, key=lambda one: one.severity, reverse=True)
        return {
            one.code: one.severity for one in severities if one.kind != "smaller than recommended"
        }

    with closing(Bench(root, results)) as bench, pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        yield scan


@pytest.mark.parametrize("fault", SCANNED, ids=lambda fault: fault.game.__name__)
def test_a_fault_is_found_and_its_twin_passes(scan, fault):
    if fault.game not in UNSEEN:
        code = OTHER_CODES.get(fault.game, fault.code)
        found = scan(fault.game, fault.device, fault.design)
        assert code in found
        assert found[code] == "error" or not code.startswith("tap-")
    assert scan(fault.twin, fault.device, fault.design).keys() <= {"wheel-clicks"}
