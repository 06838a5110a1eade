"""Reading audio files for pygame, so that it finds the same files as the game's own `open`."""

import io
import os
import wave
from typing import Any

import pygame

from harness.in_game.shortcuts.kept_results import kept, key_of

_MIDI_SIGNATURE = b"MThd"
_MIDI_SECONDS = 180
"""How long any MIDI file is taken to last: about the length of a song."""
_SILENCE_RATE = 1000
_LEAST_EXPANSION = 1.5
"""A sound that is no larger than this many times its file has been copied, and not decoded."""


class Sound(pygame.mixer.Sound):
    """pygame's own `Sound`, whose file is read by Python, and is decoded once in a run."""

    __slots__ = ()
    __module__ = pygame.mixer.Sound.__module__

    def __init__(self, /, *args: Any, **named: Any) -> None:
        if "file" in named:
            named["file"] = _in_memory(named["file"])
        sources = list(map(_in_memory, args))
        is_one_file = len(args) == 1 and not named and sources[0] is not args[0]
        if not (is_one_file and kept.is_open):
            super().__init__(*sources, **named)
            return
        content = sources[0].getvalue()
        if found := kept.find(key := key_of(content, pygame.mixer.get_init())):
            super().__init__(buffer=found[0].read(found[1]))
            return
        super().__init__(*sources)
        if memoryview(self).nbytes > _LEAST_EXPANSION * len(content):  # type: ignore[arg-type]
            kept.keep(key, self)


def music_source(file: Any, namehint: Any) -> tuple[Any, ...]:
    """The file and name hint to give pygame, for the music that the game has named.

    Whether MIDI plays depends on the machine's synthesiser, so silence stands in for it.
    """
    source = _in_memory(file)
    if _is_midi(source):
        return _silence(), "wav"
    if namehint is None and source is not file:
        namehint = os.path.splitext(os.fsdecode(file))[1]
    return (source,) if namehint is None else (source, namehint)


def _in_memory(file: Any) -> Any:
    """A path's contents. Anything else, or a path that cannot be read, is left for pygame to judge.

    In memory, a forked probe cannot move the place that its parent has reached in the file.
    """
    if not isinstance(file, str | os.PathLike):
        return file
    try:
        with open(file, "rb") as stream:
            return io.BytesIO(stream.read())
    except (OSError, ValueError):
        return file


def _is_midi(source: object) -> bool:
    if not isinstance(source, io.BufferedIOBase) or source.closed or not source.seekable():
        return False
    start = source.read(len(_MIDI_SIGNATURE))
    source.seek(-len(start), os.SEEK_CUR)
    return start == _MIDI_SIGNATURE


def _silence() -> io.BytesIO:
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((1, 1, _SILENCE_RATE, 0, "NONE", ""))
        file.writeframes(bytes(_SILENCE_RATE * _MIDI_SECONDS))
    stream.seek(0)
    return stream
