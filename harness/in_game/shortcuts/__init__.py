"""Ways to spare a game work, with no change to what it does or to what is seen of it."""
