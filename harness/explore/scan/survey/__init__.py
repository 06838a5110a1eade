"""Finding how a game starts, its design size and its policy. Start at `run`.

The game's own process imports `spy`, so nothing is imported here.
"""
