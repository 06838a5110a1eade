"""Finding what one screen does: its buttons, its keys and its ways out. Start at `examine`.

The game's own process imports `watching`, so nothing is imported here.
"""
