"""The values that cross between the harness and a game's process."""
