"""The two ways in docs/ci.md to spread a run. Each must end in one result that can be accepted."""

import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

CHANGED = {"main_menu/desktop": ["picture-changed"], "main_menu/phone": ["picture-changed"]}


@pytest.fixture
def changed(project):
    project.with_menu().harness("update", status=0)
    project.edit("scenes/main_menu.py", "Rect(90, 300", "Rect(91, 300")
    shutil.rmtree(project.root / "harness-results")
    return project


def accept_and_pass(project):
    assert project.codes() == CHANGED
    summary = (project.root / "harness-results/summary.md").read_text(encoding="utf-8")
    assert "the same change on 2 devices" in summary
    project.harness("accept", "--run", re.search(r"--run (\w+)", summary)[1], status=0)
    project.harness("check", status=0)


def test_merged_shards_are_reviewed_and_accepted_as_one_run(changed):
    for index in (1, 2):
        changed.harness("check", "--shard", f"{index}/2", "--output", f"shard-{index}")
    assert "shard 2/2 is missing" in changed.harness("merge", "shard-1", status=2).stdout
    changed.harness("merge", "shard-1", "shard-2", status=1)
    accept_and_pass(changed)


def test_remote_workers_send_their_pictures_to_the_controller(changed, tmp_path):
    serve = [sys.executable, "-u", "-m", "execnet.script.socketserver", "127.0.0.1:0"]
    folders = [shutil.copytree(changed.root, tmp_path / name) for name in ("one", "two")]
    with ExitStack() as stack:
        workers = []
        for folder in folders:
            server = subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE, text=True)
            stack.enter_context(server)
            stack.callback(server.kill)
            port = re.search(r"(\d+)\)", server.stdout.readline())[1]
            workers.append(f"--tx=socket=127.0.0.1:{port}//chdir={folder}")
        changed.pytest("-o", "testpaths=scenes", "--dist=load", *workers, status=1)
    assert not any((folder / "harness-results").exists() for folder in folders)
    accept_and_pass(changed)
