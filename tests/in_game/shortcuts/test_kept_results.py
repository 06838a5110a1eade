"""A result that is kept is just what would be made, and nothing that a game does can reach it."""

import inspect
import io
import wave
from pathlib import Path

import pygame
import pytest
from PIL import Image

from harness.in_game.fake_pygame.audio import files
from harness.in_game.shortcuts import kept_pictures, kept_results
from harness.in_game.shortcuts.kept_results import KeptResults, key_of

NATIVE_LOAD = inspect.unwrap(pygame.image.load)


@pytest.fixture(autouse=True)
def kept(monkeypatch, tmp_path):
    results = KeptResults()
    results.open(tmp_path / "kept")
    monkeypatch.setattr(kept_pictures, "kept", results)
    monkeypatch.setattr(files, "kept", results)
    monkeypatch.chdir(tmp_path)
    yield results
    results._file.close()


def counted(native, calls):
    def call(*args):
        calls.append(args)
        return native(*args)

    return call


def described(surface):
    palette = surface.get_palette() if surface.get_bitsize() == 8 else None
    looks = surface.get_flags(), surface.get_alpha(), surface.get_colorkey(), palette
    under = pygame.Surface(surface.size)
    under.fill("teal")
    under.blit(surface)
    return surface.get_masks(), pygame.image.tobytes(surface, "RGBA"), looks, under.get_buffer().raw


def save(name, mode="RGB", turn=0, **options):
    grey = Image.linear_gradient("L").resize((131, 129)).rotate(turn)
    Image.merge("RGBA", [grey.rotate(90 * band) for band in range(4)]).convert(mode).save(
        name, **options
    )


@pytest.mark.parametrize(
    ("name", "mode", "options", "decodes"),
    [
        *(("a.png", mode, {}, 1) for mode in ("RGB", "RGBA", "LA")),
        ("a.png", "L", {}, 3),
        ("a.png", "P", {}, 1),
        ("a.png", "P", {"transparency": 0}, 3),
        ("a.png", "RGB", {"transparency": (0, 0, 0)}, 3),
        *((f"a.{kind}", "RGB", {}, 1) for kind in ("bmp", "jpg", "tga", "webp")),
    ],
)
def test_each_load_is_as_the_first_whatever_became_of_the_others(name, mode, options, decodes):
    save(name, mode, **options)
    load = kept_pictures.loading(counted(NATIVE_LOAD, calls := []))
    for _ in range(3):
        image = load(name)
        assert described(image) == described(NATIVE_LOAD(name))
        image.fill("white")
        image.set_alpha(9)
    assert len(calls) == decodes


def test_an_image_is_known_by_its_content_and_not_by_its_name():
    load = kept_pictures.loading(NATIVE_LOAD)
    save("a.png")
    first = described(load("a.png"))
    save("a.png", turn=40)
    assert described(load(Path("a.png"))) != first
    Path("a.png").unlink()
    with pytest.raises(FileNotFoundError):
        load("a.png")


def test_a_sound_is_decoded_once(monkeypatch, kept):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    with wave.open("a.wav", "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(range(256)) * 8)
    pygame.mixer.init()
    try:
        first, size = files.Sound("a.wav").get_raw(), Path("kept").stat().st_size
        assert files.Sound("a.wav").get_raw() == first
        assert files.Sound(io.BytesIO(Path("a.wav").read_bytes())).get_raw() == first
        assert len(first) < size == Path("kept").stat().st_size
    finally:
        pygame.mixer.quit()


def test_another_process_finds_whole_results_and_none_that_was_cut_short(kept):
    whole, cut, later = (key_of(name) for name in (b"whole", b"cut", b"later"))
    kept.keep(whole, b"one", b"two")
    kept.keep(cut, b"three")
    Path("kept").write_bytes(Path("kept").read_bytes()[:-1])
    other = KeptResults()
    other.open(Path("kept"))
    with other._file:
        other.keep(later, b"four")
        assert other.find(cut) is None
        found = [file.read(size) for file, size in map(other.find, (whole, later))]
    assert found == [b"onetwo", b"four"]


def test_nothing_is_kept_once_there_is_no_room(monkeypatch):
    monkeypatch.setattr(kept_results, "_MOST_BYTES", 100)
    small = KeptResults()
    small.open(Path("small"))
    with small._file:
        for name in (b"a", b"b"):
            small.keep(key_of(name), bytes(60))
        assert [bool(small.find(key_of(name))) for name in (b"a", b"b")] == [True, False]
