"""Redirects every file that SQLite opens to the overlay, even one that a statement names."""

import re
from collections.abc import Iterator
from types import ModuleType
from typing import Any

from harness.in_game.isolation.interception import Function

_PLACE = "harness_place"  # An SQL function, as the name may be a parameter or any expression.
_MAY_NAME_A_FILE = r"(?i)\b(attach|vacuum)\b"  # Compiled on first use: few games have a database.
_TOKEN = r"""(?sx)(?P<comment>--[^\n]*|/\*.*?(?:\*/|\Z))
    |(?:'[^']*')+|(?:"[^"]*")+|(?:`[^`]*`)+|\[[^\]]*\]|[:@$?]?\w+|\S"""


def redirect(extension: ModuleType, package: ModuleType | None, place: Function) -> None:
    """Give `_sqlite3`, and `sqlite3` if it is imported, classes that call `place` on each file."""
    real: Any = extension
    real_connect, real_connection, real_cursor = real.connect, real.Connection, real.Cursor

    class Cursor(real_cursor):  # type: ignore[misc, valid-type]
        def execute(self, sql: str, /, *args: Any) -> Any:
            return super().execute(with_files_placed(sql), *args)

        def executemany(self, sql: str, /, *args: Any) -> Any:
            return super().executemany(with_files_placed(sql), *args)

        def executescript(self, sql: str, /) -> Any:
            return super().executescript(with_files_placed(sql))

    class Connection(real_connection):  # type: ignore[misc, valid-type]
        def __init__(self, database: Any, *args: Any, **more: Any) -> None:
            super().__init__(place(database), *args, **more)
            self.create_function(_PLACE, 1, place)

        def cursor(self, factory: Any = Cursor) -> Any:
            return super().cursor(factory)

        def execute(self, sql: str, /, *args: Any) -> Any:
            return Cursor.execute(super().cursor(Cursor), sql, *args)

        def executemany(self, sql: str, /, *args: Any) -> Any:
            return Cursor.executemany(super().cursor(Cursor), sql, *args)

        def executescript(self, sql: str, /) -> Any:
            return Cursor.executescript(super().cursor(Cursor), sql)

    def connect(*args: Any, **more: Any) -> Any:
        if len(args) < 6:  # The sixth is the factory.
            more.setdefault("factory", Connection)
        return real_connect(*args, **more)

    for module in filter(None, (extension, package, getattr(package, "dbapi2", None))):
        vars(module).update(connect=connect, Connection=Connection, Cursor=Cursor)


def with_files_placed(sql: str) -> str:
    """`sql`, with the file of each ATTACH and VACUUM INTO passed through the placing function."""
    if not isinstance(sql, str) or not re.search(_MAY_NAME_A_FILE, sql):
        return sql
    placed, done = "", 0
    for tokens in filter(None, map(_file_tokens, _statements(sql))):
        start, end = tokens[0].start(), tokens[-1].end()
        name = sql[start:end]
        if len(tokens) == 1 and re.match(r'["`\[]|(?!null$)[a-z_]', name, re.IGNORECASE):
            # Here, a name is its own text.
            name = "'" + name.strip('"`[]').replace("'", "''") + "'"
        placed, done = f"{placed}{sql[done:start]}{_PLACE}({name})", end
    return placed + sql[done:]


def _statements(sql: str) -> Iterator[list[re.Match[str]]]:
    tokens: list[re.Match[str]] = []
    for token in re.finditer(_TOKEN, sql):
        if token[0] == ";":
            yield tokens
            tokens = []
        elif not token["comment"]:
            tokens.append(token)
    yield tokens


def _file_tokens(statement: list[re.Match[str]]) -> list[re.Match[str]]:
    """The part of a statement that names a file, if any."""
    words = [token[0].lower() for token in statement]
    if words[:1] == ["vacuum"] and "into" in words:
        return statement[words.index("into") + 1 :]
    if words[:1] == ["attach"]:
        depth = 0
        for index, word in enumerate(words):
            depth += (word == "(") - (word == ")")
            if word == "as" and not depth:
                return statement[2 if words[1] == "database" else 1 : index]
    return []
