"""Sound and music that play silently, on the virtual clock."""
