"""Scenes and Programs at work in child processes, as two sources of the same observations."""

from harness.protocol.environment import UNPAINTED
from harness.protocol.messages import Input, Observation
from harness.runner.game import Game
from harness.runner.process_stack import Stopped
from harness.runner.runner import Runner

__all__ = ["UNPAINTED", "Game", "Input", "Observation", "Runner", "Stopped"]
