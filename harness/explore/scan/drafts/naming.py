"""Names for scenes, and targets for the buttons that are drawn."""

import keyword
import math
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import count

import harness
from harness.protocol.drawn import Drawn
from harness.screen_items import Button, find_all, heading
from harness.screen_items.screens import in_front
from harness.support.errors import UsageError
from harness.support.names import require_id
from harness.targets import Target

_MOST_WORDS, _MOST_LETTERS = 4, 32
"""Longer text is a sentence, and no name."""
_OFF_CENTRE = 0.05
"""How far a title may be from the middle, as a share of the stage."""
_READOUT = re.compile(r"[\d:]|^(score|time|lives|hp|health)$", re.IGNORECASE)
_FILE = re.compile(r"\.[a-z]\w{2,3}$", re.IGNORECASE)
_FILE_WORDS = re.compile(r"\.\w{3,4}$|(?<![a-z])(btn|bo?ut?ton|icon|img|hover)(?![a-z])")


def scene_name(choices: Iterable[str], taken: Collection[str]) -> str:
    """A variable's name, from the first of `choices` that gives a good one which is not `taken`.

    The choices are the game's own words, best first: a screen's heading, then the button that
    leads there. Failing all, the first usable one is numbered.
    """
    used = {name.casefold() for name in taken}
    names = [name for name in map(_identifier, choices) if name] or ["screen"]
    numbered = (f"{names[0]}_{number}" for number in count(2))
    return next(name for group in (names, numbered) for name in group if name not in used)


def title(drawn: Drawn) -> str:
    """The screen's heading, if it is set as a title is, and is no score. Else empty."""
    words, read = heading(drawn), in_front(drawn)
    if not words or _READOUT.search(words):
        return ""
    label = next(label for label in read if label.name == words)
    centred = abs(label.bounds.center[0] - drawn.stage.center[0]) <= _OFF_CENTRE * drawn.stage.width
    others = [other.item.size for other in read if other is not label]
    return words if centred or label.item.size > max(others, default=math.inf) else ""


def own_words(label: str, siblings: Sequence[str]) -> str:
    """What a button's label says of where it leads. Files that are named alike lose that part."""
    if label.isdigit():
        return "level"
    files = [re.split(r"[\W_]+", name) for name in siblings if _FILE.search(name)]
    if not (_FILE.search(label) and files[1:]):
        return label
    return " ".join(w for w in re.split(r"[\W_]+", label) if not all(w in own for own in files))


def usual_name(buttons: Sequence[str], by_tap: bool) -> str:
    """What a screen with no title is usually called, to go by its `buttons`. It may be empty."""
    words = " ".join(buttons).casefold()
    if re.search(r"resume|continue", words):
        return "paused"
    if re.search(r"restart|again|retry", words):
        return "game over"
    return "menu" if len(buttons) > 1 and not by_tap else ""


def _identifier(text: str) -> str:
    """Empty if `text` makes no good name. Latin letters lose their accents."""
    letters = unicodedata.normalize("NFKD", _FILE_WORDS.sub(" ", text.casefold()))
    bare = unicodedata.normalize(
        "NFKC", re.sub("(?<=[a-z])[\u0300-\u036f]+|['\u2019]", "", letters)
    )
    words = re.findall(r"[^\W_]+", bare)
    name = "_".join(words)
    if len(words) > _MOST_WORDS or len(name) > _MOST_LETTERS or not name.isidentifier():
        return ""
    if keyword.iskeyword(name) or name in (*harness.__all__, "conftest"):
        name += "_screen"
    with suppress(UsageError):
        require_id(name, text)
        return name
    return ""


def label_target(drawn: Drawn, button: Button) -> Target | None:
    """The target that finds `button` by its text or its file name. None if it has neither."""
    if button.label is None:
        return None
    name = button.label.name
    places = [label.bounds for label in find_all(drawn, name)]
    if button.label.bounds not in places:
        return None
    return Target(name, nth=places.index(button.label.bounds) if places[1:] else None)
