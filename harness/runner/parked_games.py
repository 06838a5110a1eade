"""Starting a Program from a game that has gone part of its way already.

Scenes form a tree, and so do their processes. One is parked after the opening frames, and one
after each leg of a route. Each is a fork of the one before it, and is never played on: whatever
goes further is a fork too. A game serves every device that it has had no way to tell from its own.
"""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from harness.devices import Device
from harness.protocol.messages import Observation, Reached, Start
from harness.runner.process_stack import Layer, ProcessStack, Stopped

_MOST_BYTES = 2**30
"""The memory that one runner's parked games may hold between them.

A red run parks up to six launches of a game, and with SciPy loaded each holds 100 MB.
"""
_MOST_GAMES = 48
"""Each is a process, and may hold one of the 128 inotify instances that Linux allows a user."""


@dataclass(eq=False)
class _Parked:
    """The label of a layer whose game can be parked."""

    key: Hashable
    """Equal for games that were launched alike, and have taken the same steps."""
    device: Device
    reached: Reached
    printed: tuple[int, bytes]
    worth: float = 0
    """The games that are worth least are ended first, to make room."""

    def serves(self, device: Device) -> bool:
        if self.reached.felt_pointer and device.pointer != self.device.pointer:
            return False
        if device.is_but_for_pointer(self.device):
            return True
        least = self.reached.least_screen
        fits = least is not None and device.size[0] >= least[0] and device.size[1] >= least[1]
        return fits and device.has_gamepad == self.device.has_gamepad


class ParkedGames:
    """The games that are parked on `stack`."""

    def __init__(self, stack: ProcessStack) -> None:
        self._stack = stack
        self._games: dict[Layer, _Parked] = {}
        self._painted: set[Hashable] = set()
        """The keys of the legs in which a game has needed every frame to be painted."""
        self._floor = 0.0
        """The worth of the last game to be ended, so that those which go unused lose theirs."""

    def start(self, start: Start, terms: Hashable, skips_pixels: bool) -> Observation:
        """Take a scene to its frame. Only launches with equal `terms` go on from one another.

        If it `skips_pixels`, the frames on the way are painted only where that matters.
        """
        stack, timeout = self._stack, start.scene.settings.timeout
        differs_at = start.stops_before if start.withheld is None else start.withheld
        stops = [
            (steps, (terms, key))
            for steps, key in start.scene.stops
            if differs_at is None or steps <= differs_at
        ]
        self._make_room()
        for steps, key in stops[self._enter_furthest(stops, start.device) :]:
            skips = skips_pixels and key not in self._painted
            try:
                reached = self._take_leg(start._replace(upto=steps, skips_pixels=skips), key)
            except Stopped as stop:
                if not skips or stop.code != "crashed":
                    raise
                self._painted.add(key)  # It crashes again, unless the skipping was to blame.
                return self.start(start, terms, skips_pixels)
            if reached.bytes_held is None:
                break
            stack.top.parks = True
            self._games[stack.top] = _Parked(key, start.device, reached, stack.printed)
            self._use(stack.top)
        goes_on = differs_at is not None or start.scene.later_steps
        view: Observation = (
            stack.ask_to_play(start, timeout) if goes_on else stack.ask(start, timeout)
        )
        return view

    def _take_leg(self, start: Start, key: Hashable) -> Reached:
        timeout = start.scene.settings.timeout
        reached: Reached | None = self._stack.try_push(start, timeout)
        if reached is None:
            self._painted.add(key)
            return self._take_leg(start._replace(skips_pixels=False), key)
        return reached

    def _enter_furthest(self, stops: Sequence[tuple[int, Hashable]], device: Device) -> int:
        """Take up the game that has reached the most of `stops`, and give how many that is."""
        for count in range(len(stops), 0, -1):
            for layer, game in self._games.items():
                if game.key == stops[count - 1][1] and game.serves(device):
                    with suppress(Stopped):  # The system may have killed it, for want of memory.
                        self._stack.enter(layer)
                        self._stack.printed = game.printed
                        self._use(layer)
                        return count
        self._stack.unwind([])
        self._stack.clear_output()
        return 0

    def _use(self, layer: Layer) -> None:
        """A game is worth the time that it saves, for the memory that it takes."""
        game = self._games[layer]
        share = max((game.reached.bytes_held or 0) / _MOST_BYTES, 1 / _MOST_GAMES)
        game.worth = self._floor + game.reached.seconds / share

    def _make_room(self) -> None:
        games = self._games = {layer: game for layer, game in self._games.items() if layer.is_alive}
        while len(games) > _MOST_GAMES or self._bytes_held() > _MOST_BYTES:
            leaves = [layer for layer in games if not any(o.parent is layer for o in games)]
            least = min(leaves, key=lambda layer: games[layer].worth)
            self._floor = games.pop(least).worth
            self._stack.end(least)

    def _bytes_held(self) -> int:
        return sum(game.reached.bytes_held or 0 for game in self._games.values())

    def clear(self) -> None:
        """End every parked game."""
        while self._games:
            self._stack.end(self._games.popitem()[0])  # The newest, so children go first.
