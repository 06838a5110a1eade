"""Watch what a game does, and change none of it."""
