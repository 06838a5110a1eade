"""What a scan prints."""

import os
import shlex
from collections.abc import Iterator
from pathlib import Path

from harness.explore.scan.draft import Draft
from harness.explore.scan.survey import Survey
from harness.report.console import BOLD, PLAIN, Line
from harness.report.words import count, some
from harness.support.folders import DEVICES, SCENES

SHEET = "contact-sheet.png"


def sizing_text(draft: Draft) -> str:
    """A draft's design size and policy, in words."""
    design = f"design {draft.design[0]}x{draft.design[1]}, " if draft.design else ""
    return f'{design}policy "{draft.policy}"'


def inferred_lines(found: Survey) -> Iterator[Line]:
    """What the scan inferred and confirmed, and what it left out."""
    layout = found.result.layout
    names = [name for name, _ in layout.targets] if layout else []
    yield [(BOLD, f"Inferred {sizing_text(found.draft)}"), (PLAIN, f": {found.why}")]
    if names:
        yield [(BOLD, f"Confirmed {count(len(names), 'target')}"), (PLAIN, f": {some(names, 12)}")]
    elif found.unstable:
        yield [(BOLD, "Looked for no targets"), (PLAIN, ": it differs from run to run")]
    else:
        hint = "any tap does the same" if found.anywhere else "it may take only keys"
        yield [
            (BOLD, "Confirmed no targets"),
            (PLAIN, f": {hint}. For a later menu, give --frames"),
        ]
    if names and not found.draft.design:
        yield [(PLAIN, "Their places are a rule fitted to three screens: see that it holds on all")]
    if found.unconfirmed:
        why = "Left out, as they move, or answer over no plain shape"
        yield [(PLAIN, f"{why}: {some(found.unconfirmed, 12)}")]


def next_step_lines(root: Path, here: Path, folder: Path, starter: Path) -> Iterator[Line]:
    """Where the scan's files are, and the commands that record the goldens."""

    def shown(path: Path) -> str:
        return shlex.quote(os.path.relpath(path))

    yield [(PLAIN, "Contact sheet: "), (BOLD, shown(folder / SHEET))]
    yield [(PLAIN, "Scene file: "), (BOLD, shown(starter))]
    commands = [f"cd {shown(root)}"] * (root != here)
    commands += ["harness init"] * (not (root / DEVICES).exists()) + ["harness update"]
    first = "" if starter.parent == root / SCENES else f"copy it to {shown(root / SCENES)}/, then "
    yield [(PLAIN, f"To record its goldens: {first}"), (BOLD, " && ".join(commands))]
