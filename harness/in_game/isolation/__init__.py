"""Keeps a game that is being tapped blindly from doing harm. Isolation, not a security sandbox."""

from harness.in_game.isolation import network, outside
from harness.in_game.isolation.attempts import untouched, writes
from harness.in_game.isolation.checkpoint import Checkpoint
from harness.in_game.isolation.scratch import Scratch

__all__ = ["Checkpoint", "Scratch", "network", "outside", "untouched", "writes"]
