"""Watch an OpenGL game take the pixels of its surfaces, which is how it uploads them."""

import sys
import weakref
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import pygame
from pygame import Rect, Surface
from xxhash import xxh3_64_intdigest

from harness.in_game.observers.drawing import layers
from harness.in_game.observers.drawing.layers import LogLayer
from harness.in_game.observers.drawing.marks import Mark
from harness.in_game.observers.drawing.patching import Function, put
from harness.in_game.observers.drawing.presenting import ShownItems
from harness.in_game.observers.drawing.sheets import SurfaceSheet
from harness.viewport import Box, Size

_LEAST_SIDE = 48
"""In pixels. Anything narrower is a sprite or a line of text, and not a whole interface."""
_MOST_KEPT = 8
"""Each is a copy of a surface, to be looked for in the picture. The largest are kept."""
_LARGEST_LABEL = 100_000
"""In pixels: a line of 800 by 125. Anything larger is looked for only as a whole interface."""
_MOST_LABELS = 128
"""Small uploads that are kept. The latest of each size outlast the earlier ones."""
_FLAT_VIEWS = ("0", "1")
"""The kinds of `get_view` that are for handing on, and not for drawing with."""

_watchers: "weakref.WeakSet[Uploads]" = weakref.WeakSet()


class _Upload(NamedTuple):
    copy: Surface
    frame: int
    view: Callable[[], Any] | None
    """Gives the game's view of the surface's memory, for as long as the game keeps it."""


class Uploads:
    """Copies of the surfaces that may be in a window's textures: the latest of each size,
    and the small ones that may each be a label.
    """

    def __init__(self) -> None:
        _install()
        _watchers.add(self)
        self._kept: list[_Upload] = []
        self._labels: dict[tuple[Size, int], Surface] = {}
        """By their size and the digest of their pixels, oldest first."""
        self._frame = 0

    def note(self, surface: Surface, pixels: Any) -> None:
        """The game has taken the `pixels` of `surface`, as bytes or else as a view."""
        size, view = Surface.get_size(surface), None if isinstance(pixels, bytes) else pixels
        if size[0] * size[1] <= _LARGEST_LABEL:
            raw = pixels if view is None else pygame.image.tobytes(surface, "BGRA")
            self._note_label(surface, (size, xxh3_64_intdigest(raw)))
        if min(size) < _LEAST_SIDE:
            return
        kept = [old for old in self._kept if old.frame == self._frame or old.copy.size != size]
        held = None if view is None else weakref.ref(view)
        kept.append(_Upload(Surface.copy(surface), self._frame, held))
        if len(kept) > _MOST_KEPT:
            kept.remove(min(kept, key=lambda upload: upload.copy.width * upload.copy.height))
        self._kept = kept

    def _note_label(self, surface: Surface, key: tuple[Size, int]) -> None:
        labels = self._labels
        labels[key] = labels.pop(key) if key in labels else Surface.copy(surface)
        if len(labels) > _MOST_LABELS:  # A counter makes a new one on each frame.
            commonest, _ = Counter(size for size, _ in labels).most_common(1)[0]
            del labels[next(old for old in labels if old[0] == commonest)]

    def present(
        self, shown: ShownItems, size: Size, viewport: Box, picture: Callable[[], Surface]
    ) -> None:
        """End a frame of `size`. `picture` gives its pixels, if its list is ever asked for."""
        for _, frame, held in self._kept:
            # A view that is kept can be uploaded on every frame, with no call that we see.
            if frame != self._frame and held and (view := held()) is not None:
                self.note(view.parent, view)
        pages, labels = [upload.copy for upload in self._kept], list(self._labels.values())
        layer = _Rendered(size, pages, labels, Rect(viewport), picture)
        shown.sheet = SurfaceSheet(size, clear=False, first=layer)
        shown.sheet.content = layer
        self._frame += 1


class _Rendered(LogLayer):
    """A frame that OpenGL drew. It holds what can be found in it of the uploaded surfaces."""

    def __init__(
        self,
        size: Size,
        uploads: list[Surface],
        labels: list[Surface],
        viewport: Rect,
        picture: Callable[[], Surface],
    ) -> None:
        self.size, self._uploads, self._viewport, self._picture = size, uploads, viewport, picture
        self._labels = labels
        self._marks: dict[bool, list[Mark]] = {}

    def marks(self, text_only: bool) -> Sequence[Mark]:
        if text_only not in self._marks:
            self._marks[text_only] = self._find(text_only)
        return self._marks[text_only]

    def _find(self, text_only: bool) -> list[Mark]:
        found: list[Mark] = []
        complete = False
        if self._uploads or self._labels:
            from harness.in_game.observers.drawing.find_uploads import find_marks

            found, complete = find_marks(
                self._uploads, self._labels, self._picture(), self._viewport, text_only
            )
        return found if complete else [*found, *layers.unseen(self.size, "opengl").marks(False)]


@cache
def _install() -> None:
    for name in ("tobytes", "tostring"):
        put(pygame.image, name, _noting(getattr(pygame.image, name)))
    put(Surface, "get_buffer", _noting(Surface.get_buffer))
    watched: Any = Surface.get_view

    def get_view(surface: Surface, kind: str = "2", /) -> Any:
        # Otherwise the surface is taken to have been drawn on in ways that cannot be followed.
        handed_on = kind in _FLAT_VIEWS and _watchers
        return (watched.__wrapped__ if handed_on else watched)(surface, kind)

    put(Surface, "get_view", _noting(get_view))


def _noting(native: Function) -> Function:
    def noting(*args: Any, **options: Any) -> Any:
        pixels = native(*args, **options)
        if not sys._getframe(1).f_globals.get("__name__", "").startswith("harness."):
            surface = args[0] if args else options["surface"]
            for watcher in _watchers:
                watcher.note(surface, pixels)
        return pixels

    return noting
