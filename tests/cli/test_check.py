"""`harness check`: its verdict, its results file, its filters and where it runs."""

import os
import shutil

import pytest

GREEN = {"menu/tall": [], "menu/wide": [], "shop/tall": [], "shop/wide": []}


def test_the_results_file_keeps_to_its_contract(recorded):
    recorded.scenes("new", "class New(Tile): pass")
    before = recorded.files()
    done = recorded.harness("check", "--device", "tall", status=1)
    results = recorded.results()
    menu, new, shop = results["cells"]
    assert results["version"] == 1
    named = ("scene", "device", "orientation", "status")
    assert [menu[key] for key in named] == ["menu", "tall", "portrait", "passed"]
    assert [new[key] for key in named] == ["new", "tall", "portrait", "failed"]
    message = "this cell has no golden yet"
    assert new["findings"] == [
        {"code": "baseline-missing", "severity": "error", "what": message, "message": message}
    ]
    assert menu["findings"] == []
    assert "probes" in shop["not_checked"]
    assert "probes" not in menu["not_checked"]
    assert (recorded.root / "harness-results/report.html").is_file()
    assert "harness accept --scene new --run " in done.stdout.splitlines()[-1]
    assert recorded.files() == before


def test_a_warning_fails_only_under_strict(project):
    project.with_tiles().write("devices.toml", "[devices.small]\nsize = [120, 200]\nscale = 1.5")
    project.scenes("menu", "class Menu(Button): pass")
    project.harness("update", status=0)
    assert project.codes() == {"menu/small": ["target-small"]}
    project.harness("check", "--strict", status=1)


def test_shards_divide_the_matrix_and_an_empty_one_passes(recorded):
    one = ("--scene", "shop", "--device", "tall")
    shares = []
    for index in (1, 2):
        recorded.harness("check", *one, "--shard", f"{index}/2", status=0)
        shares.append(list(recorded.codes()))
    assert sorted(shares) == [[], ["shop/tall"]]
    empty = f"--harness-shard={shares.index([]) + 1}/2"
    recorded.pytest("--harness-scene=shop", "--harness-device=tall", empty, "-n2", status=0)
    assert recorded.codes() == {}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--scene", "shpo"], "unknown scene 'shpo'; did you mean 'shop'?"),
        (["--device", "tal"], "unknown device 'tal'; did you mean 'tall'?"),
        (["--device", "tablets", "--shard", "1/2"], "nothing was checked"),
        (["--shard", "3/2"], "--shard takes I/N"),
        (["--output", "scenes"], "holds files that the harness did not write"),
        (["-n", "many"], "expected auto or a number"),
    ],
)
def test_bad_usage_is_named_and_changes_nothing(recorded, arguments, message):
    before = recorded.files() | recorded.files("scenes")
    said = recorded.harness("check", *arguments, status=2).stdout
    assert said.count(message) == 1
    assert "Traceback" not in said
    assert recorded.files() | recorded.files("scenes") == before


def test_a_project_with_no_scene_is_an_error(project):
    assert "nothing was checked" in project.harness("check", status=2).stdout
    (project.root / "scenes").rmdir()
    assert "`harness init` writes a first scene" in project.harness("check", status=2).stdout
    (project.root / "devices.toml").unlink()
    assert "no devices.toml" in project.harness("check", status=2).stdout


def test_a_run_that_cannot_start_leaves_no_earlier_green_behind(recorded):
    recorded.harness("check", status=0)
    recorded.write("devices.toml", 'use = ["iphone15"]')
    said = recorded.harness("check", status=2).stdout
    assert "devices.toml: use: unknown device 'iphone15'; did you mean 'iphone-15'?" in said
    assert "Traceback" not in said
    assert recorded.codes() == {}


def test_it_runs_from_a_subfolder_of_an_oddly_named_project(recorded):
    recorded.root = recorded.root.rename(recorded.root.with_name("jeu d'été [v2] $HOME 100%"))
    (below := recorded.root / "art/tiles").mkdir(parents=True)
    recorded.harness("check", cwd=below, status=0)
    assert recorded.codes() == GREEN
    recorded.harness("check", "-n2", "--output", "mes résultats", cwd=below, status=0)
    assert recorded.codes("art/tiles/mes résultats") == GREEN


@pytest.mark.skipif(os.name == "nt", reason="a link needs a privilege")
def test_scenes_behind_links_are_checked(recorded, tmp_path):
    scenes = recorded.root / "scenes"
    scenes.symlink_to(scenes.rename(tmp_path / "kept elsewhere"))
    (tmp_path / "more").mkdir()
    shutil.move(scenes / "shop.py", tmp_path / "more")
    (scenes / "more").symlink_to(tmp_path / "more")
    recorded.harness("check", status=0)
    assert recorded.codes() == GREEN


def test_a_windows_checkout_gives_the_same_verdict(recorded):
    recorded.write("pyproject.toml", "[tool.harness]\nseed = 0\n")
    recorded.edit("devices.toml", "devices.tall", "devices.TALL")
    for path in recorded.root.rglob("*"):
        if path.suffix in (".py", ".toml", ".json"):
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    recorded.harness("check", status=0)
    assert recorded.codes() == GREEN


def test_a_scene_overrides_the_projects_settings(recorded):
    recorded.edit("scenes/_tile.py", '"navy"', "(0, 0, 138)")
    recorded.write("pyproject.toml", "[tool.harness]\ntolerance = 10\n")
    recorded.edit("scenes/shop.py", "    button", "    tolerance = 9\n    button")
    recorded.harness("check", "--device", "tall", status=1)
    assert recorded.codes() == {"menu/tall": [], "shop/tall": ["picture-changed"]}


def test_upstream_pygame_gets_its_cure(recorded, tmp_path):
    (tmp_path / "pygame.py").write_text('__version__ = "2.6.1"')
    said = recorded.harness("check", status=2, env={"PYTHONPATH": str(tmp_path)}).stdout
    assert said.count("is installed in place of pygame-ce") == 1
    assert "pip install --force-reinstall pygame-ce" in said
    assert "Traceback" not in said
