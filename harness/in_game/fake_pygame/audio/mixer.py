"""`pygame.mixer`, silent and on the virtual clock."""

import os
from typing import Any, ClassVar, Self

import pygame

from harness.in_game.fake_pygame.audio.clips import AudioClip, Format
from harness.in_game.fake_pygame.audio.music import Music
from harness.in_game.fake_pygame.audio.player import Playback, SoundPlayer, volume_step
from harness.in_game.fake_pygame.clock import SECOND, Clock
from harness.in_game.fake_pygame.events import Events
from harness.in_game.fake_pygame.patching import replace, replace_with_methods

_SAMPLE_TYPES = {8: "|u1", -8: "|i1", 16: "<u2", -16: "<i2", 32: "<f4", -32: "<f4"}


class Mixer:
    """Replaces the functions of `pygame.mixer`, and holds a player for each channel."""

    def __init__(self, clock: Clock, events: Events) -> None:
        self._clock, self._events = clock, events
        self._preferred = Format()
        self._format: Format | None = None
        self.reset()
        events.on_pump.append(self._catch_up)
        Music(self.format, lambda: self._music)
        Sound._mixer = Channel._mixer = self
        names = "pre_init init quit get_init stop pause unpause fadeout get_busy find_channel"
        replace_with_methods(
            pygame.mixer, self, f"{names} get_num_channels set_num_channels set_reserved"
        )
        replace(pygame.mixer, Sound=Sound, SoundType=Sound, Channel=Channel, ChannelType=Channel)
        replace(pygame.mixer, get_driver=lambda: "dummy")
        replace(pygame, Sound=Sound, Channel=Channel)

    def reset(self) -> None:
        self._music = SoundPlayer(self._clock, self._events)
        self._players: list[SoundPlayer] = []
        self._reserved = 0
        self._grow(8)

    def format(self) -> Format:
        """The sample format. Raises pygame's error if the mixer is not initialised."""
        if self._format is None:
            raise pygame.error("mixer not initialized")
        return self._format

    @property
    def players(self) -> list[SoundPlayer]:
        """Each channel's player. Raises pygame's error if the mixer is not initialised."""
        self.format()
        return self._players

    def free_channel(self) -> "Channel | None":
        """A channel that is neither reserved nor playing, if there is one."""
        players = list(enumerate(self.players))[self._reserved :]
        # Unused ones first: to know that a sound is over, it has to be decoded.
        for id, player in sorted(players, key=lambda item: item[1].play is not None):
            if player.current() is None:
                return Channel(id)
        return None

    def _grow(self, count: int) -> None:
        ids = range(len(self._players), count)
        self._players += [SoundPlayer(self._clock, self._events, code=id) for id in ids]

    def _catch_up(self) -> None:
        for player in (self._music, *self._players):
            player.catch_up()

    def _choose(self, *wanted: int) -> Format:
        return Format(*(new or old for new, old in zip(wanted, self._preferred, strict=True)))

    # What follows is pygame's own interface.

    def pre_init(
        self, frequency: int = 0, size: int = 0, channels: int = 0, *_: Any, **__: Any
    ) -> None:
        self._preferred = self._choose(frequency, size, channels)

    def init(
        self, frequency: int = 0, size: int = 0, channels: int = 0, *_: Any, **__: Any
    ) -> None:
        self._format = self._format or self._choose(frequency, size, channels)

    def quit(self) -> None:
        self._format = None
        self.reset()

    def get_init(self) -> tuple[int, ...] | None:
        return tuple(self._format) if self._format else None

    def stop(self) -> None:
        for player in self.players:
            player.stop()

    def pause(self) -> None:
        for player in self.players:
            player.pause()

    def unpause(self) -> None:
        for player in self.players:
            player.unpause()

    def fadeout(self, time: int) -> None:
        for player in self.players:
            player.stop_after(time)

    def get_busy(self) -> bool:
        return any(player.current() for player in self.players)

    def find_channel(self, force: bool = False) -> "Channel | None":
        channel = self.free_channel()
        if channel is None and force:
            ages = [player.elapsed() for player in self.players]
            return Channel(ages.index(max(ages)))
        return channel

    def get_num_channels(self) -> int:
        return len(self.players)

    def set_num_channels(self, count: int) -> None:
        del self.players[count:]
        self._grow(count)

    def set_reserved(self, count: int) -> int:
        self._reserved = min(count, len(self.players))
        return self._reserved


class Sound:
    """Stands in for `pygame.mixer.Sound`."""

    _mixer: ClassVar[Mixer]

    def __init__(
        self, source: Any = None, *, file: Any = None, buffer: Any = None, array: Any = None
    ):
        format = self._mixer.format()
        if isinstance(source, str | os.PathLike) or hasattr(source, "read"):
            file = source
        if file is not None:
            self._clip = AudioClip.of_file(format, file)
        elif isinstance(source, Sound):
            self._clip = AudioClip.of_samples(format, source.get_raw())
        else:
            samples = next((one for one in (source, buffer, array) if one is not None), None)
            self._clip = AudioClip.of_samples(format, samples)
        self._volume = 1.0

    def play(self, loops: int = 0, maxtime: int = 0, fade_ms: int = 0) -> "Channel | None":
        channel = self._mixer.free_channel()
        if channel:
            channel.play(self, loops, maxtime)
            channel.set_volume(1)
        return channel

    def stop(self) -> None:
        for player in self._players():
            player.stop()

    def fadeout(self, time: int) -> None:
        for player in self._players():
            player.stop_after(time)

    def set_volume(self, value: float) -> None:
        if value >= 0:
            self._volume = volume_step(value)

    def get_volume(self) -> float:
        return self._volume

    def get_num_channels(self) -> int:
        return sum(player.current() is not None for player in self._players())

    def get_length(self) -> float:
        return self._clip.duration / SECOND

    def get_raw(self) -> bytes:
        return bytes(self._clip.samples)

    def copy(self) -> Self:
        twin = type(self).__new__(type(self))
        Sound.__init__(twin, self)
        twin._volume = self._volume
        return twin

    __copy__ = copy

    @property
    def __array_interface__(self) -> dict[str, object]:
        """For `pygame.sndarray`."""
        clip = self._clip
        _, size, channels = clip.format
        shape = (clip.count, channels) if channels > 1 else (clip.count,)
        typestr = _SAMPLE_TYPES[size]
        return {"version": 3, "shape": shape, "typestr": typestr, "data": clip.samples}

    def _players(self) -> list[SoundPlayer]:
        return [
            player for player in self._mixer.players if player.play and player.play.sound is self
        ]


class Channel:
    """Stands in for `pygame.mixer.Channel`."""

    _mixer: ClassVar[Mixer]

    def __init__(self, id: int) -> None:
        if not 0 <= id < len(self._mixer.players):
            raise IndexError("invalid channel index")
        self.id = id

    @property
    def _player(self) -> SoundPlayer:
        return self._mixer.players[self.id]

    def play(self, sound: Sound, loops: int = 0, maxtime: int = 0, fade_ms: int = 0) -> None:
        self._player.stop()
        self._player.start(Playback(sound._clip, loops, sound))
        if maxtime > 0:
            self._player.stop_after(maxtime)

    def queue(self, sound: Sound) -> None:
        if self.get_busy():
            self._player.queued = Playback(sound._clip, sound=sound)
        else:
            self.play(sound)

    def stop(self) -> None:
        self._player.stop()

    def pause(self) -> None:
        self._player.pause()

    def unpause(self) -> None:
        self._player.unpause()

    def fadeout(self, time: int) -> None:
        self._player.stop_after(time)

    def set_volume(self, left: float, right: float | None = None) -> None:
        if left >= 0:
            self._player.volume = volume_step(left) if right is None else 1.0

    def get_volume(self) -> float:
        return self._player.volume

    def set_source_location(self, angle: float, distance: float) -> None:
        pass

    def get_busy(self) -> bool:
        return self._player.current() is not None

    def get_sound(self) -> Any:
        play = self._player.current()
        return play.sound if play else None

    def get_queue(self) -> Any:
        self._player.catch_up()
        return self._player.queued.sound if self._player.queued else None

    def set_endevent(self, type: int = pygame.NOEVENT) -> None:
        self._player.end_event = type

    def get_endevent(self) -> int:
        return self._player.end_event
