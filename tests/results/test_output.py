import pytest

from harness.results.output import claim
from harness.results.run import Results
from harness.support.errors import UsageError
from tests.baselines.candidates import snapshot


def run(folder):
    with claim(folder):
        (folder / "pictures").mkdir()
        (folder / "pictures/one.png").write_text("picture")
        (folder / "report.html").write_text("report")
        Results(version=1, cells=[]).write(folder)


def left_by_claiming(folder):
    with claim(folder):
        return sorted(snapshot(folder))


def refused(folder):
    before = snapshot(folder)
    with pytest.raises(UsageError, match="did not write"):
        left_by_claiming(folder)
    return snapshot(folder) == before


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "my gäme" / "results"
    run(folder)
    return folder


def test_the_last_run_is_cleared_and_files_put_beside_it_are_kept(folder):
    (folder / "notes.txt").write_text("mine")
    assert left_by_claiming(folder) == [".gitignore", "notes.txt"]


@pytest.mark.parametrize("lost", [".gitignore", "results.json"])
def test_a_ci_download_or_a_killed_run_is_still_ours(folder, lost):
    (folder / lost).unlink()
    assert left_by_claiming(folder) == [".gitignore"]


def test_a_first_run_killed_as_it_marked_the_folder_does_not_lock_it(tmp_path):
    (tmp_path / ".gitignore").touch()
    assert left_by_claiming(tmp_path) == [".gitignore"]


@pytest.mark.parametrize("name", ["pictures/cat.png", "results.json", ".gitignore", "main.py"])
def test_someone_elses_folder_is_left_alone(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    assert refused(tmp_path)


@pytest.mark.parametrize("name", [".gitignore", "main.py"])
def test_a_copy_of_the_results_does_not_make_a_folder_ours(folder, name):
    (folder / ".gitignore").unlink()
    (folder / name).write_text("mine")
    assert refused(folder)


def test_a_link_in_place_of_the_pictures_is_not_followed(folder, tmp_path):
    (folder / "pictures").rename(tmp_path / "album")
    (folder / "pictures").symlink_to(tmp_path / "album", target_is_directory=True)
    with pytest.raises(UsageError, match="cannot write results"):
        left_by_claiming(folder)
    assert snapshot(tmp_path / "album") == {"one.png": b"picture"}


def test_a_file_in_place_of_the_folder_is_named(folder):
    with pytest.raises(UsageError, match=r"cannot write results to .*report\.html"):
        left_by_claiming(folder / "report.html")
