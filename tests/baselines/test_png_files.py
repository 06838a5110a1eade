import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from harness.baselines import Unreadable, png
from tests.baselines.candidates import PHONE, TABLET, frame_digest, key, picture

CELL = key("phone")
LFS = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1234\n"
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)]
ADAM7 += [(0, 1, 1, 2)]


def opened(data, mode="RGB"):
    return Image.open(io.BytesIO(data)).convert(mode)


def saved(image, format="PNG"):
    out = io.BytesIO()
    image.save(out, format)
    return out.getvalue()


def by_hand(data, *, deep=False, interlaced=False, size=None):
    """Pillow writes neither 16-bit colour nor interlaced PNGs."""
    rgb = np.asarray(opened(data))
    rgb = (rgb.astype(np.uint16) * 257).astype(">u2") if deep else rgb
    passes = [rgb[y::dy, x::dx] for x, y, dx, dy in ADAM7] if interlaced else [rgb]
    rows = b"".join(b"\0" + row.tobytes() for part in passes for row in part)
    size = size or rgb.shape[1::-1]
    header = struct.pack(">IIBBBBB", *size, 16 if deep else 8, 2, 0, 0, interlaced)
    chunks = [b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND"]
    return data[:8] + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def with_pixel(data, colour):
    image = opened(data, "RGBA")
    image.putpixel((0, 0), colour)
    return saved(image)


def flipped_bit(data):
    at = data.index(b"IDAT") + 40
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def rewrite(path, change):
    path.write_bytes(change(path.read_bytes()))


@pytest.mark.parametrize("colours", [1, 2, 16, 255, 256, 257, 1000])
@pytest.mark.parametrize("patch", [False, True])
def test_encoding_is_lossless_either_side_of_the_palettes_limit(colours, patch):
    pixels = (np.arange(2000, dtype=np.uint32) % colours * 0x1F3D).reshape(40, 50)
    opaque = (np.arange(2000) < 1500).reshape(40, 50) if patch else None
    back = png.decode(png.encode(png.Bitmap(pixels, opaque)), (50, 40), patch=patch)
    assert np.array_equal(back.pixels[:30], pixels[:30])
    assert np.array_equal(back.opaque, opaque) if patch else np.array_equal(back.pixels, pixels)


@pytest.mark.parametrize(
    "optimise",
    [
        pytest.param(lambda data: saved(opened(data)), id="true colour"),
        pytest.param(lambda data: saved(opened(data).quantize()), id="palette"),
        pytest.param(lambda data: saved(opened(data, "RGBA")), id="opaque RGBA"),
        pytest.param(lambda data: by_hand(data, interlaced=True), id="interlaced"),
        pytest.param(lambda data: by_hand(data, deep=True), id="16-bit"),
    ],
)
def test_an_optimised_golden_reads_the_same(project, optimise):
    shown = picture(PHONE)
    shown.pixels[13:93] &= 0x707070
    project.record(phone=shown)
    rewrite(*project.pngs(), optimise)
    assert np.array_equal(project.store().picture(CELL).pixels, shown.pixels)


DAMAGE = {
    "Git LFS pointer.*\n.*git lfs pull": lambda data: LFS,
    "is empty": lambda data: b"",
    "is truncated.": lambda data: data[: len(data) // 2],
    "is truncated": lambda data: data[:5],
    "line ends.*\n.*gitattributes": lambda data: data.replace(b"\r\n", b"\n"),
    "line ends": lambda data: data.replace(b"\n", b"\r\n"),
    "had its line ends": lambda data: data.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"),
    "JPEG": lambda data: saved(opened(data), "JPEG"),
    "is not a PNG": lambda data: b"<html>Sign in</html>",
    "is damaged": flipped_bit,
    "is 24x40, but was recorded as 48x80": lambda data: saved(opened(data).resize((24, 40))),
    "is 900000x900000": lambda data: by_hand(data, size=(900_000, 900_000)),
    "transparent": lambda data: with_pixel(data, (0, 0, 0, 0)),
    "has transparent": lambda data: with_pixel(data, (0, 0, 0, 254)),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_golden_gets_its_cause_and_a_cure(project, cause):
    project.record(phone=picture(PHONE))
    [golden], before = project.pngs(), project.store().fingerprint(CELL)
    rewrite(golden, DAMAGE[cause])
    store = project.store()
    with pytest.raises(Unreadable, match=cause) as error:
        store.picture(CELL)
    what, cure = str(error.value).splitlines()
    assert what.startswith(str(golden))
    assert "`" in cure
    assert not store.proves(CELL, frame_digest(picture(PHONE)))
    assert store.fingerprint(CELL) not in ("", before)


def test_a_golden_cut_short_anywhere_is_never_misread():
    pixels = picture(PHONE).pixels[20:28, :8]
    data = png.encode(png.Bitmap(pixels))
    for length in range(len(data) - 4):
        with pytest.raises(png.BadPng, match=r"empty|truncated"):
            png.decode(data[:length], (8, 8))


def test_a_missing_golden_is_named(project):
    project.record(phone=picture(PHONE))
    [golden] = project.pngs()
    golden.unlink()
    assert not project.store().proves(CELL, frame_digest(picture(PHONE)))
    with pytest.raises(Unreadable, match=f"{golden.name} is missing"):
        project.store().picture(CELL)


def test_a_half_clear_pixel_in_a_patch_is_refused(project):
    project.record(tablet=picture(TABLET), other=picture(TABLET), phone=picture(PHONE, dot=(3, 3)))
    rewrite(*project.pngs("patch"), lambda data: with_pixel(data, (255, 255, 255, 128)))
    with pytest.raises(Unreadable, match="partly transparent"):
        project.store().picture(CELL)
    assert project.expects(tablet=picture(TABLET))


@pytest.mark.parametrize("kind", ["golden", "patch"])
def test_a_png_edited_by_hand_misses_the_digest_and_shows_in_the_picture(project, kind):
    shown = picture(PHONE, dot=(3, 3))
    project.record(tablet=picture(TABLET), other=picture(TABLET), phone=shown)
    rewrite(*project.pngs(kind), lambda data: with_pixel(data, (255, 0, 255, 255)))
    assert not project.store().proves(CELL, frame_digest(shown))
    assert np.count_nonzero(project.store().picture(CELL).pixels != shown.pixels) == 1


@pytest.mark.parametrize(
    "harm",
    [
        pytest.param(lambda path: path.unlink(), id="lost"),
        pytest.param(lambda path: path.write_bytes(LFS), id="pointer"),
        pytest.param(lambda p: rewrite(p, lambda d: with_pixel(d, (9, 9, 9, 255))), id="edited"),
    ],
)
def test_a_harmed_golden_can_be_recorded_again_one_cell_at_a_time(project, harm):
    pictures = {"phone": picture(PHONE), "tablet": picture(TABLET)}
    project.record(**pictures)
    harm(*project.pngs())
    for cell in project.check(**pictures):
        assert project.accept([cell]) == [cell]
    assert project.expects(**pictures)
    assert len(project.pngs()) == 1
