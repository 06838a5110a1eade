"""Fixtures that the repository's tests share. A project of your own needs no such file."""

import json
import os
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
        template = Path(__file__).parent / "harness/templates/main_menu.py.txt"
        self.write("scenes/main_menu.py", template.read_text(encoding="utf-8"))
        return self

    def harness(self, *arguments, status=None, **options):
        return self.python("-m", "harness", *arguments, status=status, **options)

    def pytest(self, *arguments, status=None, **options):
        return self.python("-m", "pytest", *arguments, status=status, **options)

    def python(self, *arguments, status=None, cwd=None, env=None):
        """Run to the end, with both streams in `stdout`. Asserts the exit `status`, if given."""
        ours = ("PYTEST_", "GITHUB_", "SDL_")
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        done = subprocess.run(
            [sys.executable, *map(str, arguments)],
            cwd=cwd or self.root,
            env=inherited | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
        )
        assert status is None or done.returncode == status, done.stdout
        return done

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
