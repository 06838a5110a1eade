"""Finding out, by running it, what the scene file of an unknown game would say.

`survey` finds how it starts and scales. `crawl` visits its screens, and has each one examined:
`tapping`, `hunting` and `keys` find what it does, by `trying` input while `watching` in the game's
process. `run` has the ordinary checks judge the drafts, and `scene_file` writes them out.

The game's own process imports `spy` and `watching`, so nothing is imported here.
"""
