"""Audio that is decoded only if the game asks something that depends on its samples."""

import io
import os
from functools import cached_property
from typing import Any, NamedTuple

import pygame

from harness.running.machine.clock import SECOND

_native_init, _native_quit, _NativeSound = pygame.mixer.init, pygame.mixer.quit, pygame.mixer.Sound


class Format(NamedTuple):
    frequency: int = 44100
    size: int = -16
    channels: int = 2

    @property
    def sample_bytes(self) -> int:
        return abs(self.size) // 8


class Recording:
    def __init__(self, format: Format, encoded: str | bytes = b"") -> None:
        self.format = format
        self._encoded = encoded

    @staticmethod
    def of_file(format: Format, file: Any) -> "Recording":
        if hasattr(file, "read"):
            return Recording(format, file.read())
        path = os.fsdecode(file)
        if not os.path.isfile(path):
            if os.path.isabs(path):
                raise FileNotFoundError(f"No such file or directory: '{path}'.")
            raise FileNotFoundError(f"No file '{path}' found in working directory '{os.getcwd()}'.")
        return Recording(format, os.path.abspath(path))

    @staticmethod
    def of_samples(format: Format, samples: Any) -> "Recording":
        recording = Recording(format)
        recording.samples = bytearray(memoryview(samples).tobytes())
        return recording

    @cached_property
    def samples(self) -> bytearray:
        """Empty where SDL cannot decode the file."""
        source = self._encoded if isinstance(self._encoded, str) else io.BytesIO(self._encoded)
        # SDL's audio thread lives only within this call, so no fork ever meets it.
        _native_init(*self.format, buffer=64, allowedchanges=0)
        try:
            return bytearray(_NativeSound(file=source).get_raw())
        except pygame.error:
            return bytearray()
        finally:
            _native_quit()

    @property
    def count(self) -> int:
        """Samples in each channel."""
        return len(self.samples) // (self.format.sample_bytes * self.format.channels)

    @property
    def duration(self) -> int:
        return self.count * SECOND // self.format.frequency
