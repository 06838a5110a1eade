"""The pygame that a game under test sees: a device's screen and input, on a virtual clock.

`FakePygame` is the way in. It installs the parts in the subfolders, and controls them.
"""

from os import urandom as real_urandom

from harness.in_game.fake_pygame.controller import FakePygame

__all__ = ["FakePygame", "real_urandom"]
