"""Rules for where targets and text lie and how big they are. They need no baseline."""

from harness.checks.layout.check import check_layout

__all__ = ["check_layout"]
