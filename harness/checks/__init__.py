"""Judging a cell: observations in, findings out. `cell.py` runs the checks in turn."""
