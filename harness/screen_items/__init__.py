"""Read the list of what is drawn as a player would: its labels, and the buttons that hold them.

These are pure functions, which need no pygame and work in either process.
"""

from harness.screen_items.buttons import Button, button_of, candidates
from harness.screen_items.finding import NotFound, find, find_all
from harness.screen_items.labels import Label, labels, texts
from harness.screen_items.screens import Look, heading, look_of, same_screen

__all__ = [
    "Button",
    "Label",
    "Look",
    "NotFound",
    "button_of",
    "candidates",
    "find",
    "find_all",
    "heading",
    "labels",
    "look_of",
    "same_screen",
    "texts",
]
