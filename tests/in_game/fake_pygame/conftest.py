"""The machine patches its whole process, so every test here runs in a process of its own."""

import os
import pickle
import subprocess
import sys

import pytest

from harness.protocol.environment import ENVIRONMENT


@pytest.fixture(scope="session")
def forker(pytestconfig):
    environment = {name: value for name, value in (os.environ | ENVIRONMENT).items() if value}
    with subprocess.Popen(
        [sys.executable, "-m", "tests.in_game.fake_pygame.forker"],
        cwd=pytestconfig.rootpath,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:
        yield process


@pytest.fixture(autouse=True)
def _in_its_own_process(request, forker):
    test = request.function

    def run(**arguments):
        pickle.dump((request.path.stem, test.__name__, arguments), forker.stdin)
        forker.stdin.flush()
        if failure := pickle.load(forker.stdout):
            pytest.fail(failure, pytrace=False)

    request.node.obj = run
