"""Running the plugin for the command, with as little of pytest around it as will do."""

import os
from collections.abc import Sequence
from pathlib import Path

import pytest

from harness.support.errors import legible
from harness.support.folders import SCENES

_UNUSED = (
    "cacheprovider capture doctest faulthandler junitxml legacypath logging monkeypatch "
    "pastebin recwarn setuponly setupplan stepwise terminal threadexception tmpdir unittest "
    "unraisableexception warnings"
)


def run_pytest(root: Path, options: Sequence[str], workers: int, whole_scenes: bool = False) -> int:
    """Run the cells of the project in `root` under pytest, and give the exit status.

    The project's own pytest settings and other plugins are left out. With `whole_scenes`, a scene's
    cells all go to one of the `workers`.
    """
    for variable in ("PYTEST_ADDOPTS", "PYTEST_PLUGINS"):
        os.environ.pop(variable, None)
    up = Path(os.path.relpath(root))  # pytest gives a meaning to [ ] and $ in a path.
    arguments = [
        str(up / SCENES),
        *("-c", os.devnull, f"--rootdir={up}", "--noconftest", "--assert=plain"),
        f"--confcutdir={up}",  # Otherwise pytest lists every folder above the project.
        *("-o", "python_files=", "--disable-plugin-autoload"),
        *(f"-pno:{name}" for name in _UNUSED.split()),
        *("-p", "harness.plugin", "-p", __name__, *options),
    ]
    # xdist cannot tell its workers of a folder whose name is undecodable.
    if workers > 1 and legible(str(root)) == str(root):
        arguments += ["-p", "xdist.plugin", f"--numprocesses={workers}", "--dist=worksteal"]
        if whole_scenes:  # Retrying the cell of a worker that died would hide that it did.
            arguments += ["-p", "harness.plugin.whole_scenes", "--max-worker-restart=0"]
    return min(int(pytest.main(arguments)), 2)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item: pytest.Item) -> bool:
    """Run a cell without pytest's setup and teardown, for which the command has no use."""
    stops = pytest.exit.Exception, KeyboardInterrupt
    call = pytest.CallInfo.from_call(item.runtest, "call", reraise=stops)
    hooks = item.config.hook
    hooks.pytest_runtest_logreport(report=hooks.pytest_runtest_makereport(item=item, call=call))
    return True
