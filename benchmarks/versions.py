"""The versions of the harness that a benchmark can run: this one, and an earlier one."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import NamedTuple

REPOSITORY = Path(__file__).parents[1]
RELEASED = "ed24df4"
"""The commit of the last release."""


class Version(NamedTuple):
    """A Python, and the folder that it takes the harness from, if not from its own packages."""

    python: str = sys.executable
    source: Path | None = None

    @property
    def environment(self) -> dict[str, str]:
        variables = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
        return variables | ({"PYTHONPATH": str(self.source)} if self.source else {})


THIS = Version()


def find_version(name: str, folder: Path) -> Version:
    """`name` is a Python that has the harness installed, or a Git revision to unpack in `folder`.

    A revision runs on this environment's libraries.
    """
    if python := shutil.which(name):
        return Version(os.path.abspath(python))
    line = ["git", "archive", "--format=zip", "--end-of-options", name, "harness"]
    packed = subprocess.run(line, cwd=REPOSITORY, capture_output=True)
    if packed.returncode:
        raise SystemExit(f"--against: {name!r} is neither a Python executable nor a Git revision")
    zipfile.ZipFile(io.BytesIO(packed.stdout)).extractall(folder)
    subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
    return Version(source=folder)
