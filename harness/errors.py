"""The one error that users meet as a plain message and exit status 2."""

from collections.abc import Iterable


class UsageError(Exception):
    """Bad usage, bad configuration, or a file that cannot be used. The message names the cause."""


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is not a known `kind`, and offer the nearest that is."""
    from difflib import get_close_matches

    nearest = get_close_matches(name.lower(), list(known), n=1, cutoff=0)
    return f"unknown {kind} {name!r}" + (f"; did you mean {nearest[0]!r}?" if nearest else "")
