"""The map that a scan makes of a game: its screens, and the taps and keys that join them."""

from typing import Literal

from msgspec import Struct


class MapScreen(Struct, frozen=True):
    """One screen of the game."""

    scene: str
    """The id of its scene. The screen fails if any cell of that scene does."""
    picture: str | None
    """A small picture in the results folder, by relative path. None if it crashed on arrival."""
    depth: int
    """How many taps and keys its shortest route takes."""
    covered: bool = False
    """Whether the project had a scene for it already. The scan then gives it no cells."""


class MapArrow(Struct, frozen=True):
    """What one tap or key does."""

    source: str
    """The `scene` of the screen that takes it."""
    name: str
    """The button's label, or a key such as "Escape key". It is the game's own text."""
    does: Literal["opens", "quits", "crashes"]
    to: str | None = None
    """The `scene` that it opens. For a crash, the scene that repeats it."""
    shortest: bool = False
    """Whether it ends the shortest route to `to`. These arrows alone make a tree."""


class ScreenMap(Struct, frozen=True):
    """Every screen that was reached, the first one first, and what was left unexplored."""

    screens: list[MapScreen]
    arrows: list[MapArrow]
    unexplored: list[str] = []
    """Sentences."""
