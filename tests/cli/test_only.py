"""`--only` makes some of the checks, and neither drops nor vouches for the rest."""

import json

import pytest

from harness.baselines.manifest import read_entries

CELL = ("--scene", "menu", "--device", "tall")
ASTRAY = "return self.screen.viewport.to_design(pos)", "return pos"
RECOLOURED = '"tomato"', '"cyan"'
UNHANDLED = "def handle(", "def on_input("
OFF_SCREEN = (
    'Target("go", self.button)',
    'Target("go", self.button), Target("far", (900, 0, 50, 50))',
)


def entry(project):
    return read_entries(project.root / "baselines/menu")["tall/portrait"]


@pytest.mark.parametrize(
    ("part", "code", "left_out"),
    [
        ("pictures", "picture-changed", {"probes", "layout", "text"}),
        ("taps", "tap-missed", {"picture", "misplaced", "layout", "text"}),
        ("layout", "target-offscreen", {"picture", "misplaced", "probes"}),
    ],
)
def test_each_part_finds_its_own_faults_and_lists_the_rest(recorded, part, code, left_out):
    said = recorded.harness("check", *CELL, "--only", part, status=0).stdout
    assert "left out by --only" in said
    (cell,) = recorded.results()["cells"]
    assert {name for name, why in cell["why_not"].items() if "--only" in why} == left_out

    for fault in (ASTRAY, RECOLOURED, OFF_SCREEN):
        recorded.edit("scenes/_tile.py", *fault)
    recorded.harness("check", *CELL, "--only", part, status=1)
    (codes,) = recorded.codes().values()
    assert {"picture-changed", "tap-missed", "target-offscreen"}.intersection(codes) == {code}


def test_parts_add_up_under_pytest_and_the_run_is_not_whole(recorded):
    recorded.pytest("scenes", "--harness-only=taps", "--harness-only=pictures", status=0)
    results = recorded.results()
    assert not results["whole"]
    assert "picture" not in results["cells"][0]["not_checked"]
    assert "layout" in results["cells"][0]["not_checked"]


@pytest.mark.parametrize("part", ["pictures", "taps", "layout"])
def test_updating_a_part_of_a_green_cell_writes_nothing(recorded, part):
    before = recorded.files()
    recorded.harness("update", *CELL, "--only", part, status=0)
    assert recorded.files() == before


def test_a_new_picture_keeps_the_taps_that_it_was_held_to(recorded):
    before = entry(recorded)
    recorded.edit("scenes/_tile.py", *RECOLOURED)
    recorded.edit("scenes/_tile.py", *UNHANDLED)
    recorded.harness("update", *CELL, "--only", "pictures", status=0)
    after = entry(recorded)
    assert after.digest != before.digest
    assert (after.coverage, after.legible) == (before.coverage, "")
    recorded.harness("check", *CELL, "--only", "taps", status=1)
    assert recorded.codes() == {"menu/tall": ["coverage-lost"]}


def test_updating_taps_records_no_picture(recorded):
    recorded.edit("scenes/_tile.py", *RECOLOURED)
    recorded.edit("scenes/_tile.py", *UNHANDLED)
    recorded.scenes("new", "class New(Button):\n    pass\n")
    recorded.harness("update", "--device", "tall", "--only", "taps", status=0)
    recorded.harness("check", "--device", "tall", status=1)
    codes = recorded.codes()
    assert (codes["menu/tall"], codes["new/tall"]) == (["picture-changed"], ["baseline-missing"])


def test_a_first_picture_vouches_for_no_taps(recorded):
    recorded.scenes("new", "class New(Button):\n    pass\n")
    recorded.harness("update", "--scene", "new", "--only", "pictures", status=0)
    for cell in read_entries(recorded.root / "baselines/new").values():
        assert (cell.coverage.checks, cell.coverage.probed) == (("misplaced",), ())


def test_an_unreadable_baseline_fails_the_other_parts_too(recorded):
    (recorded.root / "baselines/menu/manifest.json").write_text(json.dumps([]))
    recorded.harness("check", *CELL, "--only", "taps", status=1)
    assert recorded.codes() == {"menu/tall": ["baseline-unreadable"]}
