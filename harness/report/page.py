"""`report.html`: the files in `assets/` and the results, as one page that needs no server."""

from collections import Counter
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace
from xxhash import xxh3_64_hexdigest

from harness.report.content import Content
from harness.report.groups import Group, followers_title
from harness.report.notes import Section
from harness.report.words import printable
from harness.results.cell import CellResult
from harness.results.run import Results

_ASSETS = Path(__file__).with_name("assets")
# Browsers refuse module imports from file://, so these are joined, each using those before it.
_SCRIPTS = (
    *("dom", "run", "accept", "screen", "stills", "gallery", "map", "finding", "matrix", "cards"),
    *("remarks", "overview", "camera", "viewer", "details", "memory", "main"),
)
_STYLES = ("base", "overview", "viewer", "screen", "pictures", "map")


def page(results: Results, content: Content, project: str) -> bytes:
    """The HTML report of `results`, titled with the `project`'s name."""
    numbers = {id(group): number for number, group in enumerate(content.groups)}
    followers = Counter(id(group.follows) for group in content.groups)
    data = {
        "project": printable(project),
        "id": results.run_id,
        "verdict": content.verdict,
        "state": content.state,
        "tally": content.tally,
        "problems": [printable(problem) for problem in content.problems],
        "opening": [_printable(section) for section in content.opening],
        "sections": [_printable(section) for section in content.sections],
        "map": results.map,
        "cells": [_for_display(cell) for cell in results.cells],
        "groups": [_group(group, numbers, followers[id(group)]) for group in content.groups],
        "known": [
            {"finding": one.finding, "cells": [cell.id for cell in one.cells]}
            for one in content.known
        ],
    }
    # The page keeps a reader's ticks and filters only for as long as this stays the same.
    data["stamp"] = xxh3_64_hexdigest(msgspec.json.encode(data))
    style = b"\n".join((_ASSETS / f"styles/{name}.css").read_bytes() for name in _STYLES)
    script = b"\n".join((_ASSETS / f"{name}.js").read_bytes() for name in _SCRIPTS)
    # The results go in last, so that nothing in them is taken for a slot. With no "<" in them,
    # no text can end their element.
    return (
        (_ASSETS / "report.html")
        .read_bytes()
        .replace(b"/* style */", style)
        .replace(b"/* script */", script)
        .replace(b"/* results */", msgspec.json.encode(data).replace(b"<", rb"\u003c"))
    )


def _printable(section: Section) -> Section:
    return replace(section, items=[printable(item) for item in section.items])


def _group(group: Group, numbers: dict[int, int], followers: int) -> dict[str, object]:
    """A group, with its cells by id. `numbers` has each group's place in the page's list."""
    return {
        "code": group.finding.code,
        "cells": [cell.id for cell in group.cells],
        "places": group.places,
        "lines": group.lines,
        "spread": group.spread,
        "way": group.way,
        "follows": numbers.get(id(group.follows)),
        "followers": followers and followers_title(group, followers),
        "fails": group.fails,
        "acceptable": group.acceptable,
    }


def _for_display(cell: CellResult) -> dict[str, object]:
    """A cell without what only `accept` reads, which would be most of the page."""
    findings = [replace(finding, output=printable(finding.output)) for finding in cell.findings]
    return asdict(cell) | {"findings": findings, "candidate": bool(cell.candidate)}
