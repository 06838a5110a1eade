"""Scenes that are not in a file yet: naming them, running them, and writing them out."""
