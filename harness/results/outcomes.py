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
    text: tuple[str, ...] = ()
    """If it changes this screen: each text that goes, after "-", and that comes, after "+"."""

    def __str__(self) -> str:
        named = self.to.labels[:1] if self.to else ()
        leaves = f'leaves for the screen with "{named[0]}"' if named else LEAVES
        went, came = ([name[1:] for name in self.text if name[0] == way] for way in "-+")
        changes = f'changes "{went[0]}" to "{came[0]}"' if went and came else CHANGES
        return " and ".join({LEAVES: leaves, CHANGES: changes}.get(p, p) for p in self.does)
