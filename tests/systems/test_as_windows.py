"""The commands on Linux, with what Windows lacks taken away and its rules for files enforced.

On Windows and macOS themselves, the same tests run with nothing taken away.
"""

import sys
from pathlib import Path

import psutil
import pytest

IMITATED = sys.platform == "linux"

GAME = """
import asyncio, os, pygame

pygame.init()
window = pygame.display.set_mode((120, 200), pygame.SCALED | pygame.FULLSCREEN)
button, font = pygame.Rect(20, 70, 80, 50), pygame.Font(None, 30)
label = open("../shared/label.txt").read()
assert not os.path.exists("save.txt"), "an earlier run's file is still here"
log = open("log.txt", "w")
open("save.txt", "w").close()
os.chmod("save.txt", 0o444)

async def main():
    playing = False
    while True:
        for event in pygame.event.get():
            if event.type == pygame.MOUSEBUTTONDOWN and button.collidepoint(event.pos):
                playing = True
        window.fill("darkgreen" if playing else "navy")
        pygame.draw.circle(window, "tomato", (40, 30), 18)
        if not playing:
            pygame.draw.rect(window, "gold", button)
            window.blit(font.render(label, True, "black"), (38, 85))
        pygame.display.flip()
        await asyncio.sleep(0)

asyncio.run(main())
"""
SCENE = 'title = Program("main.py", design=(120, 200), frames=2, targets=["Play"])'


@pytest.fixture
def windows(project, tmp_path):
    """Runs `harness` in a project with one game, and checks that it leaves nothing behind."""
    project.with_tiles().write("devices.toml", "[devices.tall]\nsize = [240, 520]")
    project.write("main.py", GAME)
    project.write("../shared/label.txt", "Play")
    processes, temp = tmp_path / "processes", tmp_path / "temp"
    processes.mkdir()
    temp.mkdir()
    env = {
        "PYTHONPATH": str(Path(__file__).with_name("as_windows")) if IMITATED else "",
        "AS_WINDOWS_PROCESSES": str(processes),
        "PYTHONIOENCODING": "ascii",
        "TMPDIR": str(temp),
    }
    yield lambda *arguments, status: project.harness(*arguments, status=status, env=env).stdout
    pids = [int(file.name) for file in processes.iterdir()]
    assert len(pids) > 1 or not IMITATED
    assert [pid for pid in pids if running(pid)] == []
    assert list(temp.glob("harness-*")) == []
    assert not (project.root / "save.txt").exists()


def running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_gate_records_compares_probes_and_accepts(project, windows):
    project.scenes("title", SCENE)
    project.scenes("menu", "class Menu(Button): pass")
    windows("update", status=0)
    assert all(cell["probes"] for cell in project.results()["cells"])
    project.edit("main.py", "tomato", "orchid")
    project.edit("scenes/title.py", ', targets=["Play"]', "")  # Each probe costs a new process.
    project.edit("scenes/_tile.py", "self.screen.viewport.to_design(pos)", "pos")
    windows("check", "-n", "2", status=1)
    assert project.codes()["title/tall"] == ["coverage-lost", "picture-changed"]
    assert "tap-missed" in project.codes()["menu/tall"]
    before = project.files()
    windows("accept", "--scene", "title", status=0)
    assert project.files() != before


def test_the_scan_finds_the_button(project, windows):
    assert "Play" in windows("scan", "main.py", "--device", "tall", status=0)


def test_the_game_sees_no_posix_and_a_hang_ends_with_its_children(project, windows):
    hangs = """
        import subprocess, sys
        from harness.support import systems
        assert (systems.WINDOWS or sys.platform == "darwin") and not systems.CAN_FORK
        subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
        while True: pass
    """
    project.write("hangs.py", hangs)
    project.scenes("title", 'title = Program("hangs.py", design=(120, 200), timeout=1)')
    windows("check", status=1)
    [finding] = project.results()["cells"][0]["findings"]
    assert finding["code"] == "timed-out"
    assert "hangs.py" in finding["output"]
