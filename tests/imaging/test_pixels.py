import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from harness.baselines.png import SIGNATURE
from harness.imaging.pixels import (
    bands,
    decode_png,
    distance,
    encode_png,
    from_image,
    grey,
    hex_colour,
    resized,
    to_image,
)

RANDOM = np.random.default_rng(0).integers(0, 1 << 24, (7, 11), np.uint32)


def row(*colours):
    return np.array([colours], np.uint32)


@pytest.mark.parametrize(
    ("one", "other", "levels"),
    [(0x102030, 0x102030, 0), (0x102030, 0x132130, 3), (0x00FF00, 0, 255), (0x0100, 0x00FF, 255)],
)
def test_distance_is_that_of_the_furthest_channel(one, other, levels):
    assert distance(row(one, other), row(other, one)).tolist() == [[levels, levels]]


def test_grey_counts_green_twice():
    assert grey(row(0, 0xFFFFFF, 0x800000, 0x008000, 0x000080)).tolist() == [[0, 255, 32, 64, 32]]


@pytest.mark.parametrize(("rows", "width"), [(0, 5), (1, 1), (800, 480), (3, 500_000)])
def test_bands_cover_each_row_once(rows, width):
    assert [at for band in bands(rows, width) for at in range(rows)[band]] == list(range(rows))


def test_images_keep_the_order_of_the_channels():
    assert to_image(row(0x112233)).getpixel((0, 0)) == (0x11, 0x22, 0x33)
    assert np.array_equal(from_image(to_image(RANDOM[::2, 1:])), RANDOM[::2, 1:])


def test_resizing_averages():
    assert resized(row(0, 0x204060, 0x080808, 0x080808), (2, 1)).tolist() == [[0x102030, 0x080808]]


def test_a_png_is_lossless():
    pixels, alpha = decode_png(encode_png(RANDOM))
    assert np.array_equal(pixels, RANDOM)
    assert (alpha == 255).all()


@pytest.mark.parametrize(("depth", "row"), [(1, b"\x40"), (2, b"\x10"), (4, b"\x01"), (8, b"\0\1")])
def test_grey_of_any_depth_can_have_a_clear_colour(depth, row):
    chunks = [
        b"IHDR" + struct.pack(">II5B", 2, 1, depth, 0, 0, 0, 0),
        b"tRNS\0\1",
        b"IDAT" + zlib.compress(b"\0" + row),
        b"IEND",
    ]
    data = SIGNATURE + b"".join(
        struct.pack(f">I{len(chunk)}sI", len(chunk) - 4, chunk, zlib.crc32(chunk))
        for chunk in chunks
    )
    assert decode_png(data)[1].tolist() == [[255, 0]]


def test_sixteen_bit_grey_is_not_clipped_to_white():
    file = io.BytesIO()
    Image.fromarray(np.array([[0x4040, 0xFFFF]], np.uint16)).save(file, "PNG")
    assert decode_png(file.getvalue())[0].tolist() == [[0x404040, 0xFFFFFF]]


def test_colours_are_written_as_in_css():
    assert hex_colour(0x00A0FF) == "#00a0ff"
