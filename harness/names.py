"""Ids become folder and file names on every system, so they are held to a safe form."""

import re

from harness.errors import UsageError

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
