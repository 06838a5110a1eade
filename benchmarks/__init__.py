"""Whole processes, timed side by side. `nox -s bench` runs them; docs/performance.md explains."""
