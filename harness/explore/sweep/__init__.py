"""Finding the shapes and sizes of screen that break a scene."""
