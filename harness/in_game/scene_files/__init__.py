"""Importing a project's scene files, and finding the scenes in them."""
