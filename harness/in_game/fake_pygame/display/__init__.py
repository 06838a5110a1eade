"""The screen, the game's windows and their pixels."""
