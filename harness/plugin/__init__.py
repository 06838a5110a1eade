"""The pytest plugin. It loads in every project that has the package, so it only looks around."""

from __future__ import annotations

from pathlib import Path

import pytest

from harness.folders import SCENES, find_root


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("harness", "pygame-harness").addoption
    add("--harness-scene", action="append", default=[], metavar="ID", help="only these scenes")
    add("--harness-device", action="append", default=[], metavar="ID", help="only these devices")
    add("--harness-shard", metavar="I/N", help="only the Ith of N parts of the matrix")
    add("--harness-output", metavar="DIR", help="the results folder")
    add("--harness-strict", action="store_true", help="fail on warnings too, and forgive nothing")
    add("--harness-gallery", action="store_true", help="keep the pictures of passing cells too")
    add("--harness-update", action="store_true", help="record missing and changed goldens")


def pytest_configure(config: pytest.Config) -> None:
    folder = config.invocation_params.dir
    paths = [Path(folder, argument.partition("::")[0]).resolve() for argument in config.args]
    root = next(filter(None, map(find_root, paths)), None)
    if root is None or not (root / SCENES).is_dir():
        return
    from harness.plugin.fixtures import Fixtures
    from harness.plugin.matrix import Matrix
    from harness.plugin.outcome import Outcome

    matrix = Matrix(config, root, aimed=all(path.is_relative_to(root / SCENES) for path in paths))
    config.pluginmanager.register(matrix)
    config.pluginmanager.register(Fixtures(matrix))
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Outcome(config, matrix))
