"""Puts the time functions and the game's threads on the virtual clock."""
