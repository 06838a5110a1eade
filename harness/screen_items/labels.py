"""The texts that a player reads. One of them may have been drawn as many items."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from harness.protocol.drawn import Drawn, Item
from harness.screen_items.rects import ROUNDING, union
from harness.viewport import Rect

# Lengths here are in ems of the text.
_SHADOW_REACH = 0.3
"""How far a shadow or an outline lies from its text. Lines of text are at least twice as far."""
_SHADOW_GROWTH = 0.25
"""How much larger or smaller it may be: some games outline with a larger font."""
_TOUCHING = 0.12
"""The gap within which two texts run on as one. A space is at least 0.2."""
_SPACE = 0.6
"""The widest gap between single letters that is a space, and not the end of a label."""
_LEADING = 0.6
"""The most room between two lines of one paragraph."""
_BEHIND = 0.2
"""Not a length: how much more veiled than the clearest text a thing is, behind a dialog."""
_FEWEST_WORDS_IN_PROSE = 3
"""A line with fewer words is an entry of a menu, which the line below does not carry on."""
_WORD = re.compile(r"[^\W\d_]{2}|[\u2e80-\ud7ff]")
"""Two letters, or one Chinese, Japanese or Korean character."""


class Label(NamedTuple):
    """A text, or an image that has a name."""

    item: Item
    """For a text, the face on top of its shadows, with all of its runs made one."""
    order: int
    """Where in the list of what is drawn it begins."""
    runs: tuple["Label", ...] = ()
    """The texts that it is made of, if it was drawn letter by letter, or in several styles."""

    @property
    def name(self) -> str:
        """Trimmed, with one space for each run of spaces and line ends."""
        return " ".join(self.item.name.split())

    @property
    def bounds(self) -> Rect:
        return self.item.bounds


_latest: tuple[Drawn, list[Label]] | None = None
"""The list that was last read, since each of a screen's targets asks again."""


def texts(drawn: Drawn) -> list[str]:
    """The visible text, in reading order."""
    return [label.name for label in labels(drawn)]


def labels(drawn: Drawn) -> list[Label]:
    """The visible texts in reading order, each once, however it was drawn."""
    global _latest
    latest = _latest
    if latest is None or latest[0] is not drawn:
        latest = _latest = drawn, _read(drawn)
    return list(latest[1])


def _read(drawn: Drawn) -> list[Label]:
    rows: list[list[Label]] = []
    for face in _faces(drawn):
        if rows and _runs_on(drawn, rows[-1][-1], face):
            rows[-1].append(face)
        else:
            rows.append([face])
    return in_reading_order(row[0] if len(row) == 1 else joined(row) for row in rows)


def in_reading_order(found: Iterable[Label]) -> list[Label]:
    """Row by row from the top, and from the left in each. A row is level with its first label."""
    rows: list[list[Label]] = []
    for label in sorted(found, key=lambda label: label.bounds.center[1]):
        if rows and _level(rows[-1][0].bounds, label.bounds):
            rows[-1].append(label)
        else:
            rows.append([label])
    return [label for row in rows for label in sorted(row, key=lambda label: label.bounds.x)]


def _level(one: Rect, other: Rect) -> bool:
    shared = min(one.bottom, other.bottom) - max(one.top, other.top)
    return shared > min(one.height, other.height) / 2


def is_worded(text: str) -> bool:
    """Whether `text` has a word in it, and is not only figures, signs or a single letter."""
    return bool(_WORD.search(text))


def is_next_line(above: Label, below: Label) -> bool:
    """Whether one text lies right under another, as the lines of a paragraph do."""
    upper, lower = line_box(above.item), line_box(below.item)
    in_column = upper.x < lower.right and lower.x < upper.right
    return in_column and abs(lower.y - upper.bottom) <= _LEADING * above.item.size


def paragraphs(read: Iterable[Label]) -> list[list[Label]]:
    """The texts in groups of lines: each in one font, drawn in turn and right under the last."""
    found: list[list[Label]] = []
    for label in sorted(read, key=lambda label: label.order):
        above = found[-1][-1] if found else None
        if above and above.item.size == label.item.size and is_next_line(above, label):
            found[-1].append(label)
        else:
            found.append([label])
    return found


def is_prose(lines: Sequence[Label]) -> bool:
    """Whether the lines of a paragraph are wrapped sentences, and not the entries of a list."""
    return all(len(line.name.split()) >= _FEWEST_WORDS_IN_PROSE for line in lines[:-1])


def whole(item: Item) -> Rect:
    return item.whole or item.bounds


def line_box(item: Item) -> Rect:
    return item.line_box or whole(item)


def _faces(drawn: Drawn) -> list[Label]:
    """Each text in paint order, less the shadows and outlines of the same words under it."""
    by_words: dict[str, list[Label]] = {}
    for order in reversed(range(len(drawn.items))):
        if (item := drawn.items[order]).kind != "text":
            continue
        faces = by_words.setdefault(item.name.strip(), [])
        index = next((i for i, face in enumerate(faces) if _is_echo(item, face.item)), None)
        if index is None:
            faces.append(Label(item, order))
        else:
            faces[index] = Label(_with_echo(faces[index].item, item), order)
    return sorted((f for faces in by_words.values() for f in faces), key=lambda face: face.order)


def _offset(one: Item, other: Item) -> tuple[float, float]:
    (x, y), (other_x, other_y) = whole(one).center, whole(other).center
    return abs(x - other_x), abs(y - other_y)


def _is_echo(under: Item, face: Item) -> bool:
    across, down = _offset(under, face)
    if not whole(under).overlaps(whole(face)) and not down and under.colour == face.colour:
        return False  # A narrow letter, twice.
    near = max(across, down) <= max(_SHADOW_REACH * face.size, ROUNDING)
    return near and abs(under.size - face.size) <= _SHADOW_GROWTH * face.size


def _with_echo(face: Item, echo: Item) -> Item:
    """A shadow adds nothing to its face. Another part of the face itself does."""
    if not face.cuts or echo.colour != face.colour or max(_offset(face, echo)) > ROUNDING:
        return face
    parts = [face, echo]
    return _spanning(parts)._replace(name=face.name, whole=face.whole, line_box=face.line_box)


def _gap(left: Item, right: Item) -> float:
    return (line_box(right).x - line_box(left).right) / left.size


def _runs_on(drawn: Drawn, before: Label, after: Label) -> bool:
    """Whether one text was drawn straight after another, and carries on where that ends."""
    return is_next_run(before, after) and all(
        item.kind == "text" for item in drawn.items[before.order : after.order]
    )


def is_next_run(before: Label, after: Label) -> bool:
    """Whether one text carries on where another ends, on the same line and in a like size."""
    left, right = before.item, after.item
    if left.turned or not left.size or abs(left.size - right.size) > _SHADOW_GROWTH * left.size:
        return False
    if "\n" in left.name + right.name or not _level(line_box(left), line_box(right)):
        return False
    letters = len(before.name) == len(after.name) == 1
    # Text that has run into other text is not one label: the rules must see both.
    apart = letters or whole(right).x >= whole(left).right - _TOUCHING * left.size / 2
    near = -_TOUCHING <= _gap(left, right) <= (_SPACE if letters else _TOUCHING)
    return apart and near


def joined(runs: Sequence[Label], between: str = "") -> Label:
    """Several texts as one label, with a space wherever there is a gap, or else `between`."""
    items, name = [run.item for run in runs], runs[0].item.name
    for left, right in pairwise(items):
        name += (between or " " * (_gap(left, right) > _TOUCHING * 1.5)) + right.name
    return Label(_spanning(items)._replace(name=name), runs[0].order, tuple(runs))


def _spanning(items: Sequence[Item]) -> Item:
    """The first of `items`, grown to take in the rest."""
    return items[0]._replace(
        bounds=union(item.bounds for item in items),
        colour=items[0].colour if len({item.colour for item in items}) == 1 else None,
        whole=union(map(whole, items)),
        clipped=union(item.clipped or item.bounds for item in items),
        line_box=union(map(line_box, items)),
        parts=tuple(part for item in items for part in item.parts),
        cuts=frozenset().union(*(item.cuts for item in items)),
        missing="".join(dict.fromkeys("".join(item.missing for item in items))),
    )


def in_front(drawn: Drawn) -> list[Label]:
    """The texts in reading order, less those that a dialog or a pause has dimmed."""
    most = most_veiled(drawn)
    return [label for label in labels(drawn) if label.item.veiled <= most]


def most_veiled(drawn: Drawn) -> float:
    """How veiled a thing may be, and not be behind a dialog. Some games tint all that they draw."""
    read = [label.item for label in labels(drawn)] or drawn.items
    return min((item.veiled for item in read), default=0) + _BEHIND
