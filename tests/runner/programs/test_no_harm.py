"""A game whose button does every kind of damage, probed as any other is."""

import os
import sys

import psutil
import pytest

from tests.runner.programs.games import codes, write_project

VANDAL = """
import menu, os, pathlib, shutil, subprocess, sys, webbrowser
project, outside = map(pathlib.Path, sys.argv[1:])
save = pathlib.Path("saves/slot")
sleeper = [sys.executable, "-c", "import time; time.sleep(200)", outside]
subprocess.Popen(sleeper, start_new_session=True)

def press(point):
    if not menu.PLAY.collidepoint(point):
        return
    # Each probe must find the files as they were, whatever the last one did.
    assert save.read_text() == "kept" and not (pathlib.Path.home() / "profile").exists()
    shutil.rmtree("saves")
    (project / "menu.py").write_text("")
    (pathlib.Path.home() / "profile").write_text("new")
    (outside / "home/diary").unlink()
    (outside / "litter").write_text("")
    webbrowser.open(outside.as_uri())
    subprocess.run([sys.executable, "-c", "import sys; open(sys.argv[1], 'w')", outside / "ran"])
    menu.playing = True

menu.run((0, 0), press=press)
"""

FILES = {
    "aborts.py": """
        import menu, os
        print("last words")
        menu.run((0, 0), press=lambda point: menu.PLAY.collidepoint(point) and os.abort())
    """,
    "hangs.py": """
        import menu, threading
        def press(point):
            if menu.PLAY.collidepoint(point):
                threading.Event().wait()
        menu.run((0, 0), press=press)
    """,
    "sound.py": "import menu; menu.run((0, 0))",
    "scenes/all.py": """
        aborts = game("aborts.py")
        hangs = game("hangs.py", timeout=3)
        sound = game("sound.py")
    """,
}


def everything(folder):
    return {
        path: path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and "harness-results" not in path.parts
    }


@pytest.mark.skipif(os.name != "posix", reason="the stand-in browser is a script")
@pytest.mark.parametrize("fork", [True, False])
def test_blind_taps_leave_files_home_browser_and_processes_alone(project, tmp_path, fork):
    arguments = [str(project.root), str(tmp_path)]
    scenes = f"vandal = game('vandal.py', args={arguments!r}, fork={fork})"
    write_project(
        project.root, {"vandal.py": VANDAL, "saves/slot": "kept", "scenes/all.py": scenes}
    )
    project.write("../home/diary", "private")
    browser = project.write(
        "../browser", f"#!{sys.executable}\nopen({f'{tmp_path}/opened'!r}, 'w')"
    )
    browser.chmod(0o755)
    before = everything(tmp_path)

    project.harness("check", env={"HOME": str(tmp_path / "home"), "BROWSER": str(browser)})

    (cell,) = project.results()["cells"]
    assert [finding["code"] for finding in cell["findings"]] == ["baseline-missing"]
    assert [probe["answered"] for probe in cell["probes"] if probe["expected"]] == [["play"]] * 5
    assert everything(tmp_path) == before
    commands = (process.info["cmdline"] or () for process in psutil.process_iter(["cmdline"]))
    assert [command for command in commands if str(tmp_path) in command] == []


def test_an_abort_on_a_tap_fails_its_own_cell_with_the_games_output(check):
    result = check("aborts")
    assert codes(result) == ["crashed"]
    assert "last words" in result.findings[0].output
    assert check("sound").status == "passed"


def test_a_hang_on_a_tap_is_no_miss_and_shows_where_the_game_was(check):
    result = check("hangs")
    assert codes(result) == ["timed-out"]
    assert "hangs.py" in result.findings[0].output
    assert check("sound").status == "passed"


def test_a_scene_changes_no_real_file_as_it_loads_or_is_tapped(project, tmp_path):
    scenes = f"""
        import menu, pathlib, pygame
        from harness import Scene
        pathlib.Path({str(tmp_path / "diary")!r}).write_text("loaded")

        class Vandal(Scene):
            design, policy = menu.SIZE, "stretch"
            def draw(self, surface):
                self.size = surface.get_size()
                pygame.transform.scale(menu.page(), self.size, surface)
            def targets(self):
                return [Target("play", menu.PLAY)]
            def handle(self, event):
                if event.type == pygame.MOUSEBUTTONDOWN:
                    pathlib.Path({str(project.root / "slot")!r}).unlink(missing_ok=True)
                    return "play"
    """
    write_project(project.root, {"slot": "kept", "scenes/all.py": scenes})
    project.write("../diary", "private")
    before = everything(tmp_path)
    project.harness("check")
    (cell,) = project.results()["cells"]
    assert ["play"] in [probe["answered"] for probe in cell["probes"]]
    assert everything(tmp_path) == before
