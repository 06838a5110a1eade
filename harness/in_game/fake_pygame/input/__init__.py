"""The keyboard, the mouse, fingers and the gamepad."""
