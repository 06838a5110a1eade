"""`pygame.mixer.music`, silent and on the virtual clock."""

from collections.abc import Callable
from typing import Any

import pygame

from harness.in_game.fake_pygame.audio.clips import AudioClip, Format
from harness.in_game.fake_pygame.audio.player import Playback, SoundPlayer, volume_step
from harness.in_game.fake_pygame.clock import MILLISECOND, SECOND
from harness.in_game.fake_pygame.patching import replace_with_methods


class Music:
    """Replaces the functions of `pygame.mixer.music`."""

    def __init__(self, format: Callable[[], Format], player: Callable[[], SoundPlayer]) -> None:
        self._format, self._player = format, player
        self._loaded: AudioClip | None = None
        names = "load unload play queue stop fadeout pause unpause rewind set_pos get_pos get_busy"
        settings = "set_volume get_volume set_endevent get_endevent get_metadata"
        replace_with_methods(pygame.mixer.music, self, f"{names} {settings}")

    def load(self, filename: Any, namehint: str = "") -> None:
        clip = self._open(filename)
        self.unload()
        self._loaded = clip

    def unload(self) -> None:
        player = self._player()
        self._loaded = player.play = player.queued = None

    def play(self, loops: int = 0, start: float = 0.0, fade_ms: int = 0) -> None:
        player = self._player()
        if self._loaded is None:
            raise pygame.error("music not loaded")
        queued = player.queued
        player.start(Playback(self._loaded, loops, skipped=int(start * SECOND)))
        player.queued = queued

    def queue(self, filename: Any, namehint: str = "", loops: int = 0) -> None:
        self._player().queued = Playback(self._open(filename), loops)

    def stop(self) -> None:
        self._player().stop()

    def fadeout(self, time: int) -> None:
        self._player().queued = None
        self._player().stop_after(time)

    def pause(self) -> None:
        self._player().pause()

    def unpause(self) -> None:
        self._player().unpause()

    def rewind(self) -> None:
        if self._player().play:
            self.set_pos(0)

    def set_pos(self, pos: float) -> None:
        player = self._player()
        if player.play is None:
            raise pygame.error("Music isn't playing")
        player.play.skipped = int(pos * SECOND) - player.elapsed()

    def get_pos(self) -> int:
        player = self._player()
        return player.elapsed() // MILLISECOND if player.current() else -1

    def get_busy(self) -> bool:
        self._format()  # Raises once the mixer has quit.
        player = self._player()
        return player.paused_at is None and player.current() is not None

    def set_volume(self, volume: float) -> None:
        if volume >= 0:
            self._player().volume = volume_step(volume)

    def get_volume(self) -> float:
        return self._player().volume

    def set_endevent(self, event_type: int = pygame.NOEVENT) -> None:
        self._player().end_event = event_type

    def get_endevent(self) -> int:
        return self._player().end_event

    def get_metadata(self, filename: Any = None, namehint: str = "") -> dict[str, str]:
        return dict.fromkeys(("title", "album", "artist", "copyright"), "")

    def _open(self, file: Any) -> AudioClip:
        return AudioClip.of_file(self._format(), file, music=True)
