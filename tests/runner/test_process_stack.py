"""What the harness owes a game's process: fair timing, bounded output and a tidy end."""

import os
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import psutil
import pytest

from harness.protocol import timing
from harness.runner.game_output import KEPT_BYTES, GameOutput

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and limits")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")

HANGS = """
import threading

class Hangs(Tile):
    timeout = {timeout}

    def setup(self):
        import psutil
        psutil.Process().nice(19)
        threading.Event().wait()
"""


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@linux_only
@pytest.mark.parametrize(
    ("cpu_a_second", "runnable", "counted"), [(0, False, 10), (1, True, 10), (0.1, True, 1)]
)
def test_only_waiting_for_a_cpu_is_left_uncounted(monkeypatch, cpu_a_second, runnable, counted):
    now = 0
    monkeypatch.setattr(timing.time, "monotonic", lambda: now)
    monkeypatch.setattr(timing, "_look_at", lambda pid: (now * cpu_a_second, runnable))
    stopwatch = timing.Stopwatch(0, limit=20)
    for now in range(1, 12):  # noqa: B007
        seconds = stopwatch.read()
    assert seconds == pytest.approx(counted)


@linux_only
@pytest.mark.parametrize(("doing", "runnable"), [("while True: pass", True), ("input()", False)])
def test_a_process_that_wants_a_cpu_is_told_from_a_blocked_one(doing, runnable):
    command = [sys.executable, "-Suc", f"print()\n{doing}"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            until(lambda: timing._look_at(process.pid)[1] == runnable)
        finally:
            process.kill()


def test_a_hang_has_its_traceback_without_fork_or_alarm(project):
    project.with_tiles().scenes("hangs", HANGS.format(timeout=0.5))
    stripped = "import os, signal; del os.fork, os.killpg, signal.SIGALRM, signal.setitimer"
    site = project.write("../site/sitecustomize.py", stripped * (os.name == "posix")).parent
    project.harness("check", "--device", "tall", env={"PYTHONPATH": str(site)}, status=1)
    [finding] = project.results()["cells"][0]["findings"]
    assert finding["code"] == "timed-out"
    assert "hangs.py" in finding["output"]


def test_only_the_end_of_a_flood_is_kept():
    printed = GameOutput()
    for _ in range(3000):
        os.write(printed.descriptor, b"x" * 1000)
    printed.catch_up()
    os.write(printed.descriptor, b"the end")
    printed.catch_up()
    assert printed.size == 3_000_007
    assert printed.since(0) == b"the end".rjust(KEPT_BYTES, b"x")
    assert (printed.since(3_000_000), printed.since(printed.size)) == (b"the end", b"")
    printed.close()


@posix_only
@pytest.mark.parametrize(
    ("how", "workers"), [("SIGTERM", 0), ("SIGHUP", 0), ("SIGTERM", 2), ("SIGKILL", 0)]
)
def test_a_run_that_is_ended_leaves_no_copy_and_no_child(
    project, tmp_path, monkeypatch, how, workers
):
    (temp := tmp_path / "temp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temp))
    project.with_tiles().scenes("hangs", HANGS.format(timeout=300))

    def hanging():
        try:
            return any(child.nice() == 19 for child in family.children(recursive=True))
        except psutil.NoSuchProcess:
            return False

    with project.start("check", "-n", workers) as run:
        family = psutil.Process(run.pid)
        until(hanging)
        children = family.children(recursive=True)
        assert list(temp.glob("harness-*/frame"))
        run.send_signal(getattr(signal, how))
    assert run.returncode == -getattr(signal, how)
    if how == "SIGKILL":
        until(lambda: not any(map(is_alive, children)))
    assert [path for path in temp.glob("harness-*") if "locks" not in path.name] == []
    until(lambda: not any(map(is_alive, children)))


@posix_only
def test_no_room_for_our_own_files_is_not_the_games_fault(project):
    project.with_tiles().scenes("tile", "class Plain(Tile): pass")
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))"
    site = project.write("../site/sitecustomize.py", limit).parent
    said = project.harness("check", env={"PYTHONPATH": str(site)}, status=2).stdout
    assert "no space is left in the temporary folder" in said
    assert "crashed" not in said
    assert "Traceback" not in said


def test_a_games_own_full_disk_error_is_its_crash(project):
    project.with_tiles().scenes("t", "class Saves(Tile):\n def setup(self): raise OSError(28, 'x')")
    project.harness("check", "--device", "tall", status=1)
    assert project.codes() == {"saves/tall": ["crashed"]}


@linux_only
@pytest.mark.parametrize(("folder", "workers"), [("caf\udce9", 2), ("plain", 2)])
def test_undecodable_names_break_no_report(project, folder, workers):
    project.with_tiles().scenes(
        "caf\udce9",
        r"""
        class Raises(Tile):
            def setup(self):
                print("loading caf\udce9.png")
                raise OSError("caf\udce9.png")

        class Small(Tile):
            def targets(self):
                return [Target("caf\udce9", (5, 5, 2, 2)), Target("other", (6, 6, 2, 2))]
        """,
    )
    project.root = project.root.rename(project.root.with_name(folder))
    project.harness("update", "--device", "tall", "-n", workers, status=1)
    raises, small = project.results()["cells"]
    assert raises["findings"][0]["message"] == r"OSError: caf\udce9.png"
    assert r"loading caf\udce9.png" in raises["findings"][0]["output"]
    assert any(r"caf\udce9" in finding["targets"] for finding in small["findings"])
    assert (
        ElementTree.parse(project.root / "harness-results/junit.xml").find(".//error") is not None
    )
    assert rb"caf\\udce9.png" in (project.root / "harness-results/report.html").read_bytes()
