"""The cells as pytest's own items: collected, chosen, skipped and spread over workers."""

import pytest

CELLS = ["menu/tall", "menu/wide", "shop/tall", "shop/wide"]


def collected(done):
    return [line for line in done.stdout.splitlines() if "::" in line]


def test_each_cell_is_one_item(project):
    project.with_tiles().write("devices.toml", 'use = ["iphone-15", "steam-deck"]')
    project.scenes("menu", "class MainMenu(Tile): pass\nlater = MainMenu.then(wait(2))")
    project.scenes("build/site", "class Site(Tile): orientations = 'both'")
    project.scenes("_draft", "class Draft(Tile): pass")
    assert collected(project.pytest("--collect-only", "-q", status=0)) == [
        "scenes/build/site.py::site[iphone-15-portrait]",
        "scenes/build/site.py::site[iphone-15-landscape]",
        "scenes/build/site.py::site[steam-deck-landscape]",
        "scenes/menu.py::main_menu[iphone-15-portrait]",
        "scenes/menu.py::main_menu[steam-deck-landscape]",
        "scenes/menu.py::later[iphone-15-portrait]",
        "scenes/menu.py::later[steam-deck-landscape]",
    ]


def test_every_way_of_running_gives_the_same_results_and_writes_no_baseline(recorded):
    recorded.edit("scenes/shop.py", "(30, 60", "(31, 60")
    recorded.scenes("new", "class New(Button):\n    def point(self, pos): return pos")
    before, runs = recorded.files(), []
    for way in (
        ("pytest", "scenes", "-p", "no:xdist"),
        ("pytest", "scenes", "-n0"),
        ("pytest", "scenes", "-n2"),
        ("harness", "check"),
        ("harness", "check", "-n2"),
    ):
        assert "Failed: 4 of 6 cells" in recorded.python("-m", *way, status=1).stdout
        results = recorded.results()
        for timed in (results, *results["cells"]):
            del timed["seconds"]
        runs.append((results, recorded.files("harness-results/pictures")))
    assert all(run == runs[0] for run in runs)
    assert recorded.files() == before
    codes = recorded.codes()
    assert (codes["menu/tall"], codes["shop/tall"]) == ([], ["picture-changed"])
    assert {"baseline-missing", "tap-missed"} <= set(codes["new/tall"])


@pytest.mark.parametrize(
    ("arguments", "cells"),
    [
        (["scenes/shop.py"], ["shop/tall", "shop/wide"]),
        (["scenes/menu.py::menu[wide-landscape]"], ["menu/wide"]),
        (["-k", "tall"], ["menu/tall", "shop/tall"]),
        (["--harness-scene=s*", "--harness-device=WIDE"], ["shop/wide"]),
    ],
)
def test_pytests_filters_choose_cells(recorded, arguments, cells):
    recorded.pytest(*arguments, status=0)
    assert list(recorded.codes()) == cells
    assert not recorded.results()["whole"]


def test_a_failure_stops_the_run_and_is_rerun_as_any_test_would_be(recorded):
    recorded.edit("scenes/shop.py", "(30, 60", "(31, 60")
    done = recorded.pytest("-x", status=1)
    assert list(recorded.codes()) == CELLS[:3]
    assert "picture-changed: " in done.stdout
    assert "matrix.py" not in done.stdout
    recorded.pytest("--last-failed", status=1)
    assert list(recorded.codes()) == ["shop/tall"]


@pytest.mark.parametrize("workers", ["-n0", "-n2"])
def test_a_run_that_deselects_every_cell_is_an_error(recorded, workers):
    assert "nothing was checked" in recorded.pytest("-k", "nothing", workers, status=2).stdout


def test_a_skipped_cell_keeps_its_baseline_and_skipping_all_is_an_error(recorded):
    recorded.write(
        "conftest.py",
        """
        import pytest

        def pytest_runtest_setup(item):
            if "tall" in item.name:
                pytest.skip()
        """,
    )
    recorded.edit("scenes/shop.py", "(30, 60", "(31, 60")
    recorded.pytest("--harness-update", status=0)
    assert "nothing was checked" in recorded.pytest("-k", "tall", status=2).stdout
    recorded.harness("check", status=1)
    assert recorded.codes() == {id: [] for id in CELLS} | {"shop/tall": ["picture-changed"]}


@pytest.mark.parametrize("option", ["--collect-only", "--fixtures", "--setup-plan"])
def test_a_listing_leaves_the_results_alone(recorded, option):
    recorded.pytest(option, status=0)
    assert not (recorded.root / "harness-results").exists()


def test_a_worker_that_dies_is_no_pass(recorded):
    recorded.write(
        "conftest.py",
        """
        import os

        def pytest_runtest_call(item):
            if item.name == "shop[tall-portrait]":
                os._exit(0)
        """,
    )
    assert "stopped before" in recorded.pytest("-n1", status=2).stdout
    assert "shop/tall" not in recorded.codes()


def test_a_fault_of_the_harness_is_told_once_and_is_no_pass(recorded):
    recorded.write("conftest.py", "from harness.checks import cell\ncell.CellChecker.check = None")
    recorded.pytest(status=2)
    [problem] = recorded.results()["problems"]
    assert problem.startswith("the harness failed on scenes/menu.py::menu[tall-portrait]")
    assert "TypeError" in problem
