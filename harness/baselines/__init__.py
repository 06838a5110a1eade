"""Each cell's expected picture, stored without loss and shared where pictures agree.

`harness.baselines.encoding` makes new entries. It needs NumPy, so it is not imported here.
"""

from harness.baselines.manifest import Unreadable
from harness.baselines.store import SceneBaselines
from harness.baselines.trimming import trim

__all__ = ["SceneBaselines", "Unreadable", "trim"]
