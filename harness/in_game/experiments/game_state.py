"""A copy of all the data that some of a game's code can reach, to tell whether any has changed."""

import gc
import random
import re
import sys
import types
import weakref
from abc import ABC
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Set
from functools import cache, partial
from io import IOBase
from typing import Any, NamedTuple

import pygame
import pygame.freetype

from harness.in_game.fake_pygame.tracked_numbers import Tracked, index_of

_MOST_VALUES = 50_000
"""Copying more takes as long as the frames that it might spare."""
_IMMUTABLE_TYPE = 1 << 8
"""A flag that Python sets on the types that are written in C."""
_BY_ANY_NAME = frozenset(
    {"getattr", "setattr", "vars", "globals", "locals", "eval", "exec", "attrgetter", "__dict__"}
)
"""Code that has one of these names may use attributes that it does not name."""
_OUTSIDE = re.compile("read|write|time|clock|random|rusage|select")
"""In the names of the standard library's compiled functions that reach past the game's data."""
_ATOMS = frozenset({int, float, complex, bool, str, bytes, range, type(None)})


class CannotCopy(Exception):
    """The game has data that cannot be seen into, or too much of it."""


class GameState(NamedTuple):
    """What `copy_state` gives."""

    values: list[object]
    """Numbers, texts and the shape of the whole, in the order in which they were met."""
    handles: list[object]
    """Surfaces, fonts and the like, which are known only by which they are."""

    def is_same_as(self, other: "GameState") -> bool:
        """Whether nothing has changed. A handle may have been made anew, but not swapped."""
        if self.values != other.values:
            return False
        mine, theirs = (set(map(object.__hash__, one.handles)) for one in (self, other))
        pairs = zip(*(map(object.__hash__, one.handles) for one in (self, other)), strict=True)
        return all(one == two or (one not in theirs and two not in mine) for one, two in pairs)


def copy_state(
    roots: Iterable[object], scopes: Iterable[Mapping[str, Any]], names: Set[str]
) -> GameState:
    """All that code which has only these `names` can reach from `roots` and from global `scopes`.

    Raises CannotCopy.
    """
    copier = _Copier(names)
    try:
        named = [one for scope in scopes for one in copier.named(scope)]
        return copier.copy([*roots, *named])
    except Exception as error:  # Such as for a closed window. The game must not meet it.
        raise CannotCopy from error


class _Copier:
    def __init__(self, names: Set[str]) -> None:
        self._names, self._takes_all = names, not _BY_ANY_NAME.isdisjoint(names)

    def copy(self, waiting: list[Any]) -> GameState:
        values: list[object] = []
        handles: list[object] = []
        met: dict[int, tuple[int, object]] = {}
        while waiting:
            thing = waiting.pop()
            kind: Any = type(thing)
            if kind in _ATOMS:
                values.append(thing)
            elif (key := object.__hash__(thing)) in met:
                values.append((met[key][0],))
            else:
                met[key] = len(met), thing
                native = _native_base(kind)
                parts = self._parts(thing, kind, native)
                values += kind, len(parts)
                handles += [thing] * (native in _HANDLES)
                waiting += parts
                if len(values) + len(waiting) > _MOST_VALUES:
                    raise CannotCopy("too much")
        return GameState(values, handles)

    def named(self, scope: Mapping[str, Any], takes_all: bool = False) -> list[object]:
        """The names in `scope` that the code may use, each with its value."""
        if takes_all or (self._takes_all and _is_the_games(scope)):
            keys = [key for key in scope if not key.startswith("__")]
        else:
            keys = sorted(self._names & scope.keys())
        return [part for key in keys for part in (key, scope[key])]

    def _parts(self, thing: Any, kind: type, native: type) -> list[object]:
        if native is types.ModuleType:
            return self.named(vars(thing))
        if native is type:
            bases = (one for one in thing.__mro__ if not one.__flags__ & _IMMUTABLE_TYPE)
            # A singleton is often kept on its metaclass.
            return [kind, *(part for base in bases for part in self.named(vars(base)))]
        if kind is Tracked:
            return [index_of(thing)]
        if native is object and kind.__module__.startswith("harness.in_game"):
            return []
        if (read := _READERS.get(native)) is None:
            if isinstance(thing, IOBase) and thing.closed:
                return []
            raise CannotCopy(native.__name__)
        parts = list(read(thing))
        if kind.__dictoffset__:
            parts += self.named(object.__getattribute__(thing, "__dict__"), self._takes_all)
        if kind is not native:
            parts += [kind, *(gc.get_referents(thing) if _has_slots(kind) else ())]
        return parts


def _is_the_games(scope: Mapping[str, Any]) -> bool:
    module = scope.get("__module__") or scope.get("__name__") or ""
    package = str(module).partition(".")[0]
    return package not in ("pygame", "harness") and package not in sys.stdlib_module_names


@cache
def _native_base(kind: type) -> Any:
    """The nearest of a type's bases that is written in C."""
    return next(
        base
        for base in kind.__mro__
        if base.__flags__ & _IMMUTABLE_TYPE
        or isinstance(vars(base).get("__new__"), types.BuiltinFunctionType)
    )


@cache
def _has_slots(kind: type) -> bool:
    return any(vars(base).get("__slots__") for base in kind.__mro__)


def _of_mapping(kind: Any) -> Callable[[Any], Iterable[object]]:
    return lambda mapping: (*kind.keys(mapping), *kind.values(mapping))


def _of_function(function: types.FunctionType) -> Iterable[object]:
    if function.__globals__.get("__name__", "").startswith("harness.in_game"):
        return ()
    return (
        function.__qualname__,
        function.__closure__,
        function.__defaults__,
        function.__kwdefaults__,
    )


def _of_compiled_function(function: types.BuiltinFunctionType) -> Iterable[object]:
    if not isinstance(owner := function.__self__, types.ModuleType):
        return function.__name__, owner
    package = owner.__name__.partition(".")[0]
    is_plain = package in sys.stdlib_module_names and not _OUTSIDE.match(function.__name__)
    if not (is_plain or package == "pygame"):
        raise CannotCopy(function.__name__)
    return (function.__name__,)


def _nothing(thing: object) -> Iterable[object]:
    return ()


_HANDLES: dict[type, Callable[[Any], Iterable[object]]] = {
    pygame.Surface: lambda one: (*pygame.Surface.get_size(one), pygame.Surface.get_alpha(one)),
    _native_base(pygame.Font): lambda one: (one.point_size,),
    pygame.Mask: lambda one: (one.count(),),
    **{
        _native_base(kind): _nothing
        for kind in (pygame.freetype.Font, pygame.Sound, pygame.Channel, re.Pattern)
    },
}
_READERS: dict[type, Callable[[Any], Iterable[object]]] = {
    **_HANDLES,
    **{kind: kind.__iter__ for kind in (tuple, list, deque, set, frozenset, bytearray)},
    **{kind: _of_mapping(kind) for kind in (dict, OrderedDict, defaultdict)},
    **dict.fromkeys((int, float, str), lambda one: one.__getnewargs__()),
    **dict.fromkeys((pygame.Rect, pygame.FRect, pygame.Color), lambda one: one[:]),
    **dict.fromkeys((pygame.Vector2, pygame.Vector3), tuple),
    **dict.fromkeys((types.CellType, types.MethodType, property, staticmethod), gc.get_referents),
    **dict.fromkeys((classmethod, partial, slice, type(_native_base)), gc.get_referents),
    **dict.fromkeys((object, types.SimpleNamespace), _nothing),
    **dict.fromkeys((types.GetSetDescriptorType, types.MemberDescriptorType), _nothing),
    **dict.fromkeys((types.MethodDescriptorType, types.WrapperDescriptorType), _nothing),
    **dict.fromkeys((types.GenericAlias, types.UnionType, type(GameState.values)), _nothing),
    type(vars(ABC)["_abc_impl"]): _nothing,
    types.FunctionType: _of_function,
    types.BuiltinFunctionType: _of_compiled_function,
    weakref.ref: lambda one: (one(),),
    _native_base(random.Random): lambda one: (hash(_native_base(random.Random).getstate(one)),),
    pygame.Event: lambda one: (one.type, one.dict),
    pygame.key.ScancodeWrapper: lambda one: (hash(tuple.__getitem__(one, slice(None))),),
}
"""For each type that is written in C and can be seen into: what gives the content of one."""
