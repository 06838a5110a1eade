"""Running each kind of game: a Scene in our own loop, and a Program in its own."""
