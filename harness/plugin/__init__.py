"""The pytest plugin's entry point. It imports the rest only inside a harness project."""

from __future__ import annotations

import os
from pathlib import Path

import pytest

from harness.support.folders import find_root


def pytest_addoption(parser: pytest.Parser) -> None:
    """Add the --harness-* options."""
    add = parser.getgroup("harness", "pygame-harness").addoption
    add("--harness-scene", action="append", default=[], metavar="ID", help="only these scenes")
    add("--harness-device", action="append", default=[], metavar="ID", help="only these devices")
    parts = "pictures", "taps", "layout"
    add("--harness-only", action="append", default=[], choices=parts, help="only these checks")
    add("--harness-shard", metavar="I/N", help="only the Ith of N parts of the matrix")
    add("--harness-output", metavar="DIR", help="the results folder")
    add("--harness-strict", action="store_true", help="fail on warnings too, and forgive nothing")
    add("--harness-gallery", action="store_true", help="keep the pictures of passing cells too")
    add("--harness-update", action="store_true", help="record missing and changed goldens")


def pytest_configure(config: pytest.Config) -> None:
    """Register the matrix, the fixtures and the results, if pytest is run on a project."""
    folder = config.invocation_params.dir
    # As pytest spells them: the scenes may lie behind a link.
    paths = [Path(os.path.abspath(folder / name.partition("::")[0])) for name in config.args]
    roots = {path: root for path in paths if (root := find_root(path))}
    if not roots:
        return
    from harness.plugin.fixtures import Fixtures
    from harness.plugin.matrix import Matrix
    from harness.plugin.run_results import RunResults
    from harness.runner import cleanup

    matrix = Matrix(config, roots, paths)
    config.pluginmanager.register(matrix)
    config.pluginmanager.register(Fixtures(matrix))
    if not hasattr(config, "workerinput"):
        if config.getoption("tx", None):  # xdist's workers.
            cleanup.before_termination(cleanup.end_workers)
            config.add_cleanup(lambda: cleanup.last_acts.remove(cleanup.end_workers))
        config.pluginmanager.register(RunResults(config, matrix))
