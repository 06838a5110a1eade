"""`harness init`."""

from argparse import Namespace
from pathlib import Path

from harness import output
from harness.errors import UsageError
from harness.folders import BASELINES, DEVICES, SCENES

_TEMPLATES = Path(__file__).parents[1] / "templates"
_GIT_LINES = {
    ".gitignore": [f"{output.DEFAULT}/"],
    ".gitattributes": [f"{BASELINES}/**/*.png binary", f"{BASELINES}/**/*.json text eol=lf"],
}


def run(arguments: Namespace) -> int:
    root = Path(arguments.folder)
    files = {DEVICES: DEVICES, ".github/workflows/visual.yml": "visual.yml"}
    if not any((root / SCENES).rglob("*.py")):
        files[f"{SCENES}/main_menu.py"] = "main_menu.py.txt"
    try:
        for name, template in files.items():
            if not (root / name).exists():
                (root / name).parent.mkdir(parents=True, exist_ok=True)
                (root / name).write_bytes((_TEMPLATES / template).read_bytes())
                print(f"Wrote {root / name}")
        for name, lines in _GIT_LINES.items():
            if _add_lines(root / name, lines):
                print(f"Added to {root / name}")
    except OSError as error:
        raise UsageError(f"cannot start a project in {root}: {error}") from None
    print("To record the first goldens: harness update")
    return 0


def _add_lines(path: Path, lines: list[str]) -> bool:
    old = path.read_bytes() if path.exists() else b""
    there = old.decode("utf-8-sig", errors="replace").splitlines()
    if missing := [line.encode() for line in lines if line not in there]:
        end = b"\r\n" if b"\r\n" in old else b"\n"
        unfinished = bool(old) and not old.endswith(b"\n")
        with path.open("ab") as file:
            file.write(end * unfinished + end.join(missing) + end)
    return bool(missing)
