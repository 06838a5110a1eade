"""Recognising a page of levels, whose buttons all open much the same screen."""

from collections import defaultdict
from collections.abc import Sequence

from harness.explore.scan.screen.exits import Exit
from harness.screen_items.screens import plain

_NUMBERED, _NAMED = 2, 6
"""How many buttons make a page of levels: those that differ only by a number, and any others.
Up to five plain pages with a heading and a Back button may well be credits, help and the like."""


def like_levels(exits: Sequence[Exit]) -> dict[int, Exit]:
    """For each exit that opens one more of some like levels, by its `id`: the first of them."""
    groups: dict[tuple[str | None, frozenset[str]], list[Exit]] = defaultdict(list)
    for way in exits:
        if way.look and way.label:
            own = (way.look.heading, plain(way.label))
            words = frozenset(word.name for word in way.look.words if word.name not in own)
            groups[own[1] if "#" in own[1] else None, words].append(way)
    return {
        id(way): first
        for (numbered, _), (first, *others) in groups.items()
        if 1 + len(others) >= (_NUMBERED if numbered else _NAMED)
        for way in others
    }
