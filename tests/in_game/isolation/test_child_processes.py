"""The processes that a game starts, and its C code, change no real file."""

import os
import sys

import pytest

from harness.in_game.isolation import child_processes, landlock
from tests.in_game.isolation.sandbox import NO_LANDLOCK, contents

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses fork and a shell")

WORKER = b"""
import os, sqlite3, sys
from pathlib import Path

def work(user):
    user = Path(user)
    print((user / "home/notes.txt").read_text(), (user / "work/saves/slot.txt").exists())
    sys.stdout.flush()
    (user / "home/notes.txt").write_text("child's")
    (user / "work/game/save.txt").write_text("child's")
    (user / "installed/data/scores.txt").unlink()
    sqlite3.connect(user / "scores.db").execute("create table scores (best)")

if __name__ == "__main__":
    work(sys.argv[1])
"""

STARTS = {
    **{
        how: f"p = get_context('{how}').Process(target=work, args=[user]); p.start(); p.join()"
        for how in ("fork", "spawn", "forkserver")
    },
    "pool": "ProcessPoolExecutor(1, get_context('spawn')).submit(work, user).result()",
    "subprocess": "subprocess.run([sys.executable, 'worker.py', user], env={'PYTHONUTF8': '1'})",
    "shell": "os.system(f'{sys.executable} worker.py \"{user}\"')",
}


@pytest.mark.parametrize("start", STARTS)
def test_a_python_child_shares_the_games_view_of_the_files(sandbox, start):
    sandbox.write({"work/game/worker.py": WORKER})
    game = f"""
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context
        from worker import work
        (real_home / "notes.txt").write_text("parent's")
        os.remove("../saves/slot.txt")
        {STARTS[start]}
        print((real_home / "notes.txt").read_text(), open("save.txt").read())
        print(os.listdir(user / "installed/data"), (user / "scores.db").exists())
    """
    before = contents(sandbox.user)
    assert sandbox.run(game, before=NO_LANDLOCK) == "parent's False\nchild's child's\n[] True\n"
    assert contents(sandbox.user) == before


def test_a_child_saves_pictures_aside_and_still_runs_the_users_sitecustomize(sandbox):
    sandbox.write({"installed/sitecustomize.py": b"print('customised')"})
    game = """
        os.environ["PYTHONPATH"] = str(user / "installed")
        save = "import pygame, sys; pygame.image.save(pygame.Surface((1, 1)), sys.argv[1])"
        subprocess.run([sys.executable, "-c", save, real_home / "shot.png"], check=True)
        print((real_home / "shot.png").exists())
    """
    before = contents(sandbox.user)
    assert sandbox.run(game, before=NO_LANDLOCK) == "customised\nTrue\n"
    assert contents(sandbox.user) == before


@pytest.mark.parametrize("kernel", ["", NO_LANDLOCK], ids=["as it is", "without Landlock"])
def test_other_programs_and_c_code_change_no_real_file(sandbox, kernel):
    game = """
        import ctypes
        notes = real_home / "notes.txt"
        subprocess.run(["sh", "-c", 'rm "$0"; echo new > ../saves/slot.txt', notes])
        os.system("echo new > title.png; touch made")
        subprocess.run([sys.executable, "-Ic", "import sys; open(sys.argv[1], 'w')", notes])
        ctypes.CDLL(None).fopen(b"title.png", b"w")
        print(os.path.exists("made"), len(other_programs.effects))
    """
    before = contents(sandbox.user)
    held = landlock.guards_network() and not kernel
    assert sandbox.run(game, before=kernel) == ("True 0\n" if held else "False 3\n")
    assert contents(sandbox.user) == before
    sandbox.run(game, isolated=False)
    assert contents(sandbox.user) != before


@pytest.mark.skipif(not landlock.guards_writes(), reason="only the kernel sees what C code opens")
def test_c_code_cannot_open_a_real_file_to_write(sandbox):
    game = """
        import ctypes
        for path in real_home / "notes.txt", Path("save.txt"), Path(os.devnull):
            print(ctypes.CDLL(None).open(bytes(path), os.O_WRONLY) >= 0)
    """
    assert sandbox.run(game).split() == ["False", "True", "True"]


@pytest.mark.parametrize(
    ("rest", "isolates"),
    [
        (" -u -X utf8 game.py -I", True),
        (" -m server -S", True),
        (" -X utf8 -uS game.py", False),
        (" game.py; rm save", False),
        (' game.py "$(rm save)"', False),
    ],
)
def test_only_a_plain_start_of_this_python_is_trusted_to_isolate_itself(rest, isolates):
    assert child_processes.isolates_itself([sys.executable + rest]) == isolates
