"""Proving that a Program has come to a standstill, so that its later frames need not be run.

A frame that reads no clock, gets no event and leaves all of the game's data as it found it will
be followed by just such another, for ever.
"""

import builtins
import dis
import inspect
import mmap
import re
import sys
from collections.abc import Callable, Iterator
from functools import cache
from itertools import takewhile
from types import CodeType, FrameType
from typing import Literal

from harness.in_game.experiments.game_state import CannotCopy, GameState, copy_state
from harness.in_game.fake_pygame import FakePygame
from harness.in_game.isolation import side_effects
from harness.in_game.own_code import own_file

_OURS = "harness.in_game."
_REPEATABLE = re.compile(
    r"observers|lettering|shortcuts\.(kept_text|kept_fonts|skip_pixels)"
    r"|isolation\.(interception|windows_paths)"
    r"|fake_pygame\.(audio|display|events|input|patching|system\.fonts|time_functions|tracked_)"
    r"|experiments\.tracked_taps"
)
"""The parts of the harness that a frame may call. It may not print, say, or read pixels."""
MOST_FRAMES = 4
"""A tick is 16 or 17 milliseconds, which a game may keep. Among so many, two in a row are alike."""
_address = object.__hash__
_RESUMABLE = inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
_LOOP, _IMPORT = dis.opmap["FOR_ITER"], dis.opmap["IMPORT_NAME"]

_failures = mmap.mmap(-1, 4096)
"""By a hash of the code that a frame runs: how often its data has changed. All forks share it."""
_MOST_FAILURES, _HAS_STOOD = 4, 255
"""After so many, that code's data is no longer copied, unless it has once stood still."""


class Standstill:
    """One attempt at the proof. Let a frame pass for each that `frames` yields."""

    def __init__(self, fake: FakePygame, look: Callable[[], int]) -> None:
        """`look` gives a digest of what the present frame shows."""
        self._fake, self._look = fake, look
        self.is_proved = False
        self._names: set[str] = set()
        """Each name of a global or an attribute that the code which has run may use."""
        self._scopes = {_address(vars(builtins)): vars(builtins)}
        """The globals of that code."""
        self._imports = False
        """Whether any of that code imports a module for itself."""
        self._called: set[str] = set()
        """The modules of the harness that the game has called in this frame."""

    def frames(self) -> Iterator[None]:
        """Watch frames until it `is_proved`, or cannot be."""
        fake, stack, time = self._fake, _stack(), self._fake.milliseconds
        if fake.influences is None:
            return
        outside, look = (fake.influences, side_effects.deeds_done), self._look()
        before: tuple[object, GameState] | None = None
        for _ in range(MOST_FRAMES):
            self._called.clear()
            sys.settrace(self._note_call)
            yield
            sys.settrace(None)
            # With no call at all, the game is waiting inside one, perhaps until a timeout.
            if not (self._called and all(map(_is_repeatable, self._called))):
                return
            if outside != (fake.influences, side_effects.deeds_done) or look != self._look():
                return
            running, stack = _running(stack, now := _stack()), now
            for frame in running:
                self._note_code(frame)
            slot = hash(frozenset(self._names)) % len(_failures)
            if _failures[slot] == _MOST_FAILURES:
                return
            try:
                state = self._state(running)
            except CannotCopy:
                return self._conclude(slot, False)
            length, time = fake.milliseconds - time, fake.milliseconds
            terms = length, len(stack), len(self._scopes), len(self._names)
            if before and before[0] == terms:
                return self._conclude(slot, state.is_same_as(before[1]))
            before = terms, state

    def _conclude(self, slot: int, is_proved: bool) -> None:
        self.is_proved = is_proved
        _failures[slot] = _HAS_STOOD if is_proved else min(_failures[slot] + 1, _HAS_STOOD)

    def _note_call(self, frame: FrameType, event: str, _: object) -> None:
        if not _works_for_us(frame):
            self._note_code(frame)
        elif not _works_for_us(frame.f_back):
            self._called.add(_module(frame))

    def _note_code(self, frame: FrameType) -> None:
        self._scopes[_address(frame.f_globals)] = frame.f_globals
        code = frame.f_code
        self._names.update(code.co_names, [code.co_name])
        self._imports |= _IMPORT in code.co_code[::2]

    def _state(self, running: list[FrameType]) -> GameState:
        roots: list[object] = [self._fake.queued_events]
        for frame in running:
            if _has_hidden_state(frame.f_code, frame.f_lasti):
                raise CannotCopy("a loop")
            own = frame.f_locals is not frame.f_globals
            roots += frame.f_code.co_qualname, frame.f_lasti, dict(frame.f_locals) if own else None
        if "print" in self._names and sys.stdout is not sys.__stdout__:
            roots.append(sys.stdout)  # The harness does not hear of what is written to that.
        if self._imports:  # What a function imports is in no scope.
            loaded = sys.modules.items()
            roots += (module for name, module in loaded if name.rpartition(".")[2] in self._names)
        return copy_state(roots, self._scopes.values(), self._names)


def _is_repeatable(module: str) -> bool:
    return bool(_REPEATABLE.match(module.removeprefix(_OURS)))


def _module(frame: FrameType | None) -> str:
    return str(frame and frame.f_globals.get("__name__"))


def _works_for_us(frame: FrameType | None) -> bool:
    """Whether a call is the harness's own, or is to a helper of Python's that the harness uses."""
    while frame and (caller := _caller_kind(_module(frame))) == "helper":
        frame = frame.f_back
    return not frame or caller == "ours"


@cache
def _caller_kind(module: str) -> Literal["ours", "helper", "theirs"]:
    if module.startswith(_OURS):
        return "ours"
    package = module.partition(".")[0]
    is_shared = package in sys.stdlib_module_names or package.startswith(("harness", "namedtuple_"))
    return "helper" if is_shared and not _is_shadowed(package) else "theirs"


def _is_shadowed(package: str) -> bool:
    """Whether a game's own module, such as `token.py`, has the name of one of Python's."""
    return bool(own_file(getattr(sys.modules.get(package), "__file__", None) or ""))


def _stack() -> list[FrameType]:
    """The game's calls that are under way, the innermost first."""
    frames = []
    frame: FrameType | None = sys._getframe(1)
    while frame:
        if not _module(frame).startswith(_OURS):
            frames.append(frame)
        frame = frame.f_back
    return frames


def _running(before: list[FrameType], now: list[FrameType]) -> list[FrameType]:
    """Those of the calls `now` that have run since `before`. The rest only wait for them."""
    new = list(takewhile(lambda frame: frame not in before, now))
    return now[: len(new) + 1]


@cache
def _has_hidden_state(code: CodeType, offset: int) -> bool:
    """Whether a call that is at `offset` holds an iterator, as in a `for` loop, or is one."""
    return bool(code.co_flags & _RESUMABLE) or any(
        start < offset < end for start, end in _loops(code.co_code)
    )


def _loops(code: bytes) -> Iterator[tuple[int, int]]:
    """The offsets between which each `for` loop makes its calls. `dis` takes far longer to say."""
    for start in (at for at in range(0, len(code), 2) if code[at] == _LOOP):
        first = start
        while code[first - 2] == dis.EXTENDED_ARG:
            first -= 2
        yield start, start + 2 + 2 * int.from_bytes(code[first + 1 : start + 2 : 2])
