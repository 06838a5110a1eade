"""Writes baselines as small PNGs, and reads them back, naming any damage done to the file."""

from __future__ import annotations

import io
import struct
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from xxhash import xxh3_64

from harness.baselines.manifest import LFS_POINTER
from harness.imaging.grid import Mask, Pixels
from harness.imaging.pixels import decode_png, to_image
from harness.viewport import Size

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_HEADER = struct.Struct(">12x4sII")
_LEVEL, _PALETTE_LEVEL = 4, 6
"""Higher levels save a few hundredths on most pictures, and take two to eight times as long."""
RESTORE = "Restore it from version control, or record it again with `harness update`."


class Bitmap(NamedTuple):
    """The pixels of a golden or a patch."""

    pixels: Pixels
    opaque: Mask | None = None
    """None for a golden, which is opaque all over."""

    def names(self) -> Iterator[str]:
        """The file name that these pixels give, then others for when that one is taken."""
        pixels, opaque = self
        content = xxh3_64(str(pixels.shape[::-1]).encode())
        for part in [pixels] if opaque is None else [pixels * opaque, opaque]:
            content.update(np.ascontiguousarray(part).data)
        while True:
            yield f"{'golden' if opaque is None else 'patch'}-{content.hexdigest()[:12]}.png"
            content.update(b"again")

    def shrunk(self, size: Size) -> Bitmap:
        """Point-scaled as `pygame.transform.scale` does it. The format fixes this arithmetic."""
        steps = [(old << 16) // new for old, new in zip(self.pixels.shape[::-1], size, strict=True)]
        x, y = ((s // 2 + np.arange(new) * s) >> 16 for s, new in zip(steps, size, strict=True))
        pixels, opaque = self
        return Bitmap(pixels[y][:, x], None if opaque is None else opaque[y][:, x])


class BadPng(Exception):
    """A PNG that cannot be used. `cause` says why, in words that follow the file's name."""

    def __init__(self, cause: str, cure: str = RESTORE) -> None:
        super().__init__(f"{cause}.\n{cure}")
        self.cause = cause


def encode(bitmap: Bitmap) -> bytes:
    """`bitmap` as a PNG, with a palette if the colours fit one, which halves the file."""
    pixels, opaque = bitmap
    image, out = to_image(pixels), io.BytesIO()
    # Unlike np.unique, this gives up at the first colour too many. One is kept for clear.
    if counted := image.getcolors(255):
        image = _with_palette(bitmap, np.array([colour for _, colour in counted], np.uint32))
    elif opaque is not None:
        image.putalpha(Image.fromarray(opaque))
    image.save(out, "PNG", compress_level=_PALETTE_LEVEL if counted else _LEVEL)
    return out.getvalue()


def _with_palette(bitmap: Bitmap, colours: NDArray[np.uint32]) -> Image.Image:
    palette = np.sort(colours @ np.array([1 << 16, 1 << 8, 1], np.uint32))
    indexes = np.searchsorted(palette, bitmap.pixels).astype(np.uint8)
    if bitmap.opaque is None:
        image = Image.fromarray(indexes)
    else:
        image, palette = Image.fromarray((indexes + 1) * bitmap.opaque), np.insert(palette, 0, 0)
        image.info["transparency"] = 0
    image.putpalette(palette.tobytes(), "BGRX")
    return image


def decode(data: bytes, size: Size, *, patch: bool = False) -> Bitmap:
    """The picture in `data`, which must have `size`. Only a patch may have clear pixels."""
    _require_png(data, size)
    try:
        # Decoding alone skips the checksums of the pixel data.
        Image.open(io.BytesIO(data), formats=["PNG"]).verify()
        pixels, alpha = decode_png(data)
    except (OSError, SyntaxError, ValueError, IndexError):
        raise BadPng("is damaged" if b"IEND" in data else "is truncated") from None
    opaque = alpha == 255
    if not (opaque | (alpha == 0) if patch else opaque).all():
        raise BadPng(f"has {'partly ' if patch else ''}transparent pixels, which no frame has")
    return Bitmap(pixels, opaque if patch else None)


def _require_png(data: bytes, size: Size) -> None:
    if not data:
        raise BadPng("is empty")
    if data.startswith(LFS_POINTER):
        raise BadPng("is a Git LFS pointer, not the picture", "Run `git lfs pull`.")
    if data.startswith(b"\xff\xd8\xff"):
        raise BadPng("is a JPEG with a PNG's name")
    if not SIGNATURE.startswith(data[: len(SIGNATURE)]):
        if data.startswith((b"\x89PNG\n", b"\x89PNG\r")):
            raise BadPng(
                "had its line ends converted, as if it were text",
                f"Add `*.png binary` to .gitattributes. {RESTORE}",
            )
        raise BadPng("is not a PNG")
    if len(data) < _HEADER.size:
        raise BadPng("is truncated")
    # Before decoding, so that a small file cannot claim a vast picture.
    chunk, width, height = _HEADER.unpack_from(data)
    if chunk != b"IHDR":
        raise BadPng("is damaged")
    if (width, height) != size:
        raise BadPng(f"is {width}x{height}, but was recorded as {size[0]}x{size[1]}")
