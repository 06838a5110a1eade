"""Watch text being rendered, by `pygame.font` and `pygame.freetype`."""

import unicodedata
from functools import lru_cache
from typing import Any
from weakref import WeakSet

import pygame
import pygame.font
import pygame.freetype
from pygame import Color, Rect, Surface

from harness.in_game.observers.drawing import sheets
from harness.in_game.observers.drawing.layers import Known
from harness.in_game.observers.drawing.marks import Mark, MarkOrigin
from harness.in_game.observers.drawing.patching import follow
from harness.in_game.observers.drawing.shapes import ShapeLayer
from harness.viewport import Box

_FreeType: Any = pygame.freetype.Font
_render, _metrics = pygame.font.Font.render, pygame.font.Font.metrics
_freetype_metrics = _FreeType.get_metrics
_copy, _set_colorkey = Surface.copy, Surface.set_colorkey

_NO_CHARACTER = "\U0010fffd"
"""The last code point for private use. A font draws it as it draws whatever it lacks."""
_REMEMBERED = 2_000
"""How many texts keep their measurements. Most games render the same few on every frame."""
_measured: dict[object, tuple[MarkOrigin, tuple[Box, ...]]] = {}

stand_in_fonts: WeakSet[Any] = WeakSet()
"""The fonts that the harness has opened in place of a system font."""
stand_in_families: set[str] = set()
"""The same, by name, where the game was given a file to open for itself."""


def install() -> None:
    follow(pygame.font.Font, "render", _rendered)
    follow(_FreeType, "render", _freetype_rendered)
    follow(_FreeType, "render_to", _freetype_rendered_to)


def _words(text: str | bytes | None) -> str:
    return text.decode("utf-8", "replace") if isinstance(text, bytes) else str(text or "")


def _stands_in(font: Any) -> bool:
    return font.name in stand_in_families or font in stand_in_fonts


@lru_cache(maxsize=_REMEMBERED)
def _layer(origin: MarkOrigin, inks: tuple[Box, ...], colour: tuple[int, ...]) -> Known:
    """The same text gives the same layer, so that a screen which is drawn again is known by it."""
    marks, lines = [], [Rect(ink) for ink in inks]
    if lines and origin.name.strip():
        box, (red, green, blue, alpha) = lines[0].unionall(lines), Color(colour)
        marks.append(Mark(origin, box, lines, (red, green, blue), alpha / 255, ink=box, whole=box))
    layer = Known(origin.size, marks)
    layer.area = origin.size[0] * origin.size[1]
    return layer


def _begin(made: Surface, text: Known, background: Any) -> None:
    if background is None:
        sheets.begin(made, text, exact=True)
    else:
        sheets.begin(made, ShapeLayer(text.size, Color(background), True, "rect", True))
        sheets.of(made).add(text)


def _rendered(
    made: Surface,
    font: pygame.font.Font,
    text: str | bytes | None,
    antialias: bool,
    color: Any,
    bgcolor: Any = None,
    wraplength: int = 0,
) -> None:
    words, size = _words(text), made.get_size()
    style = font.name, font.style_name, font.point_size, font.bold, font.italic, font.underline
    key = words, size, style, font.align, bool(antialias), wraplength, _stands_in(font)
    if (known := _measured.get(key)) is None:
        origin = MarkOrigin(
            "text", words, size, font_size=font.point_size, missing=_lacks(font, words)
        )
        origin = origin._replace(stand_in=_stands_in(font))
        step = font.get_linesize() if wraplength or "\n" in words else size[1]
        known = origin, _ink(made, bgcolor, step)
        if len(_measured) >= _REMEMBERED:
            _measured.clear()
        if known[1]:  # Text that has faded right out has no ink, for now.
            _measured[key] = known
    # pygame.font pays no heed to the alpha of either colour.
    _begin(made, _layer(*known, Color(color)[:3]), None if bgcolor is None else Color(bgcolor)[:3])


def _ink(made: Surface, background: Any, step: int) -> tuple[Box, ...]:
    """Around the ink of each line, where the lines are `step` pixels apart."""
    if background is not None:
        made = _copy(made)
        _set_colorkey(made, background)
    (width, height), step = made.get_size(), max(step, 1)
    if height < 1.5 * step:
        inks = [made.get_bounding_rect()]
    else:
        bands = [Rect(0, top, width, min(step, height - top)) for top in range(0, height, step)]
        inks = [Surface.subsurface(made, b).get_bounding_rect().move(b.topleft) for b in bands]
    return tuple((ink.x, ink.y, ink.w, ink.h) for ink in inks if ink)


def _lacks(font: pygame.font.Font, words: str) -> str:
    """SDL_ttf does not say, so look for characters that come out as a sure absentee does."""
    absent = _metrics(font, _NO_CHARACTER)
    alike = [c for c in _drawable(words) if _metrics(font, c) in (absent, [None])]
    if not alike:
        return ""
    box = _pixels(font, _NO_CHARACTER)
    # Where the font's stand-in is blank, it does very well for a space.
    return "".join(c for c in alike if _pixels(font, c) == box and (any(box) or not c.isspace()))


def _pixels(font: pygame.font.Font, character: str) -> bytes:
    try:
        return pygame.image.tobytes(_render(font, character, True, "white"), "RGBA")[3::4]
    except pygame.error:  # It has no width.
        return b""


def _drawable(words: str) -> list[str]:
    """Each character once, less line ends and those that only steer their neighbours."""
    return [
        character
        for character in dict.fromkeys(words)
        if character not in "\n\r\ufe0e\ufe0f" and unicodedata.category(character) != "Cf"
    ]


def _freetype_origin(
    font: Any, text: Any, size: Any, rotation: int, pixels: tuple[int, int]
) -> MarkOrigin:
    words, size = _words(text), size or font.size
    points = (size[1] or size[0]) if isinstance(size, tuple) else size
    lacks = "".join(c for c in _drawable(words) if _freetype_metrics(font, c, size) == [None])
    em = points * font.resolution / 72
    origin = MarkOrigin("text", words, pixels, font_size=em, rotation=rotation or font.rotation)
    return origin._replace(missing=lacks, stand_in=_stands_in(font))


def _freetype_colour(font: Any, fgcolor: Any) -> tuple[int, ...]:
    return tuple(Color(font.fgcolor if fgcolor is None else fgcolor))


def _freetype_background(font: Any, bgcolor: Any) -> Color | None:
    background = Color(font.bgcolor if bgcolor is None else bgcolor)
    return background if background.a else None


def _freetype_rendered(
    result: tuple[Surface, Rect],
    font: Any,
    text: Any,
    fgcolor: Any = None,
    bgcolor: Any = None,
    style: int = pygame.freetype.STYLE_DEFAULT,
    rotation: int = 0,
    size: Any = 0,
) -> None:
    made, background = result[0], _freetype_background(font, bgcolor)
    origin = _freetype_origin(font, text, size, rotation, made.get_size())
    lines = _ink(made, background, made.get_height())
    _begin(made, _layer(origin, lines, _freetype_colour(font, fgcolor)), background)


def _freetype_rendered_to(
    drawn: Rect,
    font: Any,
    surf: Surface,
    dest: Any,
    text: Any,
    fgcolor: Any = None,
    bgcolor: Any = None,
    style: int = pygame.freetype.STYLE_DEFAULT,
    rotation: int = 0,
    size: Any = 0,
) -> None:
    if not drawn:
        return
    sheet, (x, y) = sheets.of(surf), (int(dest[0]), int(dest[1]))
    if font.origin:
        offset = _FreeType.get_rect(font, text, style, rotation, size)
        x, y = x + offset.x, y - offset.y
    if (background := _freetype_background(font, bgcolor)) is not None:
        paper = ShapeLayer(drawn.size, background, True, "rect", True)
        paper.blend = True
        sheet.add(paper, x, y)
    origin = _freetype_origin(font, text, size, rotation, drawn.size)
    sheet.add(_layer(origin, ((0, 0, *drawn.size),), _freetype_colour(font, fgcolor)), x, y)
