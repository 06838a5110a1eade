"""The rectangles in a running game's memory, and what the game calls them."""

import gc
import re
import traceback
from collections.abc import Collection, Iterable, Iterator, Sequence
from types import FrameType, ModuleType
from typing import Any, NamedTuple

import pygame

_RECTS = pygame.Rect, pygame.FRect
_LABELS = ("text", "label", "title", "text_input", "caption", "msg", "name")
_SIDES = ("x",), ("y",), ("width", "w"), ("height", "h")
_FILLER = re.compile(r"|self|element|item|widget|button|btn|text|image|img|bounds|.*(rect|box)")


class HeapRect(NamedTuple):
    """A rectangle that the game holds, and its likely name."""

    box: tuple[float, ...]
    name: str
    labelled: bool
    """Whether `name` is text that lies beside the rectangle, rather than a variable's name."""


def find_rects(top: FrameType, scopes: Collection[dict[str, Any]]) -> Iterator[HeapRect]:
    """Looks through all objects, the variables of the stack under `top`, and `scopes`."""
    things = gc.get_objects()
    owners = [(thing, fields) for thing in things if (fields := _fields(thing))]
    tables = [thing for thing in things if type(thing) is dict]
    tables += [frame.f_locals for frame, _ in traceback.walk_stack(top)]
    # The collector does not track a table that holds only rectangles and strings.
    tables += [fields for _, fields in owners]
    tables += [part for table in tables for part in list(table.values()) if type(part) is dict]
    rows: list[Sequence[Any]] = [row for row in things if type(row) is list]
    holders = [*rows, *(list(table.values()) for table in tables)]
    rows += [part for holder in holders for part in holder if type(part) is tuple]
    rows += [list(scope.values()) for scope in scopes]

    called: dict[int, str] = {}
    for table in (*reversed(tables), *scopes):
        for key, value in list(table.items()):
            mine = isinstance(key, str) and id(value) not in called
            if mine and (type(value) in _RECTS or _fields(value)) and (name := _slug(key)):
                called[id(value)] = name

    for owner, fields in [*owners, *((None, table) for table in (*tables, *scopes))]:
        rects = [value for value in list(fields.values()) if type(value) in _RECTS]
        boxes = [*map(tuple, rects), *_loose_box(fields)]
        label = _label(fields) if boxes and len(rects) <= 3 else ""
        for box, rect in zip(boxes, [*rects, None], strict=False):
            name = label or called.get(id(rect)) or called.get(id(owner)) or _kind(owner)
            yield HeapRect(box, name, bool(label))
    for row in rows:
        if rects := [value for value in row if type(value) in _RECTS]:
            words = [word for word in row if type(word) is str] if len(row) <= 6 else []
            label = _slug(words[0]) if len(words) == len(rects) == 1 else ""
            yield from (HeapRect(tuple(rect), label, bool(label)) for rect in rects)


def _fields(thing: object) -> dict[str, Any]:
    """An instance's attributes, got without running any of the game's own code."""
    kind = type(thing)
    if not kind.__dictoffset__ or issubclass(kind, type | ModuleType):
        return {}
    try:
        fields = object.__getattribute__(thing, "__dict__")
    except AttributeError:
        return {}
    return fields if type(fields) is dict else {}


def _get(fields: dict[str, Any], names: Iterable[str], kinds: tuple[type, ...]) -> Any:
    values = (fields.get(prefix + name) for name in names for prefix in ("", "_"))
    return next((value for value in values if type(value) in kinds), None)


def _kind(owner: object) -> str:
    """ButtonPlay is "play"."""
    name = type(owner).__name__
    return _slug(name) if "Button" in name else ""


def _label(fields: dict[str, Any]) -> str:
    return _slug(_get(fields, _LABELS, (str,)) or "")


def _loose_box(fields: dict[str, Any]) -> Iterator[tuple[float, ...]]:
    """Many buttons keep four numbers, and no Rect."""
    if "x" in fields or "_x" in fields:
        box = tuple(_get(fields, names, (int, float)) for names in _SIDES)
        if None not in box:
            yield box


def _slug(name: str) -> str:
    words = re.split(r"[\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name[:60]).lower())
    slug = "_".join(word for word in words if not _FILLER.fullmatch(word))
    # Shorter is a loop's variable, and longer is prose.
    return slug if 2 < len(slug) <= 24 or slug.isdigit() or slug in ("ok", "no", "go", "up") else ""
