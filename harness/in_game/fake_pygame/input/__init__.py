"""The event queue, the keyboard, and the mouse or finger."""
