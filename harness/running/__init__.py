"""Scenes and Programs at work in child processes, as two sources of the same observations."""

from harness.running.game import Game
from harness.running.host import Stopped
from harness.running.machine.terms import UNPAINTED
from harness.running.messages import Input, View
from harness.running.runner import Runner

__all__ = ["UNPAINTED", "Game", "Input", "Runner", "Stopped", "View"]
