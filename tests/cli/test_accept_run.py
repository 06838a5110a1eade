"""A command that a run offers accepts that run's pictures, or nothing."""

import re
import shlex
import shutil

ONE_CELL = ("--scene", "shop", "--device", "tall")


def offered(project, left):
    """Check with the shop's button at `left`. Gives the arguments of the command that it offers."""
    project.scenes("shop", f"class Shop(Tile):\n    button = ({left}, 60, 60, 60)\n")
    said = project.harness("check", *ONE_CELL, status=1).stdout
    return shlex.split(re.search(r"intended: harness (accept .*)", said)[1])


def test_a_newer_run_is_refused_unless_it_offers_the_same(recorded):
    before, seen = recorded.files(), offered(recorded, 31)
    assert offered(recorded, 32) != seen
    for source in ([], ["--from", "harness-results"]):
        said = recorded.harness(*seen, *source, status=2).stdout
        assert f"this command is for run {seen[-1]}" in said
    assert recorded.files() == before
    assert offered(recorded, 31) == seen
    recorded.harness(*seen, status=0)
    recorded.harness("check", *ONE_CELL, status=0)


def test_a_run_is_found_among_downloads_and_an_old_zip_is_refused(recorded):
    for left, name in ((32, "harness-results"), (31, "harness-results (1)")):
        seen = offered(recorded, left)
        shutil.make_archive(recorded.root / name, "zip", recorded.root / "harness-results")
    shutil.rmtree(recorded.root / "harness-results")
    refusal = recorded.harness(*seen, "--from", "harness-results.zip", status=2).stdout
    assert "download its results" in refusal
    recorded.harness(*seen, status=0)
    recorded.harness("check", *ONE_CELL, status=0)
