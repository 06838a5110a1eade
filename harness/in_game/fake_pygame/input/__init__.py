"""The keyboard, and the mouse or finger."""
