import errno
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace
from xxhash import xxh3_64_hexdigest

from harness.baselines.accept import accept
from harness.baselines.prune import prune
from harness.support.errors import UsageError
from tests.baselines.candidates import PHONE, TABLET, TINY, Project, key, picture, snapshot

OLD = {"phone": picture(PHONE), "tablet": picture(TABLET), "tiny": picture(TINY)}
NEW = {
    "phone": picture(PHONE, art=1),
    "tablet": picture(TABLET, art=1, dot=(4, 4)),
    "tiny": picture(TINY, art=1),
}
ALL = {key(device) for device in OLD}


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "my gäme")
    project.record(**OLD)
    project.record("shop", **OLD)
    return project


def refused(project, cells, message):
    before = snapshot(project.baselines.parent.parent)
    with pytest.raises(UsageError, match=message) as error:
        project.accept(cells)
    assert snapshot(project.baselines.parent.parent) == before
    return str(error.value)


def test_only_the_given_cells_are_written(project):
    shop = snapshot(project.baselines / "shop")
    phone, *_ = project.check(**NEW)
    assert project.accept([phone]) == [phone]
    assert project.expects(**OLD | {"phone": NEW["phone"]})
    assert snapshot(project.baselines / "shop") == shop


def test_cells_without_a_candidate_are_passed_over(tmp_path):
    project = Project(tmp_path)
    assert project.accept(replace(cell, candidate=None) for cell in project.check(**OLD)) == []
    assert not project.baselines.exists()


def test_accepting_twice_writes_nothing_more(project):
    cells = project.check(**NEW)
    assert project.accept(cells) == cells
    manifest = project.manifest.stat()
    assert project.accept(cells) == []
    assert project.manifest.stat().st_ino == manifest.st_ino


def test_accepting_one_group_leaves_the_next_acceptable(project):
    for cell in project.check(**NEW):
        assert project.accept([cell]) == [cell]
    assert project.expects(**NEW)


def test_a_new_recording_of_the_same_picture_keeps_its_png(project):
    [cell], pngs = project.check(phone=OLD["phone"]), project.pngs()
    recording = replace(cell.candidate.recording, placed="passed")
    assert project.accept([replace(cell, candidate=replace(cell.candidate, recording=recording))])
    assert project.store().recording(key("phone")) == recording
    assert project.pngs() == pngs


def test_a_stale_candidate_is_named_and_stops_them_all(project):
    cells = project.check("shop", **NEW) + project.check(**NEW)
    project.record(tablet=picture(TABLET, art=2))
    message = refused(project, cells, "changed since")
    assert [cell.id for cell in cells if cell.id in message] == ["menu/tablet/portrait"]


def test_a_first_candidate_is_stale_once_the_cell_has_another_baseline(project):
    cells = project.check("new", **OLD)
    project.record("new", **NEW)
    refused(project, cells, "changed since")


@pytest.mark.parametrize("field", ["scene", "device", "orientation"])
@pytest.mark.parametrize("id", ["../up", "/root", "a\\b", "..", "", "nul"])
def test_an_unsafe_id_is_refused(project, field, id):
    good, bad, _ = project.check("new", **NEW)
    refused(project, [good, replace(bad, **{field: id})], "cannot be an id")


@pytest.mark.parametrize("twin", [{}, {"device": "PHONE"}, {"scene": "NEW", "device": "other"}])
def test_ids_that_collide_are_refused(project, twin):
    cell, *_ = project.check("new", **NEW)
    refused(project, [cell, replace(cell, **twin)], "is taken")


def test_a_candidate_file_that_has_changed_is_refused(project):
    cells = project.check(**NEW)
    project.files[cells[2].pictures.actual] = project.files[cells[0].pictures.actual]
    refused(project, cells, "has changed since the run")


@pytest.mark.parametrize(
    ("part", "change", "message"),
    [
        ("recording", {"screen": (99_999, 99_999)}, "past the limit"),
        ("recording", {"stage": (0, 0, 0, 0)}, "impossible"),
        ("recording", {"design": (47, 80)}, "is 48x80, but was recorded as 47x80"),
        ("candidate", {"at": (0, 0)}, "does not lie"),
        ("pictures", {"bars": "red"}, "not a colour"),
        ("cell", {"pictures": None}, "no picture"),
    ],
)
def test_a_candidate_that_does_not_add_up_is_refused(project, part, change, message):
    [cell] = project.check("shop", phone=NEW["phone"])
    if part == "recording":
        part, change = "candidate", {"recording": replace(cell.candidate.recording, **change)}
    if part != "cell":
        change = {part: replace(getattr(cell, part), **change)}
    refused(project, [*project.check(**NEW), replace(cell, **change)], message)


def test_a_candidate_that_is_no_png_changes_no_scene(project):
    [cell] = project.check("shop", phone=picture(PHONE, art=2))
    project.files[cell.pictures.actual] = b"text"
    cell = replace(cell, candidate=replace(cell.candidate, checksum=xxh3_64_hexdigest(b"text")))
    refused(project, [*project.check("new", **NEW), cell], "not a PNG")
    assert not (project.baselines / "new").exists()


@pytest.mark.parametrize("content", [b'{"version": 2}', b"<<<<<<< HEAD\n"])
def test_an_unreadable_manifest_is_never_overwritten_or_pruned(project, content):
    cells = project.check(**NEW) + project.check("shop", **NEW)
    (project.baselines / "shop/manifest.json").write_bytes(content)
    refused(project, cells, r"manifest\.json")
    before = snapshot(project.baselines)
    with pytest.raises(UsageError, match=r"manifest\.json"):
        prune(project.baselines, {"menu": []})
    assert snapshot(project.baselines) == before


def test_files_that_are_not_ours_are_never_deleted(project):
    theirs = ["README.md", "menu/notes.txt", "menu/golden.png", "shop/0123456789ab.png", "a/b.png"]
    for name in theirs:
        (project.baselines / name).parent.mkdir(exist_ok=True)
        (project.baselines / name).write_text("mine")
    project.record(**NEW)
    prune(project.baselines, {})
    assert snapshot(project.baselines) == dict.fromkeys(theirs, b"mine")


def test_prune_removes_undeclared_cells_and_scenes_and_says_so(project):
    declared = {"menu": {key("phone"), key("tablet"), key("unrecorded")}, "unrecorded": ALL}
    before = snapshot(project.baselines)
    planned = prune(project.baselines, declared, dry_run=True)
    assert snapshot(project.baselines) == before
    assert prune(project.baselines, declared) == planned
    cells = ["menu/tiny/portrait", *(f"shop/{cell}" for cell in ALL)]
    pngs = before.keys() - snapshot(project.baselines).keys() - {"shop/manifest.json"}
    assert sorted(planned) == sorted([*cells, *pngs])
    assert len(pngs) == 3
    assert not (project.baselines / "shop").exists()
    assert project.expects(phone=OLD["phone"], tablet=OLD["tablet"])
    assert prune(project.baselines, declared) == []


def test_prune_removes_an_orphan_png(project):
    (project.folder / "patch-0123456789ab.png").write_bytes(b"")
    assert prune(project.baselines, {"menu": ALL, "shop": ALL}) == ["menu/patch-0123456789ab.png"]
    assert project.expects(**OLD)


def test_prune_of_nothing_is_nothing(tmp_path):
    assert prune(tmp_path / "baselines", {"menu": ALL}) == []


def test_prune_keeps_a_folder_that_a_scene_reads_by_another_name(project):
    (project.baselines / "renamed").symlink_to(project.folder, target_is_directory=True)
    assert prune(project.baselines, {"renamed": ALL, "shop": ALL}) == []
    assert project.expects("renamed", **OLD)


def test_prune_does_not_follow_an_undeclared_link(project, tmp_path):
    other = Project(tmp_path / "other")
    other.record(**OLD)
    (project.baselines / "link").symlink_to(other.folder, target_is_directory=True)
    prune(project.baselines, {})
    assert other.expects(**OLD)


def before_each_change(monkeypatch, action):
    """Call `action` wherever a write could be cut short: with a file half made, or between two."""

    def hook(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, **k: action(name) or real(*a, **k))

    monkeypatch.setattr("harness.baselines.accept._THREADS", 1)  # The folder must hold still.
    hook(os, "fsync")
    for name in ("replace", "unlink", "rmdir"):
        hook(Path, name)


def states_if_killed(project, monkeypatch, tmp_path, command):
    """A killed process cleans nothing up, so each state is a copy of the folder as it stood."""
    states = []

    def keep(_):
        states.append(Project(tmp_path / f"killed {len(states)}"))
        shutil.copytree(project.baselines, states[-1].baselines)
        states[-1].files = project.files

    with monkeypatch.context() as patch:
        before_each_change(patch, keep)
        command()
    return states


def age(project, scene):
    if project.expects(scene, **OLD):
        return "old"
    return "new" if project.expects(scene, **NEW) else "mixed"


def test_accept_killed_at_any_point_leaves_whole_scenes_and_can_be_run_again(
    project, monkeypatch, tmp_path
):
    cells = project.check(**NEW) + project.check("shop", **NEW)
    states = states_if_killed(project, monkeypatch, tmp_path, lambda: project.accept(cells))
    ages = {(age(state, "menu"), age(state, "shop")) for state in states}
    assert ages == {("old", "old"), ("new", "old"), ("new", "new")}
    for state in states:
        state.accept(cells)
        assert snapshot(state.baselines) == snapshot(project.baselines)


def test_prune_killed_at_any_point_leaves_whole_scenes_and_can_be_run_again(
    project, monkeypatch, tmp_path
):
    declared = {"menu": {key("phone")}}
    states = states_if_killed(
        project, monkeypatch, tmp_path, lambda: prune(project.baselines, declared)
    )
    assert len(states) > 5
    for state in states:
        whole = OLD if len(state.store().entries) > 1 else {"phone": OLD["phone"]}
        assert state.expects(**whole)
        assert not state.store("shop").entries or state.expects("shop", **OLD)
        prune(state.baselines, declared)
        assert snapshot(state.baselines) == snapshot(project.baselines)


@pytest.mark.parametrize("room", range(4))
def test_a_full_disk_changes_nothing(project, monkeypatch, room):
    cells, written = project.check(**NEW), count()

    def fill(name):
        if name == "fsync" and next(written) >= room:
            raise OSError(errno.ENOSPC, "No space left on device")

    before_each_change(monkeypatch, fill)
    refused(project, cells, "No space left")


def test_two_accepts_at_once_take_turns(project):
    cells, writing, second_done = project.check(**NEW), threading.Event(), threading.Event()
    reads = count()

    def stalling_read(name):
        if next(reads) == 1:  # The second read is under the lock.
            writing.set()
            second_done.wait(0.3)
        return project.files[name]

    with ThreadPoolExecutor() as pool:
        first = pool.submit(accept, stalling_read, project.baselines, cells[:1])
        writing.wait(10)
        second = project.accept(cells)
        second_done.set()
    assert (first.result(), second) == (cells[:1], cells[1:])
    assert project.expects(**NEW)
