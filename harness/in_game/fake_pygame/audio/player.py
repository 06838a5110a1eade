"""Tracks what a channel or the music is playing, on the virtual clock."""

import math
from dataclasses import dataclass
from typing import Any

from harness.in_game.fake_pygame.audio.clips import AudioClip
from harness.in_game.fake_pygame.clock import MILLISECOND, Clock
from harness.in_game.fake_pygame.events import Events
from harness.in_game.isolation import side_effects
from harness.protocol.trials import SOUND


@dataclass
class Playback:
    """One playing of a clip. Times are in nanoseconds."""

    clip: AudioClip
    loops: int = 0
    sound: Any = None
    began: int = 0
    skipped: int = 0
    cut_off: float = math.inf
    """How long after it began it is stopped, if it lasts that long."""

    @property
    def end(self) -> float:
        length = math.inf if self.loops < 0 else self.clip.duration * (self.loops + 1)
        return self.began + min(length - self.skipped, self.cut_off)


def volume_step(volume: float) -> float:
    """Round a volume from 0 to 1 down to one of SDL's 128 steps."""
    return min(int(volume * 128), 128) / 128


class SoundPlayer:
    """Plays one clip at a time, with one more queued, and posts the end event."""

    def __init__(self, clock: Clock, events: Events, **details: int) -> None:
        self._clock, self._events, self._details = clock, events, details
        self.play: Playback | None = None
        """The last thing started. It may be over: `current` knows, but has to decode it."""
        self.queued: Playback | None = None
        self.paused_at: int | None = None
        self.end_event = 0
        self.volume = 1.0

    def start(self, play: Playback) -> None:
        side_effects.deeds.append(SOUND)
        play.began = self._clock.now
        self.play, self.queued, self.paused_at = play, None, None

    def current(self) -> Playback | None:
        """What is playing now, after finishing whatever has run out."""
        while self.play and self.play.end <= self._now():
            self._finish(int(self.play.end))
        return self.play

    def elapsed(self) -> int:
        """Nanoseconds played of the current clip."""
        return self._now() - self.play.began if self.play else 0

    def catch_up(self) -> None:
        """Post the end event and start the queued clip, if they are due."""
        if self.end_event or self.queued:
            self.current()

    def stop(self) -> None:
        self.catch_up()
        self.queued = None
        if self.play:
            self._finish(self._now())

    def stop_after(self, milliseconds: int) -> None:
        if self.play:
            self.play.cut_off = min(self.play.cut_off, self.elapsed() + milliseconds * MILLISECOND)

    def pause(self) -> None:
        self.paused_at = self._now()

    def unpause(self) -> None:
        if self.play:
            self.play.began += self._clock.now - self._now()
        self.paused_at = None

    def _now(self) -> int:
        # Reading the clock as a game would lets `while get_busy(): pass` end.
        return self._clock.read() if self.paused_at is None else self.paused_at

    def _finish(self, at: int) -> None:
        self.play, self.queued = self.queued, None
        if self.play:
            self.play.began = at
        if self.end_event:
            self._events.emit(self.end_event, **self._details)
