"""The pygame that a game sees: a device's screen and input, on a clock of our own."""

from os import urandom as real_urandom
from typing import TYPE_CHECKING

from harness.running.machine.clock import real_sleep, real_time
from harness.running.machine.terms import ENVIRONMENT, UNPAINTED, Unsupported

if TYPE_CHECKING:
    from harness.running.machine.machine import Machine

__all__ = [
    "ENVIRONMENT",
    "UNPAINTED",
    "Machine",
    "Unsupported",
    "real_sleep",
    "real_time",
    "real_urandom",
]


def __getattr__(name: str) -> object:
    # The parent process wants the environment alone, and should not pay for pygame.
    if name != "Machine":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from harness.running.machine.machine import Machine

    return Machine
