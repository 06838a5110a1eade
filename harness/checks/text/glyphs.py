"""glyph-missing: the font must have every character of a text."""

import unicodedata
from collections.abc import Iterator, Sequence

from harness.checks.text.suspect import STAND_IN_DOUBT, Suspect, suspect
from harness.screen_items import Label
from harness.viewport import Viewport

_MOST_NAMED = 4
"""Characters that a headline names, so that it fits a line."""


def missing_glyphs(read: Sequence[Label], viewport: Viewport) -> Iterator[Suspect]:
    """The texts that show a box or a gap in place of a character."""
    for label in read:
        if missing := label.item.missing:
            found = ", ".join(map(_named, missing[:_MOST_NAMED]))
            found += f" and {len(missing) - _MOST_NAMED} more" if missing[_MOST_NAMED:] else ""
            may_have_them = label.item.stand_in and not any(map(_is_control, missing))
            yield suspect(
                "glyph-missing",
                [label],
                f"has characters that its font lacks: {found}",
                "not in the font",
                "Use a font that has them. Replace a tab with spaces.",
                viewport,
                found=found,
                doubt=STAND_IN_DOUBT if may_have_them else "",
            )


def _is_control(character: str) -> bool:
    return unicodedata.category(character) == "Cc"


def _named(character: str) -> str:
    return f"{character!r} (U+{ord(character):04X})"
