"""Detects a thread that is spinning or blocked, so that the others stop waiting for it."""

from pathlib import Path
from time import monotonic, process_time

BUSY_SECONDS = 4.0
"""CPU time after which a thread is taken to be spinning."""
IDLE_SECONDS = 2.0
"""Time with no work after which a thread is taken to be blocked, on a socket say."""
LOOK_SECONDS = 0.05
"""Time between two looks at a thread that is taking long. A shorter turn costs no budget."""
_IDLE_SHARE = 0.02
"""The share of a core that looking at a blocked thread may itself use."""


class WaitBudget:
    """How much CPU time and idle time a wait may still take. A loaded computer uses up neither."""

    def __init__(self, share: float = 1) -> None:
        self._busy, self._idle = BUSY_SECONDS * share, IDLE_SECONDS * share
        self.resume()

    def resume(self) -> None:
        """Start counting from now."""
        self._looked, self._cpu = monotonic(), process_time()

    def is_spent(self, native_id: int) -> bool:
        """Charge the time since the last call to this thread. Gives whether the budget is gone."""
        passed, worked = monotonic() - self._looked, process_time() - self._cpu
        self.resume()
        self._busy -= worked
        if worked < _IDLE_SHARE * passed and not _is_held_up(native_id):
            self._idle -= min(passed, 2 * LOOK_SECONDS)  # Any more, and we were held up too.
        return min(self._busy, self._idle) < 0

    @property
    def spent_on(self) -> str:
        """What the thread did that used the budget up, as words for the user."""
        if self._busy < 0:
            return f"worked for over {BUSY_SECONDS:g} CPU seconds"
        return f"was blocked outside Python for over {IDLE_SECONDS:g} seconds"


def _is_held_up(native_id: int) -> bool:
    """Whether a thread is only waiting for a core or the disk. Linux alone will say."""
    try:
        status = Path(f"/proc/self/task/{native_id}/stat").read_bytes()
    except OSError:
        return False
    return status.rpartition(b")")[2].split()[:1] in ([b"R"], [b"D"])
