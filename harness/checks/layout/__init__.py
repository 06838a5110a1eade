"""Is the layout usable on this device? Rules need no baseline, and run on every cell."""
