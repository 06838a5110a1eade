"""However a game names a database to SQLite, it is not the real one."""

import sqlite3
from contextlib import closing

import pytest

from harness.in_game.isolation.sqlite_files import with_files_placed
from tests.in_game.isolation.sandbox import NO_LANDLOCK, contents

GAME = """
    import sqlite3
    path = str(real_home / "scores.db")

    class Own(sqlite3.Connection):
        pass

    def count(file):
        print(*sqlite3.connect(file).execute("select count(*) from score").fetchone())

    for attach in (
        lambda db: db.executescript(f"select 1; /* a */ ATTACH DATABASE '{path}' AS s"),
        lambda db: db.execute(f'attach "{path}" as s'),
        lambda db: db.execute("attach ? as s", [path]),
        lambda db: db.cursor().execute("attach :at || '/scores.db' as s", {"at": str(real_home)}),
        lambda db: sqlite3.Cursor(db).execute("attach ? as s", [Path(path).as_uri() + "?mode=rw"]),
    ):
        db = sqlite3.connect(":memory:", uri=True, factory=Own)
        attach(db)
        db.executescript("insert into s.score values (1)")
        count(path)
    db.execute("vacuum s into ?", [path + ".1"])
    db.executescript(f"vacuum s into '{path}.2';")
    db.backup(sqlite3.Connection(path + ".3"), name="s")
    for number in "123":
        count(f"{path}.{number}")
"""


@pytest.mark.parametrize("imported", ["", "import sqlite3"])
def test_attached_copied_and_backed_up_databases_are_kept_aside(sandbox, imported):
    with closing(sqlite3.connect(sandbox.user / "home/scores.db")) as database:
        database.executescript("create table score as select 1")
    before = contents(sandbox.user)
    isolated = sandbox.run(GAME, before=f"{NO_LANDLOCK}\n{imported}")
    assert contents(sandbox.user) == before
    assert isolated == sandbox.run(GAME, isolated=False) == "2\n3\n4\n5\n6\n6\n6\n6\n"


@pytest.mark.parametrize(
    "sql",
    ["insert into notes values ('; attach ''a'' as b')", "vacuum", "select 1 -- ; attach a as b"],
)
def test_other_statements_are_left_as_written(sql):
    assert with_files_placed(sql) == sql
