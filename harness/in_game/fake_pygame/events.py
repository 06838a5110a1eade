"""The replacement for `pygame.event`: the queue, timers, and input waiting to be delivered."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from operator import index
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeAlias

import pygame
from pygame.event import Event

from harness.in_game.fake_pygame.clock import MILLISECOND, Clock
from harness.in_game.fake_pygame.patching import replace_with_methods
from harness.in_game.fake_pygame.queue_readers import QueueReaders

Types: TypeAlias = int | Iterable[int]

_native = SimpleNamespace(**vars(pygame.event), set_timer=pygame.time.set_timer)
"""pygame's own functions. They check each call, on a queue that the game never sees."""
_CAPACITY = 65_535  # SDL's own.
_RESIZES = (pygame.VIDEORESIZE, pygame.WINDOWRESIZED, pygame.WINDOWSIZECHANGED)


class _Input(NamedTuple):
    deliver: Callable[[], None]
    switch: Hashable | None
    """The button or key that this presses or releases."""


@dataclass
class _Timer:
    event: Event | int
    period: int
    due: int
    loops: int


def require_video() -> None:
    """Raise pygame's usual error unless the display is initialised."""
    if not pygame.display.get_init():
        raise pygame.error("video system not initialized")


class Events:
    """Replaces the functions of `pygame.event`, and `pygame.time.set_timer`."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.on_pump: list[Callable[[], None]] = []
        """Called in each pump, before any input is delivered."""
        self.on_time: list[Callable[[], None]] = []
        """Called whenever the game uses the queue, to post the events that have fallen due."""
        self.has_end_events = False
        """Whether the game has asked the mixer to post an event when a sound ends."""
        self.reset()
        names = "get poll wait peek pump clear post set_blocked set_allowed get_blocked"
        replace_with_methods(pygame.event, self, names)
        replace_with_methods(pygame.time, self, "set_timer")

    def reset(self) -> None:
        """Drop all events, timers and undelivered input."""
        self.input: deque[_Input] = deque()
        self.resize_read_in_frame: int | None = None
        self.readers, self.notes_readers = QueueReaders(), True
        self._switched: dict[Hashable, int] = {}
        self.quit()

    def quit(self) -> None:
        """Drop events, timers and blocks, as closing the display does."""
        self._queue: deque[Event] = deque()
        self._timers: dict[Hashable, _Timer] = {}
        self._blocked_by_default = False
        self._blocked: dict[int, bool] = {}

    @property
    def queued(self) -> list[Event]:
        """The events that the game has yet to take."""
        return list(self._queue)

    @property
    def may_get_more(self) -> bool:
        """Whether an event could come with no more input, and with no call by the game."""
        return bool(self.input or self._timers or self.has_end_events)

    def send(self, deliver: Callable[[], None], switch: Hashable | None = None) -> None:
        """Have `deliver` called inside the game's next pump."""
        self.input.append(_Input(deliver, switch))

    def emit(self, type: int, **attributes: object) -> None:
        """Add an event to the queue, unless its type is blocked."""
        self._add(Event(type, attributes))

    @contextmanager
    def taking_sdl_events(self) -> Iterator[None]:
        """Add to the queue the events that pygame itself posts within this block."""
        _posted_by_sdl()
        yield
        for event in _posted_by_sdl():
            self._add(event)

    def start_timer(
        self, name: Hashable, event: Event | int, first: int, period: int, loops: int = 0
    ) -> None:
        """Post `event` after `first` ms, then every `period`: `loops` times, or for ever if 0."""
        due = self._clock.now + first * MILLISECOND
        self._timers[name] = _Timer(event, period * MILLISECOND, due, loops)

    def stop_timer(self, name: Hashable) -> None:
        self._timers.pop(name, None)

    # What follows is pygame's own interface.

    def set_timer(self, event: int | Event, millis: int, loops: int = 0) -> None:
        _native.set_timer(event, -abs(millis), loops)  # A negative time starts no real timer.
        self._post_what_is_due()
        type = event if isinstance(event, int) else event.type
        self.stop_timer(type)
        if millis > 0:
            self.start_timer(type, event, index(millis), index(millis), index(loops))

    def pump(self) -> None:
        require_video()
        self._clock.pumped()
        for listener in self.on_pump:
            listener()
        self._post_what_is_due()
        while self.input:
            deliver, switch = self.input[0]
            if switch is not None and self._clock.game_has_loop:
                # A game that polls would miss a press that was undone within the frame.
                if self._switched.get(switch) == self._clock.frames:
                    break
                self._switched[switch] = self._clock.frames
            self.input.popleft()
            deliver()

    def get(
        self, eventtype: Types | None = None, pump: Any = True, exclude: Types | None = None
    ) -> list[Event]:
        _native.get(eventtype, False, exclude)
        self._look(pump)
        if eventtype is None and exclude is None and self.notes_readers:
            self.readers.note(self._clock.frames)
        return [self._read(event) for event in self._take(eventtype, exclude)]

    def clear(self, eventtype: Types | None = None, pump: Any = True) -> None:
        _native.clear(eventtype, False)
        self._look(pump)
        self._take(eventtype)

    def peek(self, eventtype: Types | None = None, pump: Any = True) -> bool:
        _native.peek(eventtype, False)
        self._look(pump)
        if eventtype is None:
            return bool(self._queue)
        wanted = _listed(eventtype)
        return any(event.type in wanted for event in list(self._queue))

    def poll(self) -> Event:
        self.pump()
        return self._read(self._queue.popleft()) if self._queue else Event(pygame.NOEVENT)

    def wait(self, timeout: int = 0) -> Event:
        require_video()
        left = timeout * MILLISECOND if index(timeout) > 0 else float("inf")
        while (event := self.poll()).type == pygame.NOEVENT and left > 0:
            step = int(min(left, self._clock.frame_length))
            self._clock.sleep(step)
            left -= step
        return event

    def post(self, event: Event, /) -> bool:
        require_video()
        if not isinstance(event, Event):
            raise TypeError("argument must be an Event object")
        self._post_what_is_due()
        if len(self._queue) >= _CAPACITY:
            raise pygame.error(f"Event queue is full ({_CAPACITY} events)")
        return self._add(event)

    def set_blocked(self, type: Types | None, /) -> None:
        self._block(type, True)
        self._take(type)

    def set_allowed(self, type: Types | None, /) -> None:
        self._block(type, False)

    def get_blocked(self, type: Types, /) -> bool:
        _native.get_blocked(type)
        return any(map(self._is_blocked, _listed(type)))

    def _look(self, pump: bool) -> None:
        if pump:
            self.pump()
        else:
            self._post_what_is_due()

    def _block(self, types: Types | None, blocked: bool) -> None:
        _native.get_blocked(() if types is None else types)
        if types is None:
            self._blocked_by_default, self._blocked = blocked, {}
        else:
            self._blocked.update(dict.fromkeys(_listed(types), blocked))

    def _is_blocked(self, type: int) -> bool:
        return self._blocked.get(type, self._blocked_by_default)

    def _add(self, event: Event) -> bool:
        if self._is_blocked(event.type) or len(self._queue) >= _CAPACITY:
            return False
        self._queue.append(event)
        return True

    def _take(self, types: Types | None, exclude: Types | None = None) -> list[Event]:
        # One at a time, because another thread may be posting.
        events = [self._queue.popleft() for _ in range(len(self._queue))]
        if types is None and exclude is None:
            return events
        taken = _selected(events, types, exclude)
        gone = {event.type for event in taken}
        self._queue.extendleft(event for event in reversed(events) if event.type not in gone)
        return taken

    def _read(self, event: Event) -> Event:
        if event.type in _RESIZES:
            self.resize_read_in_frame = self._clock.frames
        return event

    def _post_what_is_due(self) -> None:
        """SDL's timers and mixer post from threads of their own, whether or not the game pumps."""
        for listener in self.on_time:
            listener()
        while self._timers:
            name, timer = min(self._timers.items(), key=lambda item: item[1].due)
            if timer.due > self._clock.now:
                return
            event = timer.event
            self._add(Event(event) if isinstance(event, int) else Event(event.type, event.dict))
            timer.due += timer.period
            timer.loops -= 1
            if timer.loops == 0:
                self.stop_timer(name)


def _posted_by_sdl() -> list[Event]:
    return _native.get(pump=False) if pygame.display.get_init() else []


def _listed(types: Types) -> list[int]:
    return [types] if isinstance(types, int) else [int(type) for type in types]


def _selected(events: list[Event], types: Types | None, exclude: Types | None) -> list[Event]:
    """The events of `types`, grouped by type as pygame does; or else all but those of `exclude`."""
    if types is None:
        left = _listed(() if exclude is None else exclude)
        return [event for event in events if event.type not in left]
    wanted = dict.fromkeys(_listed(types))
    return [event for type in wanted for event in events if event.type == type]
