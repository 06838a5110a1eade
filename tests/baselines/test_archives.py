import stat
import zipfile

import msgspec
import pytest
from msgspec.structs import replace

from harness.baselines.accept import accept
from harness.results import archive
from harness.results.archive import open_results
from harness.results.run import Results
from harness.support import limits
from harness.support.errors import UsageError
from tests.baselines.candidates import PHONE, picture

ESCAPES = ["../x.png", "a/../../x.png", "/x.png", "C:/x.png", "C:x.png", "..\\x.png", "//a/b/x.png"]


@pytest.fixture
def cell(project):
    return project.check(phone=picture(PHONE))[0]


@pytest.fixture
def files(project, cell):
    return {**project.files, "results.json": results_of(cell)}


def results_of(cell, version=1):
    return msgspec.json.encode(Results(version=version, cells=[cell]))


def as_folder(path, files):
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data)
    return path


def as_zip(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as zip:
        for name, data in files.items():
            zip.writestr(name, data)
    return path


def inside(folder, files):
    return {folder + name: data for name, data in files.items()}


def refused(path, message):
    with pytest.raises(UsageError, match=message), open_results(path) as (results, read):
        read(results.cells[0].pictures.actual)


either = pytest.mark.parametrize("pack", [as_folder, as_zip])


@either
@pytest.mark.parametrize("folder", ["", "résultats [1]/"])
def test_results_are_accepted_from_the_top_or_one_sub_folder(
    project, files, tmp_path, pack, folder
):
    with open_results(pack(tmp_path / "download", inside(folder, files))) as (results, read):
        accept(read, project.baselines, results.cells)
    assert project.expects(phone=picture(PHONE))


@either
def test_several_results_must_be_merged_first(files, tmp_path, pack):
    refused(pack(tmp_path / "download", inside("a/", files) | inside("b/", files)), "harness merge")


@either
@pytest.mark.parametrize("name", ["results.json", "actual"])
def test_a_missing_file_is_named(cell, files, tmp_path, pack, name):
    name = cell.pictures.actual if name == "actual" else name
    del files[name]
    refused(pack(tmp_path / "download", files), name.rpartition("/")[2])


@either
def test_results_from_a_newer_version_are_refused(cell, tmp_path, pack):
    refused(pack(tmp_path / "download", {"results.json": results_of(cell, 99)}), "newer")


@either
@pytest.mark.parametrize("name", ESCAPES)
def test_a_picture_path_that_reaches_outside_is_refused(cell, files, tmp_path, pack, name):
    good = pack(tmp_path / "good", files)
    with open_results(good) as (_, read), pytest.raises(UsageError, match="reaches outside"):
        read(name)
    files["results.json"] = results_of(replace(cell, pictures=replace(cell.pictures, diff=name)))
    refused(pack(tmp_path / "bad", files), "reaches outside")


@pytest.mark.parametrize("name", ESCAPES)
def test_a_zip_with_a_member_that_reaches_outside_is_refused(files, tmp_path, name):
    refused(as_zip(tmp_path / "a.zip", {**files, name: b""}), "reaches outside")


def test_a_zip_with_a_symbolic_link_is_refused(files, tmp_path):
    link = zipfile.ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    refused(as_zip(tmp_path / "a.zip", {**files, link: b".."}), "symbolic link")


def test_a_folder_with_a_symbolic_link_is_refused_but_may_be_one(files, tmp_path):
    folder = as_folder(tmp_path / "results", files)
    (tmp_path / "link").symlink_to(folder, target_is_directory=True)
    with open_results(tmp_path / "link") as (results, read):
        assert read(results.cells[0].pictures.actual).startswith(b"\x89PNG")
    (folder / "pictures").symlink_to((folder / "pictures").rename(tmp_path / "elsewhere"))
    refused(folder, "symbolic link")


@pytest.mark.parametrize(
    ("pack", "owner", "limit"),
    [
        (as_zip, limits, "ARCHIVE_FILES"),
        (as_zip, limits, "ARCHIVE_BYTES"),
        (as_zip, archive, "_FILE_BYTES"),
        (as_folder, archive, "_FILE_BYTES"),
    ],
)
def test_sizes_past_a_limit_are_refused(files, tmp_path, monkeypatch, pack, owner, limit):
    monkeypatch.setattr(owner, limit, 1)
    refused(pack(tmp_path / "download", files), "limit of 1 ")


def test_a_zip_that_is_cut_short_or_damaged_is_refused(files, tmp_path):
    path = as_zip(tmp_path / "a.zip", files)
    data = path.read_bytes()
    path.write_bytes(data[: len(data) // 2])
    refused(path, "whole zip")
    path.write_bytes(data[:100] + bytes(20) + data[120:])
    refused(path, "cannot read pictures/")


def test_a_zip_that_cannot_be_unpacked_within_a_limit_is_refused(files, tmp_path):
    refused(as_zip(tmp_path / "a.zip", files, zipfile.ZIP_BZIP2), "unusual compression")


def test_a_path_that_does_not_exist_says_what_to_run(tmp_path):
    refused(tmp_path / "nothing", "harness check")
