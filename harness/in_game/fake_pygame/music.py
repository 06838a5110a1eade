"""`pygame.mixer.music`, silent and on the virtual clock."""

from collections.abc import Callable
from typing import Any

import pygame

from harness.in_game.fake_pygame.clock import MILLISECOND, SECOND
from harness.in_game.fake_pygame.patching import adopt
from harness.in_game.fake_pygame.recordings import Format, Recording
from harness.in_game.fake_pygame.voices import Play, Voice, volume_step


class Music:
    def __init__(self, format: Callable[[], Format], voice: Callable[[], Voice]) -> None:
        self._format, self._voice = format, voice
        self._loaded: Recording | None = None
        names = "load unload play queue stop fadeout pause unpause rewind set_pos get_pos get_busy"
        settings = "set_volume get_volume set_endevent get_endevent get_metadata"
        adopt(pygame.mixer.music, self, f"{names} {settings}")

    def load(self, filename: Any, namehint: str = "") -> None:
        recording = self._open(filename)
        self.unload()
        self._loaded = recording

    def unload(self) -> None:
        voice = self._voice()
        self._loaded = voice.play = voice.queued = None

    def play(self, loops: int = 0, start: float = 0.0, fade_ms: int = 0) -> None:
        voice = self._voice()
        if self._loaded is None:
            raise pygame.error("music not loaded")
        queued = voice.queued
        voice.start(Play(self._loaded, loops, skipped=int(start * SECOND)))
        voice.queued = queued

    def queue(self, filename: Any, namehint: str = "", loops: int = 0) -> None:
        self._voice().queued = Play(self._open(filename), loops)

    def stop(self) -> None:
        self._voice().stop()

    def fadeout(self, time: int) -> None:
        self._voice().queued = None
        self._voice().stop_after(time)

    def pause(self) -> None:
        self._voice().pause()

    def unpause(self) -> None:
        self._voice().unpause()

    def rewind(self) -> None:
        if self._voice().play:
            self.set_pos(0)

    def set_pos(self, pos: float) -> None:
        voice = self._voice()
        if voice.play is None:
            raise pygame.error("Music isn't playing")
        voice.play.skipped = int(pos * SECOND) - voice.elapsed()

    def get_pos(self) -> int:
        voice = self._voice()
        return voice.elapsed() // MILLISECOND if voice.current() else -1

    def get_busy(self) -> bool:
        self._format()  # Raises once the mixer has quit.
        voice = self._voice()
        return voice.paused_at is None and voice.current() is not None

    def set_volume(self, volume: float) -> None:
        if volume >= 0:
            self._voice().volume = volume_step(volume)

    def get_volume(self) -> float:
        return self._voice().volume

    def set_endevent(self, event_type: int = pygame.NOEVENT) -> None:
        self._voice().end_event = event_type

    def get_endevent(self) -> int:
        return self._voice().end_event

    def get_metadata(self, filename: Any = None, namehint: str = "") -> dict[str, str]:
        return dict.fromkeys(("title", "album", "artist", "copyright"), "")

    def _open(self, file: Any) -> Recording:
        return Recording.of_file(self._format(), file, music=True)
