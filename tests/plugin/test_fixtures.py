"""Steps, on a Scene and on a Program: in the gate, and through the fixtures of users' tests."""

import shutil
from pathlib import Path

import pytest

DRIVEN = Path(__file__).with_name("driven")


@pytest.fixture
def pad(project):
    project.with_tiles()
    shutil.copy(DRIVEN / "pad.py", project.root)
    shutil.copy(DRIVEN / "scenes.py", project.root / "scenes/pads.py")
    shutil.copy(DRIVEN / "users_tests.py", project.root / "test_pad.py")
    return project


def test_users_tests_drive_either_kind_of_game_on_every_device(pad):
    said = pad.pytest("test_pad.py", "-q", status=1).stdout
    assert "1 failed, 23 passed" in said, said
    assert "test_that_is_meant_to_fail" in said
    assert 'raise LookupError("no such level")' in said
    assert "host.py" not in said
    assert not (pad.root / "harness-results").exists()


def test_the_same_steps_give_a_scene_and_a_program_the_same_golden(pad):
    pad.harness("update", "--scene", "*_moved", "--device", "tall", status=0)
    scene, program = (
        [path.read_bytes() for path in (pad.root / "baselines" / id).glob("*.png")]
        for id in ("scene_moved", "program_moved")
    )
    assert len(scene) == 1
    assert scene == program


def test_the_device_fixture_needs_no_scenes_and_obeys_the_filter(project):
    (project.root / "scenes").rmdir()
    project.write("test_it.py", "def test_it(harness_device): assert harness_device.scale == 2")
    assert "1 passed" in project.pytest("--harness-device=phone", status=0).stdout
