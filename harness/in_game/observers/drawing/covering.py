"""What is left of a mark when something is drawn over it."""

from functools import lru_cache
from itertools import product

from pygame import Rect

from harness.in_game.observers.drawing.marks import Alpha, Mark
from harness.targets import Affine

HIDES = 0.98
"""The alpha from which nothing can be made out underneath: 250 of 255."""
MOST_PIECES = 32
"""A mark in more pieces is a backdrop full of holes, and further small holes are not counted."""
_VEILED_SHARE = 0.25
"""How much of a mark a veil must lie over to dim it. Less is a passing sprite or a soft edge."""
_TEXT_GRID, _OTHER_GRID = (8, 3), (4, 4)
"""The columns and rows of points at which a see-through cover is tried."""
_SPECK = 12
"""In pixels: a star or a spark, of which there may be hundreds, is tried at one point."""


def hide(mark: Mark, cover: Rect) -> None:
    """Take a rectangle out of a mark."""
    hits = cover.collidelistall(mark.pieces)
    if not hits:
        return
    left = [piece for index, piece in enumerate(mark.pieces) if index not in hits]
    for index in hits:
        left += _around(mark.pieces[index], cover)
    if len(left) <= MOST_PIECES:
        mark.pieces = left


def _around(piece: Rect, cover: Rect) -> list[Rect]:
    hole = piece.clip(cover)
    sides = (
        Rect(piece.x, piece.y, piece.w, hole.y - piece.y),
        Rect(piece.x, hole.bottom, piece.w, piece.bottom - hole.bottom),
        Rect(piece.x, hole.y, hole.x - piece.x, hole.h),
        Rect(hole.right, hole.y, piece.right - hole.right, hole.h),
    )
    return [side for side in sides if side]


def overlay(mark: Mark, cover: Rect, alpha: Alpha) -> None:
    """Hide or dim a mark under something that is within `cover`, and as solid as `alpha` says."""
    seen, is_text = mark.seen, mark.whole is not None
    region = seen.clip(cover)
    large = region.w * region.h >= _VEILED_SHARE * seen.w * seen.h
    if not region or not (large or is_text):
        return
    grid = _TEXT_GRID if is_text else (1, 1) if max(seen.size) <= _SPECK else _OTHER_GRID
    cells = _solid_cells(mark.solid, mark.to_here, tuple(region), grid)
    alphas = [alpha(cell.x + cell.w / 2, cell.y + cell.h / 2) for cell in cells]
    showing = [value for value in alphas if value < HIDES]
    if cells and not showing:
        hide(mark, region)
        return
    if is_text:
        for cell, value in zip(cells, alphas, strict=True):
            if value >= HIDES:
                hide(mark, cell)
    if large and showing:
        mark.clear *= 1 - sorted(showing)[(len(showing) - 1) // 2]  # The median.


@lru_cache(maxsize=64)  # Each layer of a backdrop asks this again of all the layers under it.
def _solid_cells(
    solid: Alpha | None, to_here: Affine, region: tuple[int, ...], grid: tuple[int, int]
) -> list[Rect]:
    """`region` in cells, less those in which a mark with that `solid` and `to_here` is clear."""
    left, top, width, height = region
    across, down = _spans(left, width, grid[0]), _spans(top, height, grid[1])
    cells = [Rect(x, y, w, h) for (y, h), (x, w) in product(down, across)]
    if solid is None:
        return cells
    a, b, c, d, tx, ty = to_here.inverse()
    middles = ((x + w / 2, y + h / 2) for x, y, w, h in cells)
    alphas = (solid(a * x + b * y + tx, c * x + d * y + ty) for x, y in middles)
    return [cell for cell, alpha in zip(cells, alphas, strict=True) if alpha >= HIDES]


def _spans(start: int, length: int, count: int) -> list[tuple[int, int]]:
    count = min(count, length)
    edges = [start + length * step // count for step in range(count + 1)]
    return [(edges[step], edges[step + 1] - edges[step]) for step in range(count)]
