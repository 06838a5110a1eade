"""One small game, and many ways to get it wrong. Only `kinds` knows of the harness."""

from pkgutil import resolve_name


def assemble(names):
    """The game that has all of these classes, such as "faults.Tint", as its bases."""
    return type("Game", tuple(resolve_name(f"{__name__}.{name}") for name in names), {})
