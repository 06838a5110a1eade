"""PNG files that may have met Git, an editor or an optimiser on the way."""

from __future__ import annotations

import io
import struct
from typing import NamedTuple

from PIL import Image

from harness.baselines.manifest import LFS_POINTER
from harness.grid import Mask, Pixels
from harness.pixels import decode_png
from harness.viewport import Size

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_HEADER = struct.Struct(">12x4sII")
RESTORE = "Restore it from version control, or record it again with `harness update`."


class Bitmap(NamedTuple):
    pixels: Pixels
    opaque: Mask | None = None
    """None for a golden, which is opaque all over."""


class BadPng(Exception):
    def __init__(self, cause: str, cure: str = RESTORE) -> None:
        super().__init__(f"{cause}.\n{cure}")
        self.cause = cause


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
    if not _SIGNATURE.startswith(data[: len(_SIGNATURE)]):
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
