"""Like findings, gathered across a scene's devices: forty failures are usually one change."""

import re

from msgspec import Struct

from harness.findings import GOLDEN, Finding
from harness.report.words import some, where
from harness.results import CellResult, Results


class Group(Struct, frozen=True):
    scene: str
    finding: Finding
    """That of the first cell, which speaks for the rest."""
    cells: list[CellResult]
    fails: bool

    @property
    def acceptable(self) -> bool:
        """Whether accepting its cells' pictures would clear this finding."""
        return self.finding.code in GOLDEN and any(cell.candidate for cell in self.cells)

    @property
    def extent(self) -> str:
        if len({cell.device for cell in self.cells}) == 1:
            return f"on {where(self.cells)}"
        same = "the same change" if self.finding.code == "picture-changed" else "the same"
        return f"{same} on {where(self.cells)}: {some(cell.device for cell in self.cells)}"


def group_findings(results: Results) -> list[Group]:
    """Failures before warnings; within each, a scene's groups together, the widest first."""
    groups: dict[tuple[object, ...], Group] = {}
    for cell in results.cells:
        for finding in cell.findings:
            key = (cell.scene, finding.code, finding.severity, finding.targets, _gist(finding))
            if key not in groups:
                fails = finding.severity == "error" or results.strict
                groups[key] = Group(cell.scene, finding, [cell], fails)
            elif groups[key].cells[-1] is not cell:
                groups[key].cells.append(cell)
    return sorted(groups.values(), key=lambda g: (not g.fails, g.scene, -len(g.cells)))


def _gist(finding: Finding) -> str:
    if finding.kind:
        return finding.kind
    headline = finding.message.partition("\n")[0]
    # Figures vary with the device. Changes are accepted by the group, so theirs must agree.
    return headline if finding.code == "picture-changed" else re.sub(r"-?\d[\d.,]*", "", headline)
