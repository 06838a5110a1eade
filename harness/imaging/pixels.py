"""Pixels as arrays, images and PNG files."""

from __future__ import annotations

import io
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from harness.imaging.grid import Mask, Pixels
from harness.viewport import Box, Size

RGB = np.uint32(0xFFFFFF)
_DEPTH_AT = 24
"""The byte of a PNG file that gives its bits per channel."""

BAND_PIXELS = 100_000
"""Pixels worked on at once: 400 kB, which stays in the processor's cache."""


def channels(pixels: Pixels) -> NDArray[np.uint8]:
    """Blue, green, red and a zero, along a new last axis."""
    return np.ascontiguousarray(pixels).view(np.uint8).reshape(*pixels.shape, 4)


def distance(one: Pixels, other: Pixels) -> NDArray[np.uint8]:
    """For each pixel, how far its furthest channel is from the other's."""
    a, b = channels(one), channels(other)
    gap = np.maximum(a, b)
    gap -= np.minimum(a, b)
    packed = gap.view(np.uint32)[..., 0]
    blue, green, red = (part.astype(np.uint8) for part in (packed, packed >> 8, packed >> 16))
    furthest: NDArray[np.uint8] = np.maximum(np.maximum(blue, green), red)
    return furthest


def grey(pixels: Pixels) -> NDArray[np.uint8]:
    """Brightness, as a quarter each of red and blue and half of green."""
    # One multiplication adds all three channels in the top ten bits.
    total = (pixels & np.uint32(0xFF00FF)) * np.uint32(0x400040)
    total += (pixels & np.uint32(0xFF00)) << 15
    total >>= 24
    return total.astype(np.uint8)


def bounds(mask: Mask) -> Box:
    """The smallest box around the marked pixels, of which there must be one."""
    across, down = np.flatnonzero(mask.any(axis=0)), np.flatnonzero(mask.any(axis=1))
    x, y = int(across[0]), int(down[0])
    return x, y, int(across[-1]) + 1 - x, int(down[-1]) + 1 - y


def bands(rows: int, width: int) -> Iterator[slice]:
    """Runs of rows small enough to stay in the processor's cache through several passes."""
    step = max(1, BAND_PIXELS // max(width, 1))
    return (slice(top, top + step) for top in range(0, rows, step))


def to_image(pixels: Pixels) -> Image.Image:
    """`pixels` as an RGB Pillow image."""
    height, width = pixels.shape
    return Image.frombytes("RGB", (width, height), np.ascontiguousarray(pixels).data, "raw", "BGRX")


def from_image(image: Image.Image) -> Pixels:
    """The pixels of a Pillow image, without its alpha."""
    return _packed(image) & RGB


def resized(pixels: Pixels, size: Size) -> Pixels:
    """`pixels` at another size, each new pixel the mean of those that it covers."""
    if pixels.shape[::-1] == size:
        return pixels
    return from_image(to_image(pixels).resize(size, Image.Resampling.BOX))


def _packed(image: Image.Image) -> Pixels:
    data = image.convert("RGBA").tobytes("raw", "BGRA")
    return np.frombuffer(data, np.uint32).reshape(image.height, image.width)


def encode_png(pixels: Pixels) -> bytes:
    """A PNG, made quickly rather than small."""
    out = io.BytesIO()
    to_image(pixels).save(out, "PNG", compress_level=1)
    return out.getvalue()


def decode_png(data: bytes) -> tuple[Pixels, NDArray[np.uint8]]:
    """The colours and the alpha of any valid PNG."""
    image: Image.Image = Image.open(io.BytesIO(data), formats=["PNG"])
    depth, clear = data[_DEPTH_AT], image.info.get("transparency")
    if image.mode == "I;16":  # Pillow's own conversion clips 16-bit grey to white.
        deep = np.asarray(image)
        image = Image.fromarray((deep >> 8).astype(np.uint8))
        image.putalpha(Image.fromarray(deep != clear))
    elif clear and image.mode == "L" and clear < 2**depth:
        # Pillow brings the pixels to 8 bits, but not the colour that stands for clear.
        image.info["transparency"] = clear * 255 // (2**depth - 1)
    elif clear and image.mode == "RGB" and depth == 16:
        image.info["transparency"] = tuple(level >> 8 for level in clear)
    packed = _packed(image)
    return packed & RGB, channels(packed)[..., 3]


def hex_colour(colour: int) -> str:
    """0xRRGGBB as "#rrggbb"."""
    return f"#{colour:06x}"
