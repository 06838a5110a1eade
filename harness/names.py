"""Ids become folder and file names on every system, so they are held to a safe form."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from harness.errors import UsageError, unknown

_SAFE = re.compile(r"\w[\w.+-]{0,99}(?<!\.)")
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def require_id(id: str, where: str) -> None:
    if not _SAFE.fullmatch(id) or _RESERVED_ON_WINDOWS.fullmatch(id):
        raise UsageError(
            f"{where}: {id!r} cannot be an id, because it is not a safe folder name on every "
            "system; use up to 100 letters, digits, dots, hyphens and underscores"
        )


def snake_case(name: str) -> str:
    """MainMenu is main_menu, and HUDOverlay is hud_overlay."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def cell_key(device: str, orientation: str) -> str:
    """A cell's name within its scene."""
    return f"{device}/{orientation}"


def match_scenes(patterns: Sequence[str], ids: Sequence[str]) -> list[str]:
    """The ids that match, in any letter case. A pattern may hold `*`, and must match something."""
    matched = []
    for pattern in patterns:
        if not (some := [id for id in ids if fnmatchcase(id.lower(), pattern.lower())]):
            raise UsageError(unknown("scene", pattern, ids))
        matched += some
    return matched
