"""Numbers that note all that is done with them, so that one tap can stand for many.

A `Tracked` is neither an int nor a float, so even compiled code cannot get its value without
asking. Arithmetic gives another one. Anything else gives a plain value, and is noted as seen.
"""

import math
import operator
from collections.abc import Callable
from operator import add, floordiv, mod, mul, sub, truediv
from typing import Any

from harness.protocol.conditions import Conditions, Operand, Step

_MOST_STEPS = 2_000
"""More would take longer to try on another place than a tap there would."""
_ARITHMETIC = (add, sub, mul, truediv, floordiv, mod, pow)
_OF_ONE_NUMBER = (operator.neg, operator.pos, abs, round, math.floor, math.ceil, math.trunc)
_COMPARISONS = (operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne)

_steps: dict[Step, "Tracked"] = {}
_seen: dict[int, float] = {}
_offsets, _is_spoilt = 2, False


class Tracked:
    """The result with that `index` among the `Conditions` of this process."""

    __slots__ = ("_index", "_value")

    def __init__(self, value: Any, index: int) -> None:
        self._value, self._index = value, index

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # For the game's `isinstance`.
        return type(self._value)

    def __index__(self) -> int:
        return int(self)  # pygame takes a float for a coordinate, but asks anything else this.

    def __getattr__(self, name: str) -> Any:
        return getattr(seen(self), name)

    def __reduce_ex__(self, protocol: object) -> tuple[type, tuple[float]]:
        return type(self._value), (seen(self),)


def offsets(places: int = 1) -> list[Any]:
    """Two zeros to add to each of a gesture's `places`. All that is tracked comes of them."""
    global _offsets
    _offsets = 2 * places
    return [Tracked(0, index) for index in range(_offsets)]


def index_of(number: Tracked) -> int:
    """Equal for two numbers that have been worked out from the place in the same way."""
    return number._index


def conditions() -> Conditions | None:
    """What has been done with the `offsets` so far. None if that is unsure, or too much to use."""
    return None if _is_spoilt or len(_steps) > _MOST_STEPS else Conditions(tuple(_steps), _seen)


def spoil() -> None:
    """Note that the game may have gone otherwise than with plain numbers."""
    global _is_spoilt
    _is_spoilt = True


def derived(function: Callable[..., Any], *numbers: Any) -> Any:
    """`function(*numbers)`, which is tracked if any of them is. It must have no other effect."""
    if Tracked not in map(type, numbers):
        return function(*numbers)
    if not all(type(one) in (Tracked, int, float, bool) for one in numbers):
        return function(*map(seen, numbers))
    operands: tuple[Operand, ...] = tuple(
        (one._index,) if type(one) is Tracked else one for one in numbers
    )
    value = function(*(one._value if type(one) is Tracked else one for one in numbers))
    known = _steps.setdefault((function, operands), Tracked(value, len(_steps) + _offsets))
    if type(known._value) is not type(value):  # 2 and 2.0 are one key.
        return function(*map(seen, numbers))
    return known


def seen(number: Any) -> Any:
    """The plain value of `number`. If it is tracked, a tap must give this value to be alike."""
    if type(number) is not Tracked:
        return number
    _seen[number._index] = number._value
    return number._value


def _tracking(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *numbers: derived(function, *numbers)


def _reflecting(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda own, other: derived(function, other, own)


def _revealing(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *numbers: seen(derived(function, *numbers))


def _on_plain_values(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *values: function(*map(seen, values))


for _prefix, _method_for, _functions in (
    ("", _tracking, (*_ARITHMETIC, *_OF_ONE_NUMBER)),
    ("r", _reflecting, _ARITHMETIC),
    ("", _revealing, (*_COMPARISONS, bool, int, float)),
    ("", _on_plain_values, (hash, repr, str, format, divmod)),
):
    for _function in _functions:
        setattr(Tracked, f"__{_prefix}{_function.__name__}__", _method_for(_function))
