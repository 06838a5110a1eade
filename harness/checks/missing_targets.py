"""Is each target that is given by its label on the screen, once?"""

from harness.checks.cell_run import CellRun
from harness.checks.verdict import Verdict
from harness.protocol.messages import Missing
from harness.results.findings import Finding

_IF_NONE = (
    "Use a label that is on the screen, or add `wait(until=...)` if it comes later. "
    "What the harness cannot see can be given in numbers."
)
_IF_SEVERAL = 'Say which is meant, as in Target("{}", nth=0).'


def check_missing_targets(run: CellRun) -> Verdict:
    """A target-missing finding for each label that names nothing, or more than one thing."""
    return Verdict([_finding(missing) for missing in run.game.view.missing])


def _finding(missing: Missing) -> Finding:
    name, reason, times = missing
    kind = "not on the screen" if not times else f"found {times} times"
    fix = _IF_SEVERAL.format(name) if times > 1 and "no nth" not in reason else _IF_NONE
    return Finding("target-missing", "error", f"{reason}.", (name,), kind, fix=fix)
