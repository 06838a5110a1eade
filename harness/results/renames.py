"""What a run found to have been renamed, so that `accept` can follow it."""

from msgspec import Struct

from harness.viewport import Size


class RenamedLabel(Struct, frozen=True):
    """A label that a scene names, and the words that the game now has in its place."""

    old: str
    new: str
    is_target: bool
    in_steps: bool
    """Whether a step names it, and no other step still means the old words."""


class Renames(Struct, frozen=True, omit_defaults=True):
    """The renames that one cell met, and where its scene is declared."""

    file: str
    """Relative to the project."""
    source: str
    """Where `file` holds the scene, such as `title` or `shop['en']`."""
    labels: tuple[RenamedLabel, ...] = ()
    former_id: str = ""
    """The id under which the scene's baselines were recorded, if that is another."""
    design: tuple[Size, Size] | None = None
    """The design in the scene file, and the size that the game's window has now."""
