"""Where a Program's main loop is, and whether an error has thrown the game out of it."""

import dis
import sys
from functools import cache
from types import CodeType, FrameType

from harness.in_game.own_code import own_file


class MainLoop:
    """The `try` blocks that the game was in when it last ended a frame."""

    def __init__(self) -> None:
        self._places: list[tuple[CodeType, int]] = []
        """The code and the offset of each call. Code is slow to hash, so this is no dict."""

    def note_frame(self) -> None:
        """Call as a frame ends, from within the game's stack."""
        self._places = []
        frame: FrameType | None = sys._getframe(1)
        while frame:
            if not frame.f_globals.get("__name__", "").startswith("harness."):
                self._places.append((frame.f_code, frame.f_lasti))
            frame = frame.f_back

    @property
    def is_guarded(self) -> bool:
        """Whether any of those blocks is in the game's own code."""
        own = (place for place in self._places if own_file(place[0].co_filename))
        return any(_handlers(*place) for place in own)

    def is_guarded_by(self, code: CodeType, handler: int) -> bool:
        """Whether the handler at that offset in `code` belongs to one of those blocks."""
        return any(one is code and handler in _handlers(one, at) for one, at in self._places)

    def broken_by(self, error: Exception) -> bool:
        """Whether `error`, which is being handled, has left one of those blocks."""
        if (caught := error.__traceback__) is None:
            return False
        code = caught.tb_frame.f_code
        left = _handlers(code, caught.tb_lasti) - _handlers(code, caught.tb_frame.f_lasti)
        return any(self.is_guarded_by(code, handler) for handler in left)


@cache
def _handlers(code: CodeType, offset: int) -> frozenset[int]:
    """The offsets of all the handlers that an exception raised at `offset` could reach."""
    for entry in dis.Bytecode(code).exception_entries:  # type: ignore[attr-defined]
        if entry.start <= offset < entry.end:
            return _handlers(code, entry.target) | {entry.target}
    return frozenset()
