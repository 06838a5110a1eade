"""A plugin that has xdist give each worker whole scenes."""

from typing import Any

import pytest
from xdist.scheduler import LoadScopeScheduling


class _BySceneScheduling(LoadScopeScheduling):  # type: ignore[misc]
    def _split_scope(self, nodeid: str) -> str:
        return nodeid.rpartition("[")[0]


def pytest_xdist_make_scheduler(config: pytest.Config, log: Any) -> Any:
    """Hand out the next scene to whichever worker is about to finish its own."""
    return _BySceneScheduling(config, log)
