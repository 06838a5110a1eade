"""`harness init`."""

from argparse import Namespace
from pathlib import Path

from harness.project.wheels import keep_out_of_wheel
from harness.results import output
from harness.support.errors import UsageError
from harness.support.folders import BASELINES, DEVICES, SCENES, find_root, has_scenes

_TEMPLATES = Path(__file__).parents[1] / "project" / "templates"
_WORKFLOW = ".github/workflows/visual.yml"
_GIT_LINES = {
    ".gitignore": [f"{output.DEFAULT}/"],
    ".gitattributes": [
        f"{BASELINES}/**/*.png binary",
        f"{BASELINES}/**/*.json text eol=lf",
        f"{BASELINES}/**/manifest.json merge=union",
    ],
}


def run(arguments: Namespace) -> int:
    root = Path(arguments.folder)
    if (outer := find_root(here := root.resolve())) and here.is_relative_to(outer / SCENES):
        raise UsageError(f"{here} holds the scenes of the project in {outer}; run this there")
    files = {DEVICES: DEVICES, _WORKFLOW: "visual.yml"}
    if not has_scenes(root):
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
        for line in keep_out_of_wheel(root):
            print(line)
    except OSError as error:
        raise UsageError(f"cannot start a project in {root}: {error}") from None
    top = next((path for path in (here, *here.parents) if (path / ".git").exists()), here)
    if top != here:
        print(
            f"GitHub runs workflows only from {(top / _WORKFLOW).parent}: move visual.yml there, "
            f"and give its steps `working-directory: {here.relative_to(top).as_posix()}`."
        )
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
