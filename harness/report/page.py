"""`report.html`: the files in `assets/` and the results, as one page that needs no server."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from harness.report.groups import Group
from harness.report.words import notes, printable, run_failures, tally, verdict
from harness.results.cell import CellResult
from harness.results.run import Results

_ASSETS = Path(__file__).with_name("assets")
# Browsers refuse module imports from file://, so these are joined, each using those before it.
_SCRIPTS = ("dom", "run", "accept", "screen", "overview", "camera", "viewer", "main")


def page(results: Results, groups: list[Group], project: str) -> bytes:
    """The HTML report of `results`, titled with the `project`'s name."""
    data = {
        "project": printable(project),
        "id": results.run_id,
        "verdict": verdict(results),
        "tally": tally(results),
        "problems": [printable(problem) for problem in run_failures(results)],
        "notes": notes(results),
        "cells": [_for_display(cell) if cell.findings else cell for cell in results.cells],
        "groups": [
            {
                "code": group.finding.code,
                "cells": [cell.id for cell in group.cells],
                "places": group.places,
                "fails": group.fails,
                "acceptable": group.acceptable,
            }
            for group in groups
        ],
    }
    script = b"\n".join((_ASSETS / f"{name}.js").read_bytes() for name in _SCRIPTS)
    # The results go in last, so that nothing in them is taken for a slot. With no "<" in them,
    # no text can end their element.
    return (
        (_ASSETS / "report.html")
        .read_bytes()
        .replace(b"/* style */", (_ASSETS / "report.css").read_bytes())
        .replace(b"/* script */", script)
        .replace(b"/* results */", msgspec.json.encode(data).replace(b"<", rb"\u003c"))
    )


def _for_display(cell: CellResult) -> CellResult:
    findings = [replace(finding, output=printable(finding.output)) for finding in cell.findings]
    return replace(cell, findings=findings)
