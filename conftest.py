"""Fixtures that the repository's tests share. A project of your own needs no such file."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

TWO_DEVICES = """
[devices.phone]
size = [720, 1560]
scale = 2

[devices.desktop]
size = [1280, 1024]
scale = 1
pointer = "mouse"
"""

TINY_DEVICES = """
[devices.tall]
size = [240, 520]

[devices.wide]
size = [500, 400]
pointer = "mouse"
"""

TILE = """
import pygame
from harness import Scene, Target

class Tile(Scene):
    design = (120, 200)
    button = (20, 70, 80, 50)

    def paint(self, page):
        pygame.draw.circle(page, "tomato", (40, 30), 18)
        pygame.draw.polygon(page, "white", [(10, 190), (70, 140), (110, 180)])
        pygame.draw.rect(page, "gold", self.button)

    def draw(self, surface):
        page = pygame.Surface(self.design)
        page.fill("navy")
        self.paint(page)
        stage = pygame.Rect(self.screen.viewport.stage)
        surface.fill("black")
        surface.blit(pygame.transform.scale(page, stage.size), stage)

class Button(Tile):
    def targets(self):
        return [Target("go", self.button)]

    def handle(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN:
            return "go" if pygame.Rect(self.button).collidepoint(self.point(event.pos)) else None

    def point(self, pos):
        return self.screen.viewport.to_design(pos)
"""


class Project:
    """A project in a temporary folder, used as people use one: through its commands."""

    def __init__(self, root: Path):
        self.root = root
        (root / "scenes").mkdir(parents=True)
        self.write("devices.toml", TWO_DEVICES)

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text), encoding="utf-8")
        return path

    def edit(self, name, old, new):
        text = (self.root / name).read_text(encoding="utf-8")
        assert old in text
        (self.root / name).write_text(text.replace(old, new), encoding="utf-8")

    def with_menu(self):
        """Add the scene that `harness init` writes: main_menu, with two targets."""
        template = Path(__file__).parent / "harness/project/templates/main_menu.py.txt"
        self.write("scenes/main_menu.py", template.read_text(encoding="utf-8"))
        return self

    def with_tiles(self):
        """Use two tiny devices, and add bases for scenes that cost next to nothing."""
        self.write("devices.toml", TINY_DEVICES)
        self.write("scenes/_tile.py", TILE)
        return self

    def scenes(self, name, text):
        """Write scenes/NAME.py, in which the bases Tile and Button and all of harness are known."""
        imports = "import pygame\nfrom harness import *\nfrom scenes import _tile\n"
        bases = re.sub(r"\((Tile|Button)\):", r"(_tile.\1):", dedent(text))
        return self.write(f"scenes/{name}.py", imports + bases)

    def harness(self, *arguments, status=None, **options):
        return self.python("-m", "harness", *arguments, status=status, **options)

    def pytest(self, *arguments, status=None, **options):
        return self.python("-m", "pytest", *arguments, status=status, **options)

    def python(self, *arguments, status=None, cwd=None, env=None):
        """Run to the end, with both streams in `stdout`. Asserts the exit `status`, if given."""
        done = subprocess.run(**self._process(arguments, cwd, env), timeout=300)
        assert status is None or done.returncode == status, done.stdout
        return done

    def start(self, *arguments):
        """Start `harness` and leave it running."""
        return subprocess.Popen(**self._process(["-m", "harness", *arguments]))

    def _process(self, arguments, cwd=None, env=None):
        ours = ("PYTEST_", "GITHUB_", "SDL_")
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        return {
            "args": [sys.executable, *map(str, arguments)],
            "cwd": cwd or self.root,
            "env": inherited | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
            "stdout": subprocess.PIPE,
            "stderr": subprocess.STDOUT,
            "encoding": "utf-8",
        }

    def results(self, folder="harness-results"):
        return json.loads((self.root / folder / "results.json").read_bytes())

    def codes(self, folder="harness-results"):
        """The codes found in the last run, by "scene/device"."""
        return {
            f"{cell['scene']}/{cell['device']}": sorted({f["code"] for f in cell["findings"]})
            for cell in self.results(folder)["cells"]
        }

    def files(self, folder="baselines"):
        """The content of every file under `folder`."""
        paths = sorted(path for path in (self.root / folder).rglob("*") if path.is_file())
        return {path.relative_to(self.root).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def project(tmp_path):
    """An empty project on a small phone and a desktop."""
    return Project(tmp_path / "a gáme")


@pytest.fixture(scope="session")
def new_project(tmp_path_factory):
    """Makes empty projects, for a run that several tests look at."""
    return lambda: Project(tmp_path_factory.mktemp("project") / "a gáme")


@pytest.fixture(scope="session")
def _recorded(new_project):
    project = new_project().with_tiles()
    project.scenes("menu", "class Menu(Button):\n    button = (20, 70, 80, 50)\n")
    project.scenes("shop", "class Shop(Tile):\n    button = (30, 60, 60, 60)\n")
    project.harness("update", status=0)
    shutil.rmtree(project.root / "harness-results")
    return project.root


@pytest.fixture
def recorded(project, _recorded):
    """A green project: the scenes "menu" and "shop", with goldens, on "tall" and "wide"."""
    shutil.copytree(_recorded, project.root, dirs_exist_ok=True)
    return project
