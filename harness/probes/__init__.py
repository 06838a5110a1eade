"""Do taps land? Each probe starts where a target is drawn; the game itself gives the verdict.

`watcher` and `onlooker`, which judge Programs, need NumPy and so are not imported here.
"""

from harness.probes.handler import HandlerJudge
from harness.probes.judge import Judge
from harness.probes.patterns import patterns
from harness.probes.plan import Plan, plan_probes
from harness.probes.verdicts import check_taps

__all__ = ["HandlerJudge", "Judge", "Plan", "check_taps", "patterns", "plan_probes"]
