"""Looking for faults outside the declared matrix: `scan`, `sweep` and `play`."""
