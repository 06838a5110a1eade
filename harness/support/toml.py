"""Read TOML into typed values, with errors that name the file, the key and the nearest match."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints

import msgspec

from harness.support.errors import UsageError, unknown

T = TypeVar("T", bound=msgspec.Struct)


def read_toml(path: Path) -> dict[str, Any]:
    """The tables in the TOML file at `path`. One that cannot be read is a UsageError."""
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise UsageError(f"{path}: this is not UTF-8 text; save it as UTF-8") from None
    except RecursionError:
        raise UsageError(f"{path}: this is nested too deeply") from None
    except (OSError, ValueError) as error:
        raise UsageError(f"{path}: {error}") from None


def convert(table: object, kind: type[T], where: str, internal: tuple[str, ...] = ()) -> T:
    """Convert `table` to the struct `kind`. A bad key or value is a UsageError.

    `where` starts the message. The fields named in `internal` count as unknown keys.
    """
    keys = [key for key in kind.__struct_fields__ if key not in internal]
    for key in table if isinstance(table, Mapping) else ():
        if key not in keys:
            raise UsageError(f"{where}: {unknown('key', key, keys)}")
    try:
        return msgspec.convert(table, kind)
    except msgspec.ValidationError as error:
        problem, _, key = str(error).partition(" - at `$.")
        key = key.rstrip("`")
        if problem.startswith("Invalid enum value") and isinstance(table, Mapping) and key in table:
            problem = unknown("value", table[key], _choices(get_type_hints(kind)[key]))
        # TOML has no null: a key is left out instead.
        problem = problem.replace(" | null`", "`")
        raise UsageError(": ".join(filter(None, [where, key, problem]))) from None


def _choices(hint: object) -> list[str]:
    """The words of a Literal, which may be optional."""
    return [hint] if isinstance(hint, str) else [c for arg in get_args(hint) for c in _choices(arg)]
