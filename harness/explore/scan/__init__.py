"""Finding out, by running it, what the scene file of an unknown game would say.

`run` has the order. `survey` finds how the game starts and scales. `crawl` goes from `screen` to
screen, and makes `drafts` of their scenes. The ordinary checks judge those, and `output` shows it.

The game's own process imports parts of this package, so nothing is imported here.
"""
