"""Every later version must open `format-1/`. Never record that folder again."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from harness.baselines import SceneBaselines, Unreadable
from harness.baselines.prune import prune
from tests.baselines.candidates import PHONE, key, picture

FOLDER = Path(__file__).with_name("format-1") / "menu"
BARS, WHITE = 0x102030, 0xFFFFFF


def pattern(columns=range(48), rows=range(80), art=0):
    x, y = np.meshgrid(columns, rows)
    return (x // 3 * 0x050301 + y // 2 * 0x010407 + art * 0x313131) & 0x7F7F7F


def in_bars(stage, rows=(0, 0), columns=(0, 0)):
    return np.pad(stage, (rows, columns), constant_values=BARS)


def patched():
    stage = pattern()
    stage[7, 5] = stage[9, 8] = WHITE
    return in_bars(stage, columns=(4, 4))


EXPECTED = {
    "plain": pattern(),
    "bars": in_bars(pattern(), rows=(13, 13)),
    "patch": patched(),
    "cropped": pattern(columns=range(12, 36)),
    "shrunk": in_bars(pattern(range(1, 48, 2), range(1, 80, 2)), rows=(2, 2)),
    "small": in_bars(pattern(range(28), range(48), art=1), columns=(2, 2)),
}


@pytest.mark.parametrize("device", EXPECTED)
def test_each_cell_gives_its_picture_and_proves_its_frame(device):
    store = SceneBaselines(FOLDER)
    assert np.array_equal(store.picture(key(device)).pixels, EXPECTED[device])
    assert store.proves(key(device), f"frame of {device}")


def test_it_can_be_updated_and_pruned_without_changing_the_other_cells(project):
    shutil.copytree(FOLDER, project.folder)
    project.record(bars=picture(PHONE, art=2))
    prune(project.baselines, {"menu": [key(device) for device in EXPECTED if device != "plain"]})
    assert project.expects(bars=picture(PHONE, art=2))
    for device in EXPECTED.keys() - {"bars", "plain"}:
        assert np.array_equal(project.store().picture(key(device)).pixels, EXPECTED[device])


def test_a_cell_that_a_union_merge_has_left_twice_is_unreadable(project):
    shutil.copytree(FOLDER, project.folder)
    project.manifest.write_text(project.manifest.read_text().replace('"cropped/', '"bars/'))
    with pytest.raises(Unreadable, match="twice"):
        project.store()
