"""Taking a scene's steps in the running game. Start at `take_steps`."""
