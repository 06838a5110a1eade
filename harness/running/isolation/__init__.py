"""Keeps a game that is being tapped blindly from doing harm. Isolation, not a security sandbox."""

from harness.running.isolation import network, outside
from harness.running.isolation.attempts import untouched, writes
from harness.running.isolation.checkpoint import Checkpoint
from harness.running.isolation.scratch import Scratch

__all__ = ["Checkpoint", "Scratch", "network", "outside", "untouched", "writes"]
