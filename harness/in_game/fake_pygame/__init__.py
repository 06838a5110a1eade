"""The pygame that a game sees: a device's screen and input, on a clock of our own."""

from os import urandom as real_urandom

from harness.in_game.fake_pygame.clock import real_sleep, real_time
from harness.in_game.fake_pygame.machine import FakePygame
from harness.protocol.environment import ENVIRONMENT, UNPAINTED, Unsupported

__all__ = [
    "ENVIRONMENT",
    "UNPAINTED",
    "FakePygame",
    "Unsupported",
    "real_sleep",
    "real_time",
    "real_urandom",
]
