"""Audio that is decoded only if the game asks something that depends on its samples."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import pygame

from harness.in_game.fake_pygame.clock import SECOND

_native_init, _native_quit, _NativeSound = pygame.mixer.init, pygame.mixer.quit, pygame.mixer.Sound
_native_load = pygame.mixer.music.load
_SIGNATURES = (b"RIFF", b"OggS", b"fLaC", b"FORM", b"MThd", b"ID3", b"\xff")


class Format(NamedTuple):
    """The mixer's sample format, as `pygame.mixer.get_init` gives it."""

    frequency: int = 44100
    size: int = -16
    channels: int = 2

    @property
    def sample_bytes(self) -> int:
        return abs(self.size) // 8


class AudioClip:
    """The audio of one sound or piece of music."""

    def __init__(self, format: Format, encoded: Path | bytes = b"") -> None:
        self.format = format
        self._encoded = encoded

    @staticmethod
    def of_file(format: Format, file: Any, music: bool = False) -> "AudioClip":
        """The audio in a path or file object. Raises as pygame would if it is not audio."""
        clip = AudioClip(
            format, file.read() if hasattr(file, "read") else Path(os.fsdecode(file)).absolute()
        )
        if not clip._looks_like_audio():
            # Missing, or perhaps no audio at all: let pygame try, and raise what it would.
            source = clip._source() if hasattr(file, "read") else file
            with _native_mixer(format):
                (_native_load if music else _NativeSound)(source)
        return clip

    @staticmethod
    def of_samples(format: Format, samples: Any) -> "AudioClip":
        """The audio in a buffer of raw samples."""
        clip = AudioClip(format)
        clip.samples = bytearray(memoryview(samples).tobytes())
        return clip

    @cached_property
    def samples(self) -> bytearray:
        """The decoded samples, or none if SDL cannot decode the file."""
        with _native_mixer(self.format), suppress(pygame.error):
            return bytearray(_NativeSound(self._source()).get_raw())
        return bytearray()

    @property
    def count(self) -> int:
        """Samples in each channel."""
        return len(self.samples) // (self.format.sample_bytes * self.format.channels)

    @property
    def duration(self) -> int:
        """The length in nanoseconds."""
        return self.count * SECOND // self.format.frequency

    def _source(self) -> Path | io.BytesIO:
        return self._encoded if isinstance(self._encoded, Path) else io.BytesIO(self._encoded)

    def _looks_like_audio(self) -> bool:
        if isinstance(self._encoded, bytes):
            return self._encoded.startswith(_SIGNATURES)
        with suppress(OSError), self._encoded.open("rb") as file:
            return file.read(4).startswith(_SIGNATURES)
        return False


@contextmanager
def _native_mixer(format: Format) -> Iterator[None]:
    """SDL's audio thread lives only within this block, so no fork ever meets it."""
    _native_init(*format, buffer=64, allowedchanges=0)
    try:
        yield
    finally:
        _native_quit()
