"""What a tap on a target does, as a baseline records it."""

from typing import TypeAlias

Outcome: TypeAlias = str
