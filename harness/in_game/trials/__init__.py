"""Trying taps in a process that is then thrown away, and noting what the game does."""

from harness.in_game.trials.run import run_trial

__all__ = ["run_trial"]
