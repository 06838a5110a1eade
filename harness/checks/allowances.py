"""Findings that the project lets pass, for a reason."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from harness.declare.scene_spec import Cell
from harness.declare.settings import Allow
from harness.devices import groups, select
from harness.results.findings import STEPS, Finding


class SortedFindings(NamedTuple):
    """A cell's findings that stand, those that are allowed, and which allowances were needed."""

    findings: list[Finding]
    allowed: list[Finding]
    uses: dict[str, bool]


def apply_allowances(cell: Cell, findings: Iterable[Finding]) -> SortedFindings:
    """Sort `findings` by the allowances of the cell's scene and project."""
    allowances = cell.scene.settings.allow
    result = SortedFindings([], [], dict.fromkeys(map(describe_allowance, allowances), False))
    for finding in findings:
        matching = [allow for allow in allowances if _matches(allow, cell, finding)]
        result.uses.update(dict.fromkeys(map(describe_allowance, matching), True))
        if _covers(matching, finding):
            result.allowed.append(replace(finding, reason=matching[0].reason))
        else:
            result.findings.append(finding)
    return result


def _covers(matching: list[Allow], finding: Finding) -> bool:
    """Whether each of a finding's targets is allowed. For an overlap, either one will do."""
    named = {allow.target for allow in matching}
    if None in named or finding.code in ("target-overlap", "text-overlap"):
        return bool(matching)
    return bool(matching) and named >= set(finding.targets)


def _matches(allow: Allow, cell: Cell, finding: Finding) -> bool:
    device = (allow.device or "all").strip().lower()
    names = select([device], {cell.device.id: cell.device}, "") if device in groups() else [device]
    return (
        allow.code == finding.code
        # A step that gave up has left no frame to check. Only one that did nothing can pass.
        and (finding.code not in STEPS or finding.step is not None)
        and (allow.scene or cell.scene.id).lower() == cell.scene.id.lower()
        and (allow.target is None or allow.target in finding.targets)
        and cell.device.id in names
    )


def describe_allowance(allow: Allow) -> str:
    """An allowance in words, by which the results know it."""
    scope = {"in": allow.scene, "for": allow.target, "on": allow.device}
    words = [allow.code, *(f"{word} {name}" for word, name in scope.items() if name)]
    return f"{' '.join(words)} ({allow.reason})"
