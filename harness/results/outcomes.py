"""What a tap on a target does, as a baseline records it."""

from msgspec import Struct

LEAVES = "leaves for another screen"
CHANGES = "changes this screen"
QUITS = "quits"
LIGHTS_UP = "only lights up while it is held"
PRINTS = "only prints"


class Destination(Struct, frozen=True, omit_defaults=True):
    """The screen that a tap leads to, as far as is needed to know it again."""

    labels: tuple[str, ...] = ()
    """Its texts, the largest first."""
    art: tuple[str, ...] = ()
    """Its images' file names and its shapes' colours, the largest first."""
    layout: str = ""
    """Where its texts are: a coarse grid of bits, in hexadecimal."""


class Outcome(Struct, frozen=True, omit_defaults=True):
    """All that a tap does."""

    does: tuple[str, ...]
    """One of the phrases above, if any fits, and then each deed, such as "plays a sound"."""
    to: Destination | None = None
    """Where it leaves for."""

    def __str__(self) -> str:
        named = self.to.labels[:1] if self.to else ()
        leaves = f'leaves for the screen with "{named[0]}"' if named else LEAVES
        return " and ".join(leaves if part == LEAVES else part for part in self.does)
