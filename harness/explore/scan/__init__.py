"""Finding out, by running it, what a scene file would say about an unknown game.

`launching` finds how to start it, `sizing` its design size and policy, and `find_targets` its
targets. `survey` does those in turn, and the ordinary checks then judge the `draft`.

The game's own process imports `spy`, so nothing is imported here.
"""
