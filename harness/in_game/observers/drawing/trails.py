"""Noting which of the game's calls drew each thing. Only a replay of a failing cell turns it on."""

import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from types import CodeType, FrameType

from pygame import Rect

from harness.in_game.observers.drawing.layers import LogLayer, Wrapper
from harness.in_game.observers.drawing.marks import Mark
from harness.in_game.observers.drawing.sheets import SurfaceSheet, address
from harness.in_game.own_code import own_file
from harness.protocol.trails import CallSite, Stack

_DEEPEST = 6
"""Calls that are kept of a stack. Words and places are seldom handed down through more."""
_LONGEST_TRAIL = 8
"""Stacks that are kept for one thing, which a game that feeds a surface into itself would pass."""


def start() -> None:
    """Give a trail to all that the game draws from now on."""
    stacks = _StackReader()
    SurfaceSheet.tracer = lambda layer: _Traced(layer, stacks.here())
    sys.settrace(stacks.note_construction)


class _StackReader:
    """Reads the game's own part of the call stack, and remembers where objects were constructed."""

    def __init__(self) -> None:
        self._constructed: dict[int, tuple[type, Stack]] = {}
        """By address. The type shows when another object has taken the address of a dead one."""
        self._ends: dict[tuple[int, int], tuple[int, int, CodeType]] = {}
        """Each holds on to its code, so that no other can take that address."""
        self._frames: list[int] = []
        self._sites: list[CallSite] = []
        """The address and the place of each of the game's frames, in the stack last read."""

    def here(self) -> Stack:
        """The present stack, with the objects that its functions hold."""
        frames, sites = [], []
        for frame, site in self._calls(sys._getframe()):
            frames.append(address(frame))
            sites.append(site._replace(objects=self._objects(frame)))
            if frames[-1] in self._frames:  # It has not returned since, so no caller has moved.
                above = self._frames.index(frames[-1]) + 1
                frames += self._frames[above:]
                sites += self._sites[above:]
                break
        self._frames, self._sites = frames, sites
        return tuple(sites[:_DEEPEST])

    def note_construction(self, frame: FrameType, event: str, _: object) -> None:
        """A trace function. A base class's `__init__` comes last, and has the fullest stack."""
        if frame.f_globals.get("__name__", "").startswith("harness.in_game"):
            return
        if address(frame) in self._frames:  # The frame that had this address has gone.
            self._frames[self._frames.index(address(frame))] = 0
        if (code := frame.f_code).co_name == "__init__" and code.co_argcount:
            made = frame.f_locals.get(code.co_varnames[0])
            sites = (site for _, site in islice(self._calls(frame), _DEEPEST))
            self._constructed[address(made)] = type(made), tuple(sites)

    def _calls(self, frame: FrameType | None) -> Iterator[tuple[FrameType, CallSite]]:
        """The game's own calls, from `frame` outwards."""
        direct = False
        while frame:
            code = frame.f_code
            if own := own_file(code.co_filename):
                yield frame, CallSite(own, *self._end(code, frame.f_lasti), direct, ())
            direct, frame = bool(own), frame.f_back

    def _objects(self, frame: FrameType) -> tuple[tuple[str, Stack], ...]:
        known = self._constructed.get
        held = [  # No generator, which would call the trace function for each item.
            (name, made[1])
            for name, value in [*frame.f_locals.items()]
            if (made := known(address(value))) and made[0] is type(value)
        ]
        return tuple(held)

    def _end(self, code: CodeType, instruction: int) -> tuple[int, int]:
        """The line and column at which the source of an instruction ends."""
        key = address(code), instruction
        if key not in self._ends:
            _, line, _, column = next(islice(code.co_positions(), max(instruction, 0) // 2, None))
            self._ends[key] = line or code.co_firstlineno, column or 0, code
        return self._ends[key][:2]


class _Traced(Wrapper):
    """A layer that adds the stack which drew it to the trails of its marks."""

    def __init__(self, inner: LogLayer, stack: Stack) -> None:
        super().__init__(inner)
        self._stack, self.area, self.depth = stack, inner.area, inner.depth

    def marks(self, text_only: bool) -> Sequence[Mark]:
        return self._with_trail(self.inner.marks(text_only))

    def lost_texts(self) -> Sequence[Mark]:
        return self._with_trail(self.inner.lost_texts())

    def _with_trail(self, originals: Sequence[Mark]) -> list[Mark]:
        marks = [mark.moved(0, 0) for mark in originals]
        for mark in marks if self._stack else ():
            mark.trail = (*mark.trail, self._stack)[:_LONGEST_TRAIL]
        return marks

    @property
    def opaque(self) -> bool:
        return self.inner.opaque

    def alpha(self, x: float, y: float) -> float:
        return self.inner.alpha(x, y)

    def affect(self, mark: Mark, within: Rect, x: int, y: int) -> None:
        self.inner.affect(mark, within, x, y)
