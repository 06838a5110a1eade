"""A sheet: the log of what has been drawn on one surface, kept for as long as the surface is."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import ClassVar

from pygame import SRCALPHA, Rect, Surface

from harness.in_game.observers.drawing import layers, replay
from harness.in_game.observers.drawing.layers import Faded, Known, LogLayer
from harness.in_game.observers.drawing.pictures import PictureLayer, Stencil
from harness.in_game.observers.drawing.replay import DrawPlace, Entry
from harness.in_game.observers.drawing.shapes import ShapeLayer
from harness.viewport import Size

LONGEST_LOG = 20_000
"""The entries at which a log is tidied: ten very busy frames, and about 2 MB."""
_NEWEST = 500
"""The entries that are kept whole, of a log that is too long to list: a level's sprites and HUD."""
_BUSY = 100
"""The entries above which a frame is busy. Logging so many takes about 50 microseconds."""
_HEAVIEST = 100_000
"""The weight at which a log is tidied: at most about 25 MB, with all that it holds on to."""
_DEEPEST = 24
"""The nesting at which a log is tidied, far within Python's limit on recursion. Only a game that
keeps feeding a surface back into itself gets there."""
_MOST_SIFTED = 400
"""The entries up to which repeats are dropped. A log that outgrows this has few of them."""
_MOST_LENT = 2_000
"""How many subsurfaces a sheet remembers. Some games cut new ones from an image every frame."""

address = object.__hash__
"""Tells one living object from another, as `id` does. That raises an audit event, which the
isolation's hook would make slower than a small blit."""
by_address: dict[int, SurfaceSheet] = {}


class SurfaceSheet:
    """The sheet of a subsurface shares the log of its `root`, at an offset."""

    watching: ClassVar[bool] = True
    """Whether busy frames are logged too."""
    tracer: ClassVar[Callable[[LogLayer], LogLayer] | None] = None
    """While `trails` is on, it wraps each layer with the calls that are drawing it."""
    __slots__ = (
        "_adds_up", "_last", "_lent", "_taken", "_weight", "alive", "clear", "content", "log",
        "picture", "place", "quick_area", "room", "root", "size", "was_drawn_on",
    )  # fmt: skip

    def __init__(self, size: Size, clear: bool, first: LogLayer | None = None) -> None:
        self.size, self.place = size, replay.all_of(size)
        self.clear = clear
        """Whether its pixels have alpha."""
        self.root: SurfaceSheet | None = None
        self.log: list[Entry] = [] if first is None else [(first, 0, 0, self.place)]
        self.content: LogLayer | None = None
        """What it holds, until it is next drawn on."""
        self.picture: LogLayer | None = None
        """The same, faded by the surface's own alpha: what a blit of it draws."""
        self.quick_area = 0
        """A picture of fewer pixels can go straight on the log. It is 0 while `add` has work,
        and -1 while the rest of a busy frame is let go by."""
        self.room = LONGEST_LOG
        """How long the log may grow before `add` must look at it."""
        self.alive: object = None
        self.was_drawn_on = False
        self._lent: set[SurfaceSheet] | None = None
        self._last: PictureLayer | None = None
        self._taken: PictureLayer | None = None
        """Its last picture, even if that has been painted over. A still screen draws it again."""
        self._adds_up = False
        """Whether the log goes on from that picture's, as for a game that never clears."""
        self._weight = 0

    def add(self, layer: LogLayer, x: int = 0, y: int = 0, place: DrawPlace | None = None) -> None:
        """Note that `layer` was drawn at (x, y)."""
        root, place, (width, height) = self.root or self, place or self.place, layer.size
        if self.quick_area <= 0:
            root.changed()
            root.was_drawn_on = True
            self.quick_area = self.size[0] * self.size[1]
            if self.root is not None:
                root.lend(self)
        if tracer := SurfaceSheet.tracer:
            layer, self.quick_area = tracer(layer), 0  # So that the next layer comes here too.
        everything = width >= root.size[0] and height >= root.size[1]
        if everything and layer.opaque and place.within(layer, x, y).size == root.size:
            root._start_again()
        root.log.append((layer, x, y, place))
        root._weight += layer.weight
        if root.room == _BUSY < len(root.log):
            root.lose()
            root.quick_area = -1
        elif root._weight > _HEAVIEST or len(root.log) > LONGEST_LOG:
            root.tidy()

    def _start_again(self) -> None:
        """All of it is painted over. If that ends a busy frame, the next is likely to be one."""
        busy = len(self.log) > _BUSY or (self.log and self.log[0][0] is _LOST)
        self.room = _BUSY if busy and not SurfaceSheet.watching else LONGEST_LOG
        self.log.clear()
        self._last, self._weight, self._adds_up = None, 0, False

    def lose(self) -> None:
        """Something was drawn, and what it was is not known."""
        root = self.root or self
        root.changed()
        root.log[:] = [(_LOST, 0, 0, replay.all_of(root.size))]

    def changed(self) -> None:
        """Forget the pictures that were taken of it and of its subsurfaces."""
        self.content = self.picture = None
        if self._lent:
            for part in self._lent:
                part.content = part.picture = None
                part.quick_area = 0
            self._lent = None

    def lend(self, part: SurfaceSheet) -> None:
        """Remember a subsurface that has a picture, or that adds to the log by itself."""
        if self._lent is not None and len(self._lent) > _MOST_LENT:
            self.changed()
        if self._lent is None:
            self._lent = set()
        self._lent.add(part)

    def tidy(self) -> None:
        """Shorten the log: drop what is buried, and if that is not enough, work out the rest."""
        self.log[:] = replay.without_buried(self.log)
        if len(self.log) > LONGEST_LOG / 2:
            self._keep_newest()
        rest: LogLayer = PictureLayer(self.size, self.log, None)
        if rest.depth > _DEEPEST or rest.weight > _HEAVIEST / 2:
            rest = Known(self.size, rest.marks(False))
            self.log[:] = [(rest, 0, 0, replay.all_of(self.size))]
        self._last, self._weight = None, rest.weight

    def _keep_newest(self) -> None:
        """Of the older entries, keep only the text. No list has room for the rest of them.

        To work out where each of a large level's tiles shows would take longer than to build it.
        """
        texts = PictureLayer(self.size, self.log[:-_NEWEST], None).marks(True)
        older = Known(self.size, [*layers.unseen(self.size, "too-many").marks(False), *texts])
        self.log[:-_NEWEST] = [(older, 0, 0, replay.all_of(self.size))]

    def take(self, stencil: Stencil | None) -> LogLayer:
        """A picture of the log as it is now, which is kept as `content`."""
        if self._adds_up and len(self.log) <= _MOST_SIFTED:
            self.log[:] = replay.without_repeats(self.log)
        same = self._taken and self._taken.is_of(self.log, stencil)
        picture = self._taken if self._taken and same else self._next_picture(stencil)
        # One heavy frame is dropped with the next. Only a log that goes on can outgrow its room.
        if picture.depth > _DEEPEST or (self._adds_up and picture.weight > _HEAVIEST):
            self.tidy()
            picture = PictureLayer(self.size, self.log, stencil)
        self.content, self.quick_area = picture, 0
        self._taken, self._adds_up = picture, True
        self._last = picture if stencil is None else None
        for part in self._lent or ():
            part.quick_area = 0
        return picture

    def _next_picture(self, stencil: Stencil | None) -> PictureLayer:
        """Build on the last one, so that a game that never clears is not replayed for each list."""
        last, count = self._last, len(self._last.log) if self._last else 0
        if (
            last is None
            or not 0 < count <= len(self.log)
            or self.log[count - 1] is not last.log[-1]
        ):
            return PictureLayer(self.size, self.log, stencil)
        if (marks := last.worked_out(text_only=False)) is not None:
            self.log[:count] = [(Known(self.size, marks), 0, 0, replay.all_of(self.size))]
            self._weight = 0
            return PictureLayer(self.size, self.log, stencil)
        picture, texts = PictureLayer(self.size, self.log, stencil), last.worked_out(text_only=True)
        picture.early_texts = last.early_texts if texts is None else (count, texts)
        return picture

    def clip_to(self, clip: Rect) -> None:
        x, y, edge, _ = self.place
        self.place = DrawPlace(x, y, edge, None if clip.size == self.size else clip.move(x, y))


_LOST = layers.unseen((1 << 15, 1 << 15), "unwatched")


def of(surface: Surface) -> SurfaceSheet:
    """The sheet of a surface. One that is met for the first time is taken to be blank."""
    sheet = by_address.get(address(surface))
    if sheet is not None:
        return sheet
    parent = Surface.get_abs_parent(surface)
    sheet = _new(surface, None)
    if parent is not surface:
        x, y = Surface.get_abs_offset(surface)
        sheet.root = of(parent)
        sheet.log, sheet.place = sheet.root.log, DrawPlace(x, y, Rect((x, y), sheet.size))
    elif not sheet.clear:
        sheet.log.append(
            (ShapeLayer(sheet.size, (0, 0, 0), False, "rect", True), 0, 0, sheet.place)
        )
    return sheet


def begin(surface: Surface, first: LogLayer, exact: bool = False) -> None:
    """Start the sheet of a new surface that holds `first`.

    If `exact`, that layer knows where the surface is see-through, and no sample need be taken.
    """
    if tracer := SurfaceSheet.tracer:
        first = tracer(first)
    sheet = _new(surface, first)
    if exact and first.depth < _DEEPEST and _see_through(surface, sheet):
        sheet.content = first
        if Surface.get_alpha(surface) in (None, 255):
            sheet.picture = first


def _new(surface: Surface, first: LogLayer | None) -> SurfaceSheet:
    key = address(surface)
    sheet = SurfaceSheet(Surface.get_size(surface), Surface.get_masks(surface)[3] != 0, first)
    forget = by_address.pop  # Held here, because a surface may outlive this module's globals.
    sheet.alive = weakref.ref(surface, lambda _: forget(key, None))
    by_address[key] = sheet
    return sheet


def _see_through(surface: Surface, sheet: SurfaceSheet) -> bool:
    blends = sheet.clear and Surface.get_flags(surface) & SRCALPHA
    return bool(blends) or Surface.get_colorkey(surface) is not None


def content_of(surface: Surface) -> LogLayer:
    """What a surface holds now: what a copy of it would hold."""
    sheet = of(surface)
    if sheet.content is not None:
        return sheet.content
    sampled = all(sheet.size) and _see_through(surface, sheet)
    stencil = Stencil(surface, sheet.size) if sampled else None
    if sheet.root is None:
        return sheet.take(stencil)
    whole, place = content_of(Surface.get_abs_parent(surface)), replay.all_of(sheet.size)
    entry = whole, -sheet.place.x, -sheet.place.y, place.cropped(place.edge)
    sheet.root.lend(sheet)
    sheet.content = PictureLayer(sheet.size, [entry], stencil)
    return sheet.content


def picture_of(surface: Surface) -> LogLayer:
    """What a blit of a surface would draw now."""
    sheet = of(surface)
    if sheet.picture is None:
        content, alpha = content_of(surface), Surface.get_alpha(surface)
        sheet.picture = content if alpha in (None, 255) else Faded(content, alpha / 255)
    return sheet.picture
