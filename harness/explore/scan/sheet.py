"""The contact sheet: the game on every device, with its targets and what was found."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from harness.results.cell import CellResult, Pictures, ScreenLayout

_WIDTH, _HEIGHT, _GAP, _CAPTION, _LEAST_TILE = 2000, 380, 28, 62, 190
_PAPER, _INK, _FAINT = "#16181d", "#f0f2f5", "#9aa3b2"
_GOOD, _WARNING, _BAD = "#4cd98a", "#ffc94d", "#ff6b6b"


def contact_sheet(title: str, cells: Sequence[CellResult], folder: Path) -> Image.Image:
    """`folder` holds the cells' pictures. The first cell's targets are named."""
    tiles = [_tile(cell, folder, named=cell is cells[0]) for cell in cells]
    places, x, y = [], _GAP, 2 * _GAP + 24
    for tile in tiles:
        if x > _GAP and x + tile.width + _GAP > _WIDTH:
            x, y = _GAP, y + tile.height + _GAP // 2
        places.append((x, y))
        x += tile.width + _GAP
    width = max(x + tile.width for (x, _), tile in zip(places, tiles, strict=True)) + _GAP
    sheet = Image.new("RGB", (max(width, 900), y + tiles[-1].height + _GAP // 2), _PAPER)
    ImageDraw.Draw(sheet).text((_GAP, _GAP), title, _INK, ImageFont.load_default(24))
    for place, tile in zip(places, tiles, strict=True):
        sheet.paste(tile, place)
    return sheet


def _tile(cell: CellResult, folder: Path, named: bool) -> Image.Image:
    layout, font = cell.layout, ImageFont.load_default(15)
    screen = Image.new("RGB", (_LEAST_TILE, _HEIGHT))
    if layout and cell.pictures:
        scale = min(_HEIGHT / layout.size[1], (_WIDTH - 2 * _GAP) / layout.size[0])
        screen = _screen(layout, cell.pictures, folder, scale)
        _outline_targets(screen, cell, layout, scale, named)
    size = f"  {layout.size[0]}x{layout.size[1]}" if layout and not cell.device[0].isdigit() else ""
    errors = dict.fromkeys(f.code for f in cell.findings if f.severity == "error")
    warnings = dict.fromkeys(f.code for f in cell.findings if f.code not in errors)
    captions = [
        (cell.device + size, _INK),
        (", ".join(errors), _BAD) if errors else ("passed", _GOOD),
        (", ".join(warnings), _WARNING),
    ]
    width = max(screen.width, *(round(font.getlength(text)) for text, _ in captions))
    tile = Image.new("RGB", (width, _HEIGHT + _CAPTION + 8), _PAPER)
    tile.paste(screen)
    pen = ImageDraw.Draw(tile)
    pen.rectangle((0, 0, screen.width - 1, screen.height - 1), outline=_FAINT)
    for row, (text, colour) in enumerate(captions):
        pen.text((0, _HEIGHT + 8 + 20 * row), text, colour, font)
    return tile


def _screen(layout: ScreenLayout, pictures: Pictures, folder: Path, scale: float) -> Image.Image:
    width, height = (max(1, round(side * scale)) for side in layout.size)
    screen = Image.new("RGB", (width, height), pictures.bars or 0)
    x, y, across, down = (round(number * scale) for number in pictures.area)
    with Image.open(folder / pictures.actual) as picture:
        size = max(across, 1), max(down, 1)
        screen.paste(picture.resize(size, Image.Resampling.LANCZOS, reducing_gap=2), (x, y))
    return screen


def _outline_targets(
    screen: Image.Image, cell: CellResult, layout: ScreenLayout, scale: float, named: bool
) -> None:
    faulted = {name for f in cell.findings if f.severity == "error" for name in f.targets}
    pen, font = ImageDraw.Draw(screen), ImageFont.load_default(11)
    for name, outline in layout.targets:
        points = [(x * scale, y * scale) for x, y in outline]
        pen.polygon(points, outline="black", width=3)
        pen.polygon(points, outline=_BAD if name in faulted else _GOOD, width=2)
        if named:
            corner = min(x for x, _ in points) + 2, max(min(y for _, y in points), 6)
            left, top, right, bottom = pen.textbbox(corner, name, font, "lm")
            pen.rectangle((left - 2, top - 1, right + 2, bottom + 1), _GOOD)
            pen.text(corner, name, "black", font, "lm")
