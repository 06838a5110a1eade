"""A game's wheel holds the same files once it has a harness project."""

import shutil
import zipfile

import pytest

from harness.project.wheels import keep_out_of_wheel

PROJECT = '# Ours.\n[project]\nname = "orchard"\nversion = "1"\n'
SETUP = 'from setuptools import *\nsetup(name="orchard", version="1"{})\n'
CFG = "[metadata]\nname = orchard\n[options]\npackages = find_namespace:\n"
PACKAGE = {"orchard/__init__.py": "", "orchard/art/trees.py": "", "docs/conf.py": ""}
MODULE = {"orchard.py": "", "noxfile.py": ""}
BUILD = "from setuptools import build_meta; build_meta.build_wheel('dist')"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize(
    ("game", "build", "folder"),
    [
        (PACKAGE, {"pyproject.toml": PROJECT}, "."),
        (PACKAGE, {"pyproject.toml": PROJECT + "[tool.setuptools]\nzip-safe = false\n"}, "visual"),
        (MODULE, {"pyproject.toml": PROJECT + "[tool.setuptools.package-data]\n"}, "."),
        (PACKAGE, {"setup.py": SETUP.format("")}, "."),
        (MODULE, {"setup.py": SETUP.format("")}, "."),
        (
            PACKAGE,
            {
                "pyproject.toml": PROJECT
                + '[tool.setuptools]\npackages = {find = {exclude = ["docs"]}}'
            },
            ".",
        ),
        (
            PACKAGE,
            {"setup.py": SETUP.format(", packages=find_namespace_packages(exclude=['docs'])")},
            ".",
        ),
        (
            PACKAGE,
            {
                "setup.py": SETUP.format(""),
                "setup.cfg": CFG + "[options.packages.find]\nexclude =\n  docs\n",
            },
            ".",
        ),
    ],
)
def test_the_wheel_holds_the_game_and_nothing_of_ours(project, game, build, folder):
    shutil.rmtree(project.root)
    write(project.root, game | build)
    project.harness("init", folder, status=0)
    write(project.root / folder, {"baselines/menu/a.py": "", "harness-results/a.py": ""})
    assert keep_out_of_wheel(project.root / folder) == []
    project.python("-c", BUILD, status=0)
    with zipfile.ZipFile(next(project.root.glob("dist/*.whl"))) as wheel:
        shipped = {name for name in wheel.namelist() if ".dist-info" not in name}
    assert shipped == {name for name in game if name.startswith("orchard")}


@pytest.mark.parametrize(
    "files",
    [
        {"pyproject.toml": "[tool.harness]\n"},
        {"pyproject.toml": PROJECT + '[build-system]\nbuild-backend = "hatchling.build"'},
        {"pyproject.toml": PROJECT + '[tool.setuptools]\npackages = ["orchard"]'},
        {"pyproject.toml": PROJECT, "src/game.py": ""},
        {"setup.py": SETUP.format(", packages=find_packages()")},
    ],
)
def test_a_build_that_is_safe_is_not_touched(tmp_path, files):
    write(tmp_path, PACKAGE | files | {"scenes/menu.py": "import harness"})
    assert keep_out_of_wheel(tmp_path) == []
    assert {name: (tmp_path / name).read_text() for name in files} == files
    assert not (tmp_path / "setup.cfg").exists()


def test_a_games_own_scenes_stay_in_its_wheel_and_comments_stay_in_the_file(tmp_path):
    write(tmp_path, {"pyproject.toml": PROJECT, "scenes/title.py": "import pygame"})
    keep_out_of_wheel(tmp_path)
    added = '\n[tool.setuptools.packages.find]\ninclude = ["scenes", "scenes.*"]\n'
    assert (tmp_path / "pyproject.toml").read_text() == PROJECT + added
