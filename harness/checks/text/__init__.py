"""Rules for the text that a game draws. They need no declaration and no baseline."""
