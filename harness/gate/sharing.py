"""Sharing a run's cells among its workers."""

import threading
from collections import deque
from collections.abc import Iterator, Mapping, Sequence

from harness.declare.scene_spec import Cell


class CellQueue:
    """Hands out whole scenes, longest first, and then halves of what other workers have left.

    Each worker that has a part of a scene must run that scene at its design size, so a scene is
    split only to spare a worker from standing idle.
    """

    def __init__(self, cells: Sequence[Cell], seconds: Mapping[str, float]) -> None:
        """`seconds` has about how long scenes will take. Those that it lacks keep their order."""
        scenes: dict[str, list[int]] = {}
        for index, cell in enumerate(cells):
            scenes.setdefault(cell.scene.id, []).append(index)
        self._scenes = deque(scenes[id] for id in sorted(scenes, key=lambda s: -seconds.get(s, 0)))
        self._hands: list[deque[int]] = []
        self._lock = threading.Lock()

    def share(self) -> Iterator[int]:
        """The indexes of one worker's cells, each chosen only when that worker is free."""
        hand: deque[int] = deque()
        with self._lock:
            self._hands.append(hand)
        while (index := self._next(hand)) is not None:
            yield index

    def drop(self) -> None:
        """Hand out no more."""
        with self._lock:
            self._scenes.clear()
            for hand in self._hands:
                hand.clear()

    def _next(self, hand: deque[int]) -> int | None:
        with self._lock:
            if not hand and self._scenes:
                hand += self._scenes.popleft()
            elif not hand:
                fullest = max(self._hands, key=len)
                hand.extendleft([fullest.pop() for _ in range((len(fullest) + 1) // 2)])
            return hand.popleft() if hand else None
