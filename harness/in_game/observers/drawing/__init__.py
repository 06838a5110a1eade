"""Watch what a game draws, and list what is on a surface or a renderer now.

Each drawing call adds an entry to its surface's log (`sheets`), naming a layer that never changes
(`layers`, `pictures`, `shapes`, `blending`). An opaque cover empties the log. Only when the list is
asked for is the log replayed (`replay`, `covering`) into `marks`, and those into items (`listing`).
It is all plain Python data, so a forked child carries on with it.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from pygame import Rect, Surface

from harness.in_game.observers.drawing import (
    listing,
    sheets,
    watch_blits,
    watch_shapes,
    watch_surfaces,
    watch_text,
    watch_textures,
)
from harness.in_game.observers.drawing.layers import Known, Replacing
from harness.in_game.observers.drawing.marks import UNMOVED
from harness.protocol.drawn import Drawn
from harness.targets import Affine, Placed
from harness.viewport import Size

__all__ = ["declare", "end_frame", "forget", "install", "read", "restart", "watch"]

_installed = False
_targets: list[Placed] | None = None
_canvas_frame_ended = False


def install() -> None:
    """Patch pygame, for good. Do so before the game imports anything."""
    global _installed
    if not _installed:
        _installed = True
        for part in (watch_blits, watch_shapes, watch_surfaces, watch_text, watch_textures):
            part.install()


def watch(on: bool) -> None:
    """Switch the log on or off. It starts on.

    A surface that is drawn on while it is off is "unwatched" until it is painted over. Texts and
    images that are made meanwhile keep their names.
    """
    sheets.Sheet.watching = on
    if not on:
        for sheet in list(sheets.by_id.values()):
            sheet.quick_area = 0


def forget(surface: Surface) -> None:
    """Take `surface` to be empty. Call it when a window's surface has been given new pixels."""
    sheets.by_id.pop(id(surface), None)
    sheet = sheets.of(surface)
    sheet.add(Replacing(Known(sheet.size, [])))


def read(
    drawable: Any,
    screen: Size | None = None,
    to_screen: Affine = UNMOVED,
    stage: Sequence[int] | None = None,
    text_only: bool = False,
) -> Drawn:
    """List what is on a surface or a renderer now.

    `to_screen` maps its pixels to those of a `screen`, which is the surface's own size unless
    given. `stage` is where the game's design lies there. `text_only` is much quicker among sprites.
    """
    if isinstance(drawable, Surface):
        sheet, content = sheets.of(drawable), sheets.content_of(drawable)
    else:
        sheet = watch_textures.sheet_of(drawable)
        content = sheet.content or sheet.take(None)
    whole, marks = Rect((0, 0), screen or sheet.size), content.marks(text_only)
    if sheet.root is None and not text_only:
        sheet.settle(content)  # A game that never clears is not replayed from its start again.
    drawn = listing.listed(marks, to_screen, whole, whole if stage is None else Rect(*stage))
    if _targets is None:
        return drawn
    placed = tuple(Placed(target, to_window.then(to_screen)) for target, to_window in _targets)
    return drawn._replace(targets=placed)


def declare(targets: Iterable[Placed]) -> None:
    """A canvas has drawn a frame with these targets, in the pixels of the window."""
    global _targets, _canvas_frame_ended
    kept = [] if _targets is None or _canvas_frame_ended else _targets
    _targets, _canvas_frame_ended = [*kept, *targets], False


def end_frame() -> None:
    """The next canvas to draw starts a new set of targets. Until one does, these stay."""
    global _canvas_frame_ended
    _canvas_frame_ended = True


def restart() -> None:
    """Begin a new cell in this process: watching, and with no canvas's targets."""
    global _targets
    _targets = None
    watch(True)
