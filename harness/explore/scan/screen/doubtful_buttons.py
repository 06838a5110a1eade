"""Holding the doubtful ones among a screen's buttons to the ordinary probes."""

from collections.abc import Callable

from harness.explore.scan.screen.examine import Examined
from harness.results.cell import CellResult
from harness.results.findings import TAPS
from harness.targets import Target


def confirmed(seen: Examined, probe: Callable[[tuple[Target, ...]], CellResult]) -> Examined:
    """`seen`, less the shapes with no name that lead nowhere and that `probe` finds fault with.

    Nothing says that such a shape is a whole button: it may be a part of a scroll bar.
    """
    leading = {way.name for way in seen.exits}
    targets = tuple(button.target for button in seen.buttons)
    doubtful = {one.name for one in targets if not one.by_label and one.name not in leading}
    if not doubtful or seen.cut_short:
        return seen
    findings = probe(tuple(one for one in targets if one.name in doubtful)).findings
    refuted = {name for finding in findings if finding.code in TAPS for name in finding.targets}
    return seen._replace(buttons=[one for one in seen.buttons if one.target.name not in refuted])
