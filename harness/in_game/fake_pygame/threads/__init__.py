"""Makes the game's threads take turns, on the virtual clock."""
