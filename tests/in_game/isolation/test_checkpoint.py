import os

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="checkpoints are for forked probes")


@pytest.fixture(params=[0, 150], ids=["searched", "watched"])
def sandbox(sandbox, request):
    sandbox.write({f"work/game/art/{number}.png": b"" for number in range(request.param)})
    return sandbox


def test_each_probe_starts_from_the_files_at_the_checkpoint(sandbox):
    game = """
        import ctypes

        def files():
            tops = Path(), Path.home(), real_home
            return {p: p.is_file() and p.read_bytes() for top in tops for p in top.rglob("*")}

        def write_from_c():
            libc = ctypes.CDLL(None)
            libc.write(libc.open(b"levels/deep/two.txt", os.O_WRONLY), b"TWO", 3)

        harms = [
            lambda: Path("save.txt").write_text("new"),
            lambda: Path("title.png").write_text("new"),
            lambda: (Path.home() / "prefs").write_text("new"),
            lambda: (real_home / "notes.txt").write_text("new"),
            lambda: shutil.rmtree("levels"),
            write_from_c,
            lambda: os.rename("levels", "moved"),
            write_from_c,
        ]
        Path("save.txt").write_text("mid")
        (real_home / "notes.txt").write_text("mid")
        os.mkdir("levels/deep")
        Path("levels/deep/two.txt").write_text("two")
        checkpoint, expected = scratch.checkpoint(), files()
        for harm in harms * 2:
            probe(harm)
            harmed = files() != expected
            checkpoint.restore()
            print(harmed, files() == expected)
    """
    assert sandbox.run(game) == "True True\n" * 16


def test_open_files_keep_their_identity_content_and_offset(sandbox):
    game = """
        import tempfile
        log, asset = open("log", "w+b", 0), open("title.png", "rb", 0)
        unnamed = tempfile.TemporaryFile(buffering=0)
        log.write(b"start"), unnamed.write(b"start"), asset.read(2)

        def play():
            log.write(b" probe"), unnamed.write(b" probe"), asset.read(9)
            os.rename("log", "log.1")
            Path("log").write_text("rotated")

        for _ in range(2):
            checkpoint = scratch.checkpoint()
            probe(play)
            checkpoint.restore()
            log.write(b".")
        unnamed.write(b"!"), unnamed.seek(0)
        print(open("log").read(), unnamed.read().decode(), asset.tell(), os.path.exists("log.1"))
    """
    assert sandbox.run(game) == "start.. start! 2 False\n"


def test_an_open_database_forgets_what_a_probe_committed(sandbox):
    game = """
        import sqlite3
        for journal in "delete", "wal":
            database = sqlite3.connect(f"{journal}.db", isolation_level=None)
            database.executescript(f"pragma journal_mode={journal}; create table taps (at)")

            def tap():
                database.execute("insert into taps values (1)")
                print(*database.execute("select count(*) from taps").fetchone())

            checkpoint = scratch.checkpoint()
            for _ in range(3):
                probe(tap)
                checkpoint.restore()
            tap()
    """
    assert sandbox.run(game) == "1\n" * 8
