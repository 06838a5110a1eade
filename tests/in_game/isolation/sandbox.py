"""A user's machine in miniature, and a way to run a game on it with and without isolation."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from harness.in_game.isolation import ProjectCopy, landlock

needs_landlock = pytest.mark.skipif(
    not landlock.guards_network(), reason="without Landlock, only Python runs and nothing is linked"
)

LARGE = bytes(300 * 1024)

PRELUDE = """
import os, shutil, subprocess, sys
from pathlib import Path
from harness.in_game.isolation import ProjectCopy
from harness.in_game.isolation import other_programs
user = Path(sys.argv[1])
real, real_home = user / "work" / "game", user / "home"
scratch = ProjectCopy(real, user.parent / "scratch")

def probe(action):
    if not (child := os.fork()):
        action()
        os._exit(0)
    assert os.waitpid(child, 0)[1] == 0
"""
ISOLATED = "scratch.reset(); other_programs.install(); scratch.enter(); os.chdir(scratch.project)\n"
NO_LANDLOCK = "from harness.in_game.isolation import landlock; landlock.version = lambda: 0"
BARE = "os.chdir(real)\n"


def contents(folder):
    """Everything under `folder` that a game could notice or damage."""
    found = {}
    for at, folders, files in os.walk(folder):
        for path in (Path(at, name) for name in folders + files):
            if path.is_symlink():
                found[path] = path.readlink()
            else:
                found[path] = path.stat().st_mode, path.is_file() and path.read_bytes()
    return found


class Sandbox:
    def __init__(self, folder):
        self.user = folder / "usér files"
        self.root = self.user / "work" / "game"
        self.scratch = ProjectCopy(self.root, folder / "scratch")
        self.write(
            {
                "work/game/save.txt": b"old",
                "work/game/levels/one.txt": b"one",
                "work/game/title.png": LARGE,
                "work/saves/slot.txt": b"old",
                "home/notes.txt": b"old",
                "installed/data/scores.txt": b"old",
            }
        )

    def write(self, files):
        for name, content in files.items():
            (self.user / name).parent.mkdir(parents=True, exist_ok=True)
            (self.user / name).write_bytes(content)

    def run(self, code, *, isolated=True, before="", status=0):
        """Run `code` as the game, in a process of its own, and return what it printed."""
        home = self.user / "home"
        parts = PRELUDE, before, "\n", ISOLATED if isolated else BARE, code
        done = subprocess.run(
            [sys.executable, "-c", "".join(map(textwrap.dedent, parts)), self.user],
            env={
                "PATH": f"{self.user / 'bin'}{os.pathsep}{os.defpath}",
                "HOME": str(home),
                "TMPDIR": str(home),
                "PYTHONUTF8": "1",
                "PYGAME_HIDE_SUPPORT_PROMPT": "1",
                "SDL_VIDEODRIVER": "dummy",
            },
            cwd=self.user,
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )
        assert done.returncode == status, done.stderr
        return done.stdout
