"""The plugin beside other people's tests, settings and projects."""

import shutil

PASSES = "def test_it():\n    pass\n"


def test_without_devices_toml_the_plugin_loads_nothing(project):
    (project.root / "devices.toml").unlink()
    project.write("scenes/menu.py", "raise SystemExit")
    project.write(
        "test_mine.py",
        """
        import sys

        def test_it():
            heavy = ("harness", "pygame", "numpy", "msgspec", "xxhash")
            loaded = {name for name in sys.modules if name.partition(".")[0] in heavy}
            light = {"harness", "harness.plugin", "harness.support", "harness.support.folders"}
            assert loaded == light
        """,
    )
    done = project.pytest("-q", status=0)
    assert "1 passed" in done.stdout
    assert "harness" not in done.stdout
    assert not (project.root / "harness-results").exists()


def test_another_tools_devices_toml_is_not_read(project):
    (project.root / "scenes").rmdir()
    project.write("devices.toml", "thermostat = 21")
    project.write("test_mine.py", PASSES)
    assert "harness" not in project.pytest("-q", status=0).stdout


def test_cells_run_beside_the_users_tests_and_either_can_fail_the_run(recorded):
    recorded.write("conftest.py", "import pytest\n@pytest.fixture\ndef lives(): return 3")
    recorded.write("tests/test_rules.py", "def test_lives(lives): assert lives == 3")
    assert "5 passed" in recorded.pytest(status=0).stdout
    recorded.edit("conftest.py", "return 3", "return 30")
    assert "1 failed, 4 passed" in recorded.pytest(status=1).stdout
    assert recorded.results()["whole"]


def test_a_run_of_the_users_tests_alone_needs_no_scene_and_keeps_the_results(recorded):
    recorded.write("harness-results/results.json", "{}")
    recorded.write("scenes/test_rules.py", PASSES)
    recorded.pytest("scenes/test_rules.py", status=0)
    recorded.write("scenes/broken.py", "(")
    recorded.write("tests/test_rules.py", PASSES)
    recorded.pytest("tests", status=0)
    assert recorded.results() == {}


def test_a_scene_file_that_cannot_load_fails_a_run_of_everything(recorded):
    recorded.write("scenes/broken.py", "(")
    recorded.write("tests/test_rules.py", PASSES)
    for workers in ("-n0", "-n2"):
        done = recorded.pytest(workers, status=2)
        assert "broken.py cannot be loaded" in done.stdout
        assert "1 passed" in done.stdout


def test_the_command_is_deaf_to_the_users_pytest_settings(recorded):
    recorded.write("conftest.py", "raise SystemExit")
    recorded.write("scenes/conftest.py", "raise SystemExit")
    recorded.write("scenes/test_rules.py", "def test_it(): assert False")
    recorded.write("pytest.ini", "[pytest]\naddopts = --no-such-option\n")
    recorded.harness("check", status=0, env={"PYTEST_ADDOPTS": "-k nothing"})
    assert len(recorded.codes()) == 4


def test_a_project_is_found_from_below_and_from_above(recorded):
    recorded.pytest(cwd=recorded.root / "scenes", status=0)
    shutil.rmtree(recorded.root / "harness-results")
    recorded.pytest(recorded.root.name, cwd=recorded.root.parent, status=0)
    assert len(recorded.codes()) == 4


def test_two_projects_in_one_run_are_refused_and_not_half_checked(recorded, tmp_path):
    other = shutil.copytree(recorded.root, tmp_path / "other")
    assert "two projects" in recorded.pytest("scenes", other / "scenes", status=2).stdout
