"""Copying the viewport and the canvas into a game, so that it ships with nothing but pygame.

The copy is a folder `harness` with no `__init__.py`. Python prefers a package that has one, so an
installed harness always wins, and the copy is imported only where there is none.
"""

from pathlib import Path

from harness.support.errors import UsageError

_PACKAGE = Path(__file__).parents[1]
_SHIPPED = ("viewport.py", "targets.py", "canvas/*.py")
_NOTICE = "VENDORED.txt"
_PREFACE = (
    "This folder is part of pygame-harness, and needs only pygame or pygame-ce.\n"
    "`harness vendor` wrote it, and will overwrite any edit. Give it no __init__.py.\n\n"
)


def vendor(game: Path) -> Path:
    """Write or renew the copy in the folder `game`, and give its path."""
    from importlib.metadata import distribution

    copy, wanted = game / "harness", _sources(_PACKAGE)
    if not game.is_dir():
        raise UsageError(f"{game} is not a folder; name the one that holds the game's script")
    if copy.exists() and not (copy / _NOTICE).is_file():
        raise UsageError(f"{copy} exists, and `harness vendor` did not write it")
    licence = distribution("pygame-harness").read_text("licenses/LICENSE")
    try:
        (copy / "canvas").mkdir(parents=True, exist_ok=True)
        (copy / _NOTICE).write_bytes(f"{_PREFACE}{licence}".encode())
        for name in _sources(copy).keys() - wanted.keys():
            (copy / name).unlink()
        for name, source in wanted.items():
            (copy / name).write_bytes(source)
    except OSError as error:
        raise UsageError(f"cannot write {copy}: {error}") from None
    return copy


def require_current(game: Path) -> None:
    """Raise UsageError if the folder `game` would ship other code than is being checked."""
    copy = game / "harness"
    if (copy / _NOTICE).is_file() and _sources(copy) != _sources(_PACKAGE):
        raise UsageError(
            f"{copy} differs from the installed canvas, which is the one that gets checked; "
            f"run `harness vendor` in {game}"
        )


def _sources(package: Path) -> dict[Path, bytes]:
    """The shipped files, with the line ends that git on Windows may have changed put back."""
    return {
        file.relative_to(package): file.read_bytes().replace(b"\r\n", b"\n")
        for pattern in _SHIPPED
        for file in package.glob(pattern)
    }
