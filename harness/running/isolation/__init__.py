"""Keeps a game that is being tapped blindly from doing harm. Isolation, not a security sandbox."""

from harness.running.isolation import outside
from harness.running.isolation.checkpoint import Checkpoint
from harness.running.isolation.scratch import Scratch

__all__ = ["Checkpoint", "Scratch", "outside"]
