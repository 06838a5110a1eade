"""thread-racing: threads that could not be made to take turns, so that the frame may be luck."""

from harness.checks.cell_run import CellRun
from harness.checks.verdict import Verdict
from harness.results.findings import Finding
from harness.support.errors import legible

_FIX = (
    "Work that is still going on is not in the picture, and nor is a crash in it. Give a blocking "
    "call a short timeout, lighten the work, or wait for its result with `wait(until=...)`."
)


def check_free_threads(run: CellRun) -> Verdict:
    """Warn of such threads, and list as not checked that another run would give this frame."""
    threads = legible(run.game.view.free_threads)
    if not threads:
        return Verdict()
    each = (f'the thread "{name}" ran freely, as {why}' for name, why in threads)
    what = f"this frame may depend on a race: {'; '.join(each)}."
    finding = Finding("thread-racing", "warning", what, kind="a thread ran freely", fix=_FIX)
    return Verdict([finding], {"unstable": "a thread ran freely"})
